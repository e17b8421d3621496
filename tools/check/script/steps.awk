# Follows one command, for follow.awk. What changes only the shell, such as an assignment, is done
# here. Any other command becomes a step, whose words start with the program behind any wrapper.
#
# A step's PLACE has a word for each of these that holds:
#
#   background   it ends in &
#   subshell     it cannot change the script's own shell
#   redirected   its standard output does not go where the script's goes

BEGIN {
  # Other commands read these, in ways that are not followed.
  SPECIAL_VARIABLE = "^(PATH|MODULEPATH|IFS|PWD|CUDA_VISIBLE_DEVICES)$"
  # These run the rest of their words unchanged.
  PLAIN_WRAPPER = "^(time|/usr/bin/time|exec|command|env|nice|stdbuf)$"
  PLAIN_WRAPPER_FLAG = "^(-p|-v|-[oe][L0])$"
  # A submitted job's id is this and its step's number, which nobody would write by chance.
  FIRST_JOB_ID = 731400
}

# As in  ./a//b/  to  a/b.  The folder where the script starts is a single dot.
function plain_path(path) {
  if (index(path "/", START_FOLDER "/") == 1) path = "." substr(path, length(START_FOLDER) + 1)
  while (sub(/\/\.?\//, "/", path)) continue
  if (path ~ /.\/\.?$/) sub(/\/\.?$/, "", path)
  sub(/^\.\//, "", path)
  return path
}

function refuse_special_variable(name) {
  if (name ~ SPECIAL_VARIABLE || name ~ "^(" toupper(says("title")) "|" says("word") ")_")
    give_up("a change of $" name)
}

# value_of[NAME, INDEX] holds the variables. As in Bash, a plain one is an array's element 0.
function set_variable(name, value) {
  refuse_special_variable(name)
  if (subshell_depth) give_up("an assignment inside a pipeline or $( )")
  value_of[name, 0] = length(value) > LONGEST_LINE ? UNKNOWN : value
}

function forget_variable(name,   n) {
  refuse_special_variable(name)
  for (n = 0; (name, n) in value_of; n++) delete value_of[name, n]
}

# TEXT is an assignment as it was written.
function assign(text,   name, value, appends, items, n) {
  match(text, ASSIGNMENT)
  name = substr(text, 1, RLENGTH - 1)
  value = substr(text, RLENGTH + 1)
  appends = sub(/\+$/, "", name)
  if (value !~ /^\(.*\)$/) {
    value = expand(value, 0)
    return set_variable(name, (appends && (name, 0) in value_of ? value_of[name, 0] : "") value)
  }
  if (appends || value ~ /\]=|[ \t\n]#/) return give_up("this way to fill an array")
  n = split_fields(expand(substr(value, 2, length(value) - 2), 1), items, 0)
  forget_variable(name)
  for (; n > 0; n--) value_of[name, n - 1] = items[n]
  # Nobody knows how many elements such an array has.
  for (n in items) if (index(items[n], UNKNOWN)) is_unknown_array[name] = 1
}

# Takes a word such as -eu or +e.
function set_flags(text,   n) {
  for (n = 2; n <= length(text); n++) {
    if (text ~ /^-/) shell_flag[substr(text, n, 1)] = 1
    else delete shell_flag[substr(text, n, 1)]
  }
}

function follow_set(words, count,   n, sign) {
  for (n = 2; n <= count; n++) {
    if (words[n] !~ /^[-+][aeuvxE]*o?$/ || length(words[n]) < 2) return give_up("this use of `set`")
    set_flags(words[n])
    if (words[n] !~ /o$/) continue
    sign = substr(words[n++], 1, 1)
    if (words[n] == "errexit") set_flags(sign "e")
    else if (words[n] == "nounset") set_flags(sign "u")
    else if (words[n] !~ /^(pipefail|xtrace|verbose|errtrace)$/) give_up("this use of `set`")
  }
}

function follow_declaration(c, at,   text) {
  while (++at <= command_size[c]) {
    text = as_written[c, at]
    if (text ~ ASSIGNMENT) assign(text)
    else if (text !~ /^(-[arx]+|[A-Za-z_][A-Za-z0-9_]*)$/) give_up(shown(text) " in a declaration")
  }
  status = 0
}

# Follows command C from its word AT on, and returns what it prints. INPUT is what it reads.
function follow_command(c, at, input, is_subshell,   printed) {
  subshell_depth += is_subshell
  substitution_status = 0
  if (as_written[c, at] ~ /^(export|readonly|declare)$/) follow_declaration(c, at)
  else if (as_written[c, at] ~ /^\(\(.*\)\)$/) follow_arithmetic(as_written[c, at])
  else printed = follow_words(c, at, input)
  subshell_depth -= is_subshell
  return printed
}

function follow_words(c, first, input,   at, n, words, count, may_split) {
  for (at = first; at <= command_size[c] && as_written[c, at] ~ ASSIGNMENT; at++) continue
  if (at > command_size[c]) {
    for (n = first; n < at; n++) assign(as_written[c, n])
    status = substitution_status
    return ""
  }
  check_blanks_round_equals(c, first, at)
  # An assignment before a command holds for that program, and not for the command's own words.
  for (n = first; n < at; n++) refuse_special_variable(toupper(item_name(as_written[c, n])))

  may_split = as_written[c, at] != "[["
  for (; at <= command_size[c]; at++) {
    if ((c, at) in is_here_string) input = expand(as_written[c, at], 0) "\n"
    else if (!may_split) words[++count] = expand(as_written[c, at], 0)
    # The script has no arguments.
    else if (as_written[c, at] !~ /^"\$(@|\{@\})"$/)
      count = split_fields(expand(as_written[c, at], 1), words, count)
  }
  if (command_input[c] != "") input = UNKNOWN
  if (!count || has_ended || follow_builtin(words, count)) return ""
  return follow_program(c, words, count, input)
}

# The words FIRST to AT - 1 are assignments, and word AT is taken for a command.
function check_blanks_round_equals(c, first, at,   problem) {
  if (at > first && as_written[c, at - 1] ~ ASSIGNMENT "$")
    problem = "after =, so " shown(as_written[c, at])
  else if (as_written[c, at] ~ /^[A-Za-z_][A-Za-z0-9_]*$/ && as_written[c, at + 1] ~ /^=/)
    problem = "before =, so " shown(as_written[c, at])
  if (problem == "" || as_written[c, at] ~ /^(echo|printf|read)$/) return
  report(this_line, "error", "script-syntax", "a blank stands " problem " is run as a command",
    "An assignment has no blanks, as in:  NAME=VALUE")
}

# Returns 1 if the command is one of these.
function follow_builtin(words, count,   name, n) {
  name = words[1]
  if (name == "exit") {
    if (count > 1) status = words[2] ~ /^[0-9]+$/ ? words[2] % 256 : 2
    end_script("exit")
    return 1
  }
  if (name !~ /^(true|:|false|set|unset|cd|let|test|\[\[?)$/) return 0
  status = name == "false"
  if (name == "set") follow_set(words, count)
  if (name == "unset") for (n = 2; n <= count; n++) forget_variable(words[n])
  if (name == "let") for (n = 2; n <= count; n++) follow_arithmetic(words[n])
  if (name == "cd" && (count != 2 || plain_path(words[2]) != ".")) give_up("a change of folder")
  if (name ~ /^(test|\[)/) status = status_of_test(words, count)
  return 1
}

function follow_program(c, words, count, input,   at, step, replaces_shell, printed) {
  step = ++step_count
  if (step > MOST_STEPS) give_up("so many commands")
  replaces_shell = words[1] == "exec"
  at = skip_wrappers(words, count, step)
  if (has_ended) return ""
  if (words[at] == submit_command()) {
    printed = follow_submission(c, words, at, count, step)
  } else {
    print_step(c, step, words[at], words, at + 1, count)
    printed = output_of_program(words, at, count, input)
  }
  status = words[at] == "grep" && (printed == "" || printed == UNKNOWN) ? UNKNOWN : 0
  if (replaces_shell && count > 1) end_script("exit")
  return printed
}

# Returns the position of the program. A launcher's options become those of the step.
function skip_wrappers(words, count, step,   at) {
  if (words[1] == "command" && words[2] ~ /^-[vV]$/) return 1
  for (at = 1; at < count; ) {
    if (has("launcher", words[at])) {
      at = read_command_options(words, at, count, step)
      if (at > count) give_up("a launcher with no program")
    } else if (words[at] ~ PLAIN_WRAPPER) {
      for (at++; at < count && words[at] ~ PLAIN_WRAPPER_FLAG; at++) continue
    } else {
      break
    }
  }
  return at
}

# Reads the options after words[at], as those of a directive. Returns the position after them.
function read_command_options(words, at, count, step,   first, is_launcher) {
  is_launcher = has("launcher", words[at])
  for (token_count = 0; token_count < count; token_count++)
    token[token_count + 1] = words[token_count + 1]
  first = option_count + 1
  for (at++; at && at <= count && token[at] ~ /^-/; ) {
    if (!is_launcher || may_be_directive(token[at])) at = read_option(this_line, at)
    else if (token[at] ~ WRAPPER_FLAG) at++
    else at = give_up("the launcher's option " shown(token[at]))
  }
  if (!at) give_up("these options")
  print_options(first, step)
  return at
}

# A launcher shares most of its options with the directives.
function may_be_directive(text) {
  return is_option(full_name(item_name(text))) || takes_value(substr(text, 1, 2))
}

function submit_command(   names) {
  split(says("commands"), names, " ")
  return names[1]
}

# The step's words are the command, the script and its arguments, with no options.
function follow_submission(c, words, at, count, step,   n, id) {
  n = option_count
  print_step(c, step, words[at], words, read_command_options(words, at, count, step), count)
  id = FIRST_JOB_ID + step
  emit("job", this_line, step, id)
  while (++n <= option_count) if (has("prints-only-id", option_name[n])) return id "\n"
  return says("before-job-id") " " id "\n"
}

function print_step(c, step, name, words, first, count,   place, record, n) {
  if (command_end[c] == "&") place = place " background"
  if (subshell_depth) place = place " subshell"
  if (command_stdout[c] !~ /^(&[12])?$/ || open_substitutions) place = place " redirected"
  else if (is_pipe(command_end[c]) && command_word[c + 1, 1] != "tee") place = place " redirected"
  if (name ~ /\//) name = (plain_path(name) ~ /^\// ? "" : "./") plain_path(name)
  record = "step" field(this_line) field(step) field(place "") field(name)
  for (n = first; n <= count; n++)
    record = record field(words[n] ~ /\// ? plain_path(words[n]) : words[n])
  # The last separator keeps an empty last word.
  print record field("")
}
