# Tells which lines the scheduler will read as directives, and which only look like them.

# Sets `scheduler` to this site's if the script has a directive for it, else to the one with the most.
function choose_scheduler(   number, name, score, best, part) {
  for (number = 1; number <= line_count; number++) {
    if (in_text[number] || line[number] !~ /[-\342]/) continue
    for (name in word_of)
      if (index(line[number], "#" word_of[name]) == 1) {
        score[name] += name == site_scheduler ? 1e9 : 1000
        if (!(name in first_directive)) { first_directive[name] = number; score[name] += 1 / number }
        if (split(line[number], part, " ") > 1 && (name, "ignores-others", part[2]) in syntax) for_both = 1
      } else if (line[number] !~ /^##/ && in_header(number) && resembles(line[number], word_of[name])) {
        score[name]++
      }
  }
  for (name in score)
    if (score[name] > best) { best = score[name]; scheduler = name }
}

# True where it is certain which lines are read.
function reads_surely() { return has("traits", "strict") || has("traits", "posix") }

# A line that starts with a colon is no command here, nor is one that continues a directive.
function find_posix_header(mark,   number) {
  for (number = 1; number <= line_count; number++) {
    if (line[number] ~ "^[ \t]*" mark) { sub(/^[ \t]+/, "", line[number]); joined(number, line[number]) }
    else if (line[number] !~ /^(:|[ \t]*(#|$))/ && !(number in continuation)) break
  }
  first_command = number > line_count ? 0 : number
}

function in_header(number) { return !first_command || number <= first_command }

# True for a line such as a directive with a typo in its prefix. Sets `lead`, `spelt` and `after` to its three parts.
function resembles(text, wanted,   upper) {
  if (!match(text, /^[^A-Za-z]*[A-Za-z]+/) || RLENGTH > 40) return 0
  after = substr(text, RLENGTH + 1)
  lead = spelt = substr(text, 1, RLENGTH)
  sub(/[A-Za-z]+$/, "", lead)
  spelt = substr(spelt, length(lead) + 1)
  if (after !~ /^(:?([ \t]|\302\240)+(--?[A-Za-z]|\342\200[\220-\225])|--[a-z])/) return 0
  upper = toupper(spelt)
  # With a letter put before it, a prefix is switched off on purpose, and #MSUB and #QSUB are other schedulers' words.
  if (substr(upper, 2) == wanted && substr(spelt, 1, 1) != substr(wanted, 1, 1) || upper ~ /^[MQ]SUB$/) return 0
  # Many an ordinary word is one slip from a short prefix.
  return edit_distance(upper, wanted) <= (length(wanted) > 3 || upper == spelt)
}

function check_directives(   number, mark, text, late, late_count, name) {
  mark = "#" word_of[scheduler]
  if (has("traits", "posix")) find_posix_header(mark)
  for (number = 1; number <= line_count && !(exited && number > exited); number++) {
    if (in_text[number] || index(line[number], mark) != 1) continue
    text = substr(line[number], length(mark) + 1)
    if (!in_header(number) && !(first_command in continuation)) {
      if (text !~ /^[ \t]*(-|\342\200[\220-\225])/) continue
      if (!late_count++) late = number
      if (!is_cosmetic(text)) late_matters = 1
      if (reads_surely()) { note_ignored(text); continue }
    }
    check_directive(number, mark, joined(number, text))
  }
  drop_voided()
  if (late) report_late(late, late_count, mark)
  for (number = 1; number <= line_count; number++)
    if (!in_text[number] && index(line[number], mark) != 1 && line[number] ~ /^[^A-Za-z]*[A-Za-z]+[^A-Za-z]+[A-Za-z]/)
      check_lookalike(number, mark)
  for (name in first_directive)
    # One that reads the others' directives takes POSIX's without complaint.
    if (name != scheduler && !for_both && !(first_word[scheduler, "ignores-others"] != "" && (name, "traits", "posix") in syntax))
      emit("warning", first_directive[name], "mixed-directives",
           "#" word_of[name] " is for " title_of[name] ", but " mark " on line " first_directive[scheduler] " is not")
}

function joined(number, text) {
  while (has("traits", "continues") && text ~ /\\$/ && number < line_count && length(text) < LONGEST_LINE) {
    text = substr(text, 1, length(text) - 1) line[++number]
    continuation[number] = 1
  }
  return text
}

function report_late(number, count, mark,   text) {
  text = "this " mark " line" (count > 1 ? " and " count - 1 " more stand" : " stands") \
    " below the command on line " first_command ", " shown(line[first_command])
  if (reads_surely()) emit(late_matters ? "error" : "warning", number, "directive-after-command", text)
  else emit("warning", number, "directive-after-command", text, "Some versions read on, but do not count on it.")
}

# True if the job gets all that it asks for though these options go unread.
function is_cosmetic(text,   part, count) {
  sub(/[ \t]#.*/, "", text)
  for (count = split(text, part, /[ \t=]+/); count; count--)
    if (part[count] ~ /^(-|\342)/ && role_of[scheduler, part[count]] !~ /^(name|remark|mail|log|error_log)$/) return 0
  return 1
}

# A GPU request in a line that goes unread is one mistake, not two.
function note_ignored(text) {
  if (text ~ /gres|gpus|-gpu|-G/) emit("option", 0, "lost")
}

# Tells a directive in lower case from a remark on how to submit the script.
function is_one_option(text) {
  return text ~ /^[ \t]+-[^ \t=]+([ \t]+("[^"]*"|[^ \t]+)|=("[^"]*"|[^ \t]*))?[ \t]*(#.*)?$/ &&
    text !~ "\\.(sh|" scheduler "|" tolower(word_of[scheduler]) ")[ \t]*$"
}

function check_lookalike(number, mark,   exact, level, problem, rest) {
  if (!in_header(number) && line[number] !~ /^[ \t#!]*[A-Z][A-Z][A-Z]+ +-/ || !resembles(line[number], word_of[scheduler])) return
  exact = spelt == word_of[scheduler]
  level = is_cosmetic(after) ? "warning" : "error"
  if (lead ~ /[^\t -~]/ && lead !~ /#.*#/) {
    return emit("error", number, "non-ascii-in-directive", "a character that is not ASCII stands before " spelt)
  } else if (lead ~ /^[ \t]*[!$%@]?$/) {
    # In lower case it is the command itself.
    if (!exact || lead ~ /\$/ && !in_header(number)) return
    problem = "has lost its #, so the shell will try to run it"
    level = "error"
  } else if (!in_header(number)) {
    return
  } else if (lead ~ /^[ \t]+#$/ && exact) {
    problem = "does not start in the first column"
    if (!has("traits", "strict")) level = "warning"
  } else if (lead ~ /^#([ \t]+|!)$/ && exact) {
    # People also switch a line off in this way, most of all beside one that sets the same option.
    split(after, rest, /[ \t=]+/)
    if (rest[2] in option_given && reads_surely()) return
    problem = reads_surely() || lead ~ /!/ ? "is a mere comment" : "may be read or not, by version"
    if (scheduler in first_directive || !reads_surely()) level = "warning"
    emit(level, number, "directive-misspelt", shown(lead spelt) " " problem,
         "Write " mark " to use the line, or #" mark " to switch it off.")
    if (!reads_surely()) note_ignored(after)
    return
  } else if ((lead == "#" || lead == "#$" && !exact) && (spelt != tolower(spelt) || is_one_option(after))) {
    problem = "is not " mark ", so the line is a mere comment"
  } else {
    return
  }
  emit(level, number, "directive-misspelt", shown(lead spelt) " " problem, "Start the line with:  " mark)
  note_ignored(after)
}
