# Works out what a simple script would do if each of its programs succeeded. No part of it is run.
# Doctor does not use this; the exercises about job scripts do. It follows variables, if, { },
# && and ||. At anything else it stops, and says so.
#
# It comes after examine.awk, and reads these variables of the environment:
#
#   given_variables   NAME=VALUE for each variable whose value is known, with blanks between them
#   given_files       the files and folders that are known to exist
#
# It adds these records:
#
#   option LINE STEP NAME VALUE        NAME is the long one. STEP is 0 for a directive
#   step LINE STEP PLACE WORD...       a command that runs; see steps.awk
#   job LINE STEP ID                   the id that is supposed for the job that a step submits
#   unset LINE NAME                    a variable that is read, and has no value
#   not-followed LINE WHAT             the place where it had to stop
#   end LINE STATUS REASON             REASON is exit, errexit, nounset or last-line

BEGIN {
  # Stands in a word for what cannot be worked out, such as the output of date.
  UNKNOWN = "<unknown>"
  # Stands for the folder where the script starts.
  START_FOLDER = "/<start>"
  MOST_STEPS = 200
  MOST_NESTING = 10
}

function give_up(what) {
  if (!has_ended++) emit("not-followed", this_line, what)
}

function end_script(reason) {
  if (subshell_depth) return give_up("an exit inside a pipeline or $( )")
  if (!has_ended++) emit("end", this_line, status, reason)
}

# The status of the last command, for a branch that depends on it.
function has_succeeded() {
  if (status == UNKNOWN) give_up("this condition")
  return status == 0
}

# For each open if or { }: is_live[] says that none of its branches has been taken yet, and
# was_active[] whether the commands around it run.
function open_block(runs) {
  was_active[++block_depth] = is_active
  is_live[block_depth] = is_active = runs
}

function close_block(c) {
  if (command_end[c] ~ /^(\||\|&|&)$/ || command_stdout[c] != "")
    give_up("a block with a pipe, a redirection or & after it")
  is_active = was_active[block_depth--]
}

# Returns 1 if the word is a keyword of a block. RUNS says whether the script gets to it.
function follow_keyword(c, keyword, runs) {
  if (keyword == "if" || keyword == "{") {
    open_block(runs)
    open_conditions += keyword == "if"
  } else if (keyword == "then") {
    open_conditions--
    is_active = is_live[block_depth] && has_succeeded()
    if (is_active) is_live[block_depth] = 0
  } else if (keyword == "elif" || keyword == "else") {
    is_active = is_live[block_depth]
    if (keyword == "elif") open_conditions++
    else is_live[block_depth] = 0
  } else if (keyword == "fi" || keyword == "}") {
    if (keyword == "fi" && is_live[block_depth]) status = 0
    close_block(c)
  } else {
    return 0
  }
  return 1
}

function refuse_other_blocks(c, at,   first) {
  first = as_written[c, at]
  if (first ~ /^(for|while|until|select)$/) give_up("a loop")
  else if (first == "case") give_up("`case`")
  else if (first == "function" || (first as_written[c, at + 1]) ~ /^[A-Za-z0-9_-]+\( *\)/)
    give_up("a function")
  else if (command_end[c] ~ /[()]/ || first ~ /^\([^(]/) give_up("commands in ( )")
}

function is_pipe(separator) { return separator ~ /^\|&?$/ }

# Follows the commands FIRST to LAST, and returns what they print.
function follow_commands(first, last,   c, at, before, runs, is_negated, piped, text, printed) {
  for (c = first; c <= last && !has_ended; c++) {
    if (!subshell_depth) this_line = command_line[c]
    before = c > first ? command_end[c - 1] : ""
    if (!is_pipe(before)) {
      runs = is_active
      if (runs && before == "&&") runs = has_succeeded()
      if (runs && before == "||") runs = !has_succeeded()
      is_negated = 0
      piped = UNKNOWN
    }
    for (at = 1; at <= command_size[c] && follow_keyword(c, as_written[c, at], runs); at++) {
      if (is_pipe(before)) give_up("a pipe into a block")
      runs = is_active
    }
    refuse_other_blocks(c, at)
    if (!runs || has_ended || at > command_size[c]) continue
    if (as_written[c, at] == "!") is_negated = at++

    text = follow_command(c, at, piped, is_pipe(before) || command_end[c] ~ /^(\||\|&|&)$/)
    if (command_stdout[c] != "") text = ""
    if (is_pipe(command_end[c])) {
      piped = text
    } else {
      printed = printed text
      finish_pipeline(c, is_negated)
    }
  }
  return printed
}

function finish_pipeline(c, is_negated) {
  if (status == UNKNOWN) return
  if (is_negated) status = !status
  if (!status || !("e" in shell_flag) || is_negated || open_conditions || subshell_depth) return
  if (command_end[c] !~ /^(&&|\|\|)$/) end_script("errexit")
}

# Returns what $(TEXT) stands for. The tokenizer adds its commands after those of the script.
function output_of(text,   lines, count, n, first, printed) {
  if (subshell_depth >= MOST_NESTING) give_up("so many $( ) inside each other")
  if (has_ended) return UNKNOWN
  first = command_count + 1
  nest = ""
  forget_word()
  count = split(text, lines, "\n")
  for (n = 1; n <= count; n++) {
    line[++line_count] = lines[n]
    read_line(line_count)
  }
  end_command("")
  subshell_depth++
  open_substitutions++
  printed = follow_commands(first, command_count)
  open_substitutions--
  subshell_depth--
  sub(/\n+$/, "", printed)
  substitution_status = status
  return printed
}

# In the syntax file, an option's long name follows its letter.
function long_name(name,   names, n) {
  if (name ~ /^--/) return name
  for (n = split(says("role-" role_of(name)), names, " "); n > 1; n--)
    if (names[n - 1] == name) return names[n]
  return name
}

function print_options(first, step,   n) {
  if (option_count >= MOST_RECORDS_OF_A_TYPE || group_count)
    give_up(group_count ? "a job with several parts" : "so many options")
  for (n = first; n <= option_count; n++)
    emit("option", option_line[n], step, long_name(option_name[n]), option_value[n])
}

function take_what_is_given(   list, n) {
  for (n = split(ENVIRON["given_variables"], list, " "); n > 0; n--)
    value_of[substr(list[n], 1, index(list[n], "=") - 1), 0] = item_value(list[n])
  value_of["PWD", 0] = START_FOLDER
  if (!(("0", 0) in value_of)) value_of[says("submit-folder"), 0] = START_FOLDER
  for (n = split(ENVIRON["given_files"], list, " "); n > 0; n--) is_there[plain_path(list[n])] = 1
  if (match(line[1], / -[a-z]+ *$/)) set_flags(substr(line[1], RSTART + 1))
}

END {
  this_line = 1
  status = 0
  is_active = 1
  print_options(1, 0)
  take_what_is_given()
  follow_commands(1, command_count)
  end_script("last-line")
}
