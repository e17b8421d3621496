# Tells which lines the scheduler reads as directives, and which only look like them.

# Versions of LSF differ over directives that are indented, or that stand below a command.
function reads_only_header() { return has("traits", "strict") || has("traits", "posix") }

# Returns the text after the prefix, with the lines that continue it.
function directive_text(number,   text) {
  text = substr(line[number], length(prefix_of(scheduler)) + 1)
  while (has("traits", "continues") && text ~ /\\$/ && number < line_count) {
    if (length(text) > LONGEST_LINE) break
    text = substr(text, 1, length(text) - 1) line[++number]
    is_continuation[number] = 1
  }
  return text
}

# Under POSIX a directive may be indented, and a line that starts with a colon is no command.
function find_posix_header(   number) {
  for (number = 1; number <= line_count; number++) {
    if (line[number] ~ "^[ \t]*" prefix_of(scheduler)) {
      sub(/^[ \t]+/, "", line[number])
      directive_text(number)
    } else if (line[number] !~ /^(:|[ \t]*(#|$))/ && !(number in is_continuation)) {
      break
    }
  }
  first_command_line = number > line_count ? 0 : number
}

function is_below_command(number) {
  return !is_in_header(number) && !(first_command_line in is_continuation)
}

function read_directives(   number, text) {
  if (has("traits", "posix")) find_posix_header()
  is_for_variant = has_sign_of_variant()
  for (number = 1; number <= last_line; number++) {
    if (!starts_with_prefix(number, scheduler)) continue
    text = directive_text(number)
    if (!is_below_command(number)) read_directive(number, text)
    else if (text ~ "^[ \t]*(-|" LONG_DASH ")") read_late_directive(number, text)
  }
  if (late_count) report_late_directives()
}

function has_sign_of_variant(   number, list, n) {
  if (says("variant") == "") return 0
  for (number = 1; number <= line_count; number++) {
    if (!starts_with_prefix(number, scheduler) || length(line[number]) > LONGEST_LINE) continue
    for (n = split_words(line[number], list, "after a blank"); n > 0; n--)
      if (is_variant_option(substr(list[n], 1, 2)) || list[n] ~ says("variant-sign")) return 1
  }
  return 0
}

function read_late_directive(number, text) {
  if (!late_count++) first_late_line = number
  if (!is_cosmetic(text)) late_directives_matter = 1
  if (reads_only_header()) note_unread(text)
  else read_directive(number, text)
}

function report_late_directives(   text, level, advice) {
  text = "this " prefix_of(scheduler) " line"
  text = text (late_count > 1 ? " and " (late_count - 1) " more come" : " comes")
  text = text " below the command on line " first_command_line ", " shown(line[first_command_line])
  level = reads_only_header() && late_directives_matter ? "error" : "warning"
  advice = "Some versions of " says("title") " still read such lines, but do not rely on that."
  if (reads_only_header()) advice = ""
  report(first_late_line, level, "directive-after-command", text, advice)
}

# True if the job gets all the resources that it asks for, even if these options go unread.
function is_cosmetic(text,   part, n) {
  sub(/[ \t]#.*/, "", text)
  for (n = split(text, part, /[ \t=]+/); n > 0; n--) {
    if (part[n] !~ "^(-|" LONG_DASH ")") continue
    if (role_of(part[n]) !~ /^(name|remark|mail|log|error_log)$/) return 0
  }
  return 1
}

# A GPU request in a line that goes unread is one mistake, and must not be reported as two.
function note_unread(text) {
  if (text ~ /gres|gpus|-gpu|-G/) note_fact("unread-gpu-request")
}

function check_mistyped_prefixes(   number, part) {
  for (number = 1; number <= line_count; number++) {
    if (number in is_text || starts_with_prefix(number, scheduler)) continue
    if (!is_in_header(number) && line[number] !~ /^[ \t#!]*[A-Z][A-Z][A-Z]+ +-/) continue
    if (resembles_directive(line[number], scheduler, part)) check_prefix(number, part)
  }
}

function check_prefix(number, part,   lead, is_exact, level) {
  lead = part["lead"]
  is_exact = part["word"] == says("word")
  level = is_cosmetic(part["rest"]) ? "warning" : "error"
  if (lead ~ /[^\t -~]/ && lead !~ /#.*#/) {
    report(number, "error", "non-ascii-in-directive",
      "there is a character that is not ASCII before " part["word"])
  } else if (lead ~ /^[ \t]*[!$%@]?$/) {
    # In lower case it is the scheduler's command. Below the header, with a $, it is a variable.
    if (is_exact && (lead !~ /\$/ || is_in_header(number)))
      report_prefix(number, "error", part, "has no # before it, so the shell will try to run it")
  } else if (!is_in_header(number)) {
    return
  } else if (is_exact && lead ~ /^[ \t]+#$/) {
    if (!has("traits", "strict")) level = "warning"
    report_prefix(number, level, part, "does not start in the first column")
  } else if (is_exact && lead ~ /^#([ \t]+|!)$/) {
    check_split_prefix(number, level, part)
  } else if ((lead == "#" || (lead == "#$" && !is_exact)) && !is_usage_comment(part)) {
    report_prefix(number, level, part,
      "is not " prefix_of(scheduler) ", so the line is only a comment")
  }
}

function report_prefix(number, level, part, problem) {
  report(number, level, "directive-misspelt", shown(part["lead"] part["word"]) " " problem,
    "Start the line with:  " prefix_of(scheduler))
  note_unread(part["rest"])
}

# Tells a comment on how to submit the script from a directive in lower case.
function is_usage_comment(part,   one_option, script_name) {
  if (part["word"] != tolower(part["word"])) return 0
  one_option = "^[ \t]+-[^ \t=]+([ \t]+(\"[^\"]*\"|[^ \t]+)|=(\"[^\"]*\"|[^ \t]*))?[ \t]*(#.*)?$"
  script_name = "\\.(sh|" scheduler "|" tolower(says("word")) ")[ \t]*$"
  return part["rest"] !~ one_option || part["rest"] ~ script_name
}

# People put a blank after the # both by mistake and to switch a line off.
function check_split_prefix(number, level, part,   words, problem, prefix) {
  split(part["rest"], words, /[ \t=]+/)
  # Beside a line with the same option, it is surely on purpose.
  if ((words[2] in is_given) && reads_only_header()) return
  if (first_directive_of(scheduler) || !reads_only_header()) level = "warning"
  problem = "is only a comment"
  if (!reads_only_header()) {
    if (part["lead"] !~ /!/) problem = "is read by only some versions of " says("title")
    note_unread(part["rest"])
  }
  prefix = prefix_of(scheduler)
  report(number, level, "directive-misspelt", shown(part["lead"] part["word"]) " " problem,
    "Write " prefix " to use the line, or #" prefix " to switch it off.")
}

function check_other_schedulers(   name, number, level) {
  if (says("ignores-others") in is_given) return
  level = refusal_kind == "mixed-directives" ? "error" : "warning"
  for (name in schedulers) {
    number = first_directive_of(name)
    if (name == scheduler || !number) continue
    # A scheduler that reads the others' directives takes those of POSIX without complaint.
    if (says("ignores-others") != "" && (name, "traits", "posix") in syntax) continue
    report(number, level, "mixed-directives", prefix_of(name) " is for " words_under(name, "title") \
      ", but " prefix_of(scheduler) " on line " first_directive_of(scheduler) " is for " \
      says("title"))
  }
}
