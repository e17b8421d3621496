# Works out what a script would do if each of its programs succeeded. No part of it is run.
# Doctor does not use this; the exercises about job scripts do.
#
# A value that cannot be worked out is UNKNOWN, and the script is followed on. If a condition is
# UNKNOWN, a branch that reports an error is not taken, and any other branch is followed "in doubt".
#
# It comes after examine.awk, and reads these variables of the environment:
#
#   script_kind       job, or by-hand for a script that is typed on the login node
#   given_variables   NAME=VALUE for each variable whose value is known, with blanks between them
#   given_files       the files and folders that are known to exist
#
# It adds these records:
#
#   option LINE STEP NAME VALUE        NAME is the long one. STEP is 0 for a directive
#   step LINE STEP PLACE WORD...       a command that runs; see steps.awk
#   unknown LINE STEP WHAT             where a word or the folder of that step became UNKNOWN
#   logged LINE STEP                   the step's output reaches the script's own output
#   job LINE STEP ID                   the id that is supposed for the job that a step submits
#   unset LINE NAME                    a variable that is read, and has no value
#   not-followed LINE WHAT             the place where it had to stop
#   end LINE STATUS REASON             REASON is exit, errexit, nounset or last-line

BEGIN {
  UNKNOWN = "<unknown>"
  # Stands for the folder where the script starts.
  START_FOLDER = "/<start>"
  JOINS_PIPELINE = "^[|]&?$"
  JOINS_CHAIN = "^(&&|[|][|&]?)$"
  MOST_COMMANDS = 500
  # Much deeper, and mawk runs out of stack.
  MOST_NESTING = 9
  FIRST_PROCESS_ID = 52800
}

# `leaving` is "" while commands run. Else it says what has cut them short, such as break or exit.
function give_up(what) {
  if (!has_given_up++) emit("not-followed", this_line, what)
}

function is_running() { return !has_given_up && leaving == "" }

function leave(reason) {
  if (!is_running()) return
  if (!doubt_line) {
    leaving = reason
  } else if (!(background_id in may_not_end) && (status == 0 || reason ~ /break|continue/)) {
    this_line = doubt_line
    give_up("this condition")
  }
}

# This and the other follow_ functions take the items FIRST to LAST, and return what they print.
# INPUT is what they read.
function follow_list(first, last, input,   i, end, printed) {
  for (i = first; i <= last && is_running(); i = end + 1) {
    end = end_of_chain(i, last, JOINS_CHAIN)
    if (item_end[end] == "&") printed = printed follow_in_background(i, end)
    else printed = printed follow_chain(i, end, input)
  }
  return printed ""
}

function follow_in_background(first, last,   outer, outer_doubt, printed) {
  outer = background_id
  outer_doubt = doubt_line
  background_id = FIRST_PROCESS_ID + first
  enter_subshell()
  printed = follow_chain(first, last, "")
  leave_subshell()
  doubt_line = outer_doubt
  set_variable("!", background_id)
  background_id = outer
  status = 0
  return printed
}

function follow_in_doubt(first, last,   outer, printed) {
  outer = doubt_line
  if (!doubt_line) doubt_line = this_line
  printed = follow_list(first, last, UNKNOWN)
  doubt_line = outer
  status = UNKNOWN
  return printed
}

function follow_condition(first, last,   printed) {
  open_conditions++
  printed = follow_list(first, last, UNKNOWN)
  open_conditions--
  return printed
}

# Pipelines with && and || between them.
function follow_chain(first, last, input,   i, end, before, printed) {
  for (i = first; i <= last && is_running(); i = end + 1) {
    end = end_of_chain(i, last, JOINS_PIPELINE)
    before = i > first ? item_end[i - 1] : ""
    if (before != "" && status == UNKNOWN) {
      if (!is_error_branch(i, end, 0)) printed = printed follow_in_doubt(i, end)
      else status = before == "||" ? 0 : UNKNOWN
    } else if (before == "" || (before == "&&") == (status == 0)) {
      open_conditions += (end < last)
      printed = printed follow_pipeline(i, end, input)
      open_conditions -= (end < last)
    }
  }
  return printed ""
}

function follow_pipeline(first, last, text,   i, is_piped, statuses, count, n) {
  if (item_kind[first] == "!") {
    text = follow_condition(first + 1, last)
    if (status != UNKNOWN && is_running()) status = !status
    return text
  }
  is_piped = last_item(first) < last
  for (i = first; i <= last && is_running(); i = last_item(i) + 1) {
    if (is_piped) enter_subshell()
    text = follow_item(i, text)
    if (is_piped) leave_subshell()
    statuses[++count] = status
  }
  for (n = 1; n <= count; n++) {
    value_of["PIPESTATUS", n - 1] = statuses[n]
    if (has_flag("pipefail") && statuses[n] != 0) status = statuses[n]
  }
  if (is_piped || item_kind[first] ~ /^(command|[(])$/) stop_if_failed()
  return text
}

function stop_if_failed() {
  if (status == 0 || status == UNKNOWN) return
  if (has_flag("errexit") && !open_conditions) leave("errexit")
}

function follow_item(i, input,   kind, end, printed) {
  kind = item_kind[i]
  end = last_item(i)
  if (!open_substitutions) this_line = command_line[item_command[i]]
  if (++followed_count > MOST_COMMANDS) give_up("so many commands, or a loop that does not end")
  if (item_depth >= MOST_NESTING) give_up("so many blocks, functions or $( ) inside each other")
  if (has_given_up) return ""
  if (!open_substitutions) forget_cause()
  item_depth++
  if (command_input[item_command[end]] != "") input = read_redirected(item_command[end])

  if (kind == "command") printed = follow_command(item_command[i], item_word[i], input)
  else if (kind == "{") printed = follow_list(i + 1, end - 1, input)
  else if (kind == "(") printed = follow_subshell(i + 1, end - 1, input)
  else if (kind == "if") printed = follow_if(i)
  else if (kind == "case") printed = follow_case(i)
  else if (kind ~ /^(for|while|until)$/) printed = follow_loop(i)
  else if (kind == "function") define_function(i)
  else give_up(shown(kind))
  item_depth--
  return write_redirected(item_command[end], printed "")
}

function follow_subshell(first, last, input,   printed) {
  enter_subshell()
  printed = follow_list(first, last, input)
  leave_subshell()
  return printed
}

# Returns what $(TEXT) prints.
function output_of(text,   printed) {
  if (!is_running()) return UNKNOWN
  enter_subshell()
  printed = follow_text(text, UNKNOWN)
  leave_subshell()
  substitution_status = status
  return printed
}

# For $( ) and eval. The tokenizer adds the commands of TEXT after those of the script.
function follow_text(text, input,   lines, count, n, first_command, first, printed) {
  first_command = command_count + 1
  first = item_count + 1
  nest = ""
  forget_word()
  count = split(text, lines, "\n")
  for (n = 1; n <= count; n++) {
    line[++line_count] = lines[n]
    read_line(line_count)
  }
  if (nest != "") give_up("this use of brackets or quotes")
  end_command("")
  find_items(first_command)
  open_substitutions++
  printed = follow_list(first, item_count, input)
  open_substitutions--
  return printed
}

function follow_script(   printed, step) {
  this_line = 1
  status = 0
  print_options(1, 0)
  take_what_is_given()
  find_items(1)
  printed = follow_list(1, item_count, "")
  if (has_given_up) return
  for (step in line_of_program)
    if (index(printed error_output, output_mark(step))) emit("logged", line_of_program[step], step)
  emit("end", this_line, status, leaving == "" ? "last-line" : leaving)
}

END { follow_script() }
