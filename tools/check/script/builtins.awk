# Follows one command, for follow.awk. What changes only the shell, such as an assignment, is done
# here. Any other command goes to steps.awk.

BEGIN {
  FLAG_NAME["e"] = "errexit"
  FLAG_NAME["u"] = "nounset"
  FLAG_NAME["n"] = "noexec"
}

# Follows command C from its word FIRST on, and returns what it prints. INPUT is what it reads.
function follow_command(c, first, input,   text, at, words, count) {
  substitution_status = 0
  text = word_of(c, first)
  # As in $(<file).
  if (text == "") return input
  if (text ~ /^(export|readonly|declare|typeset|local)$/) return follow_declaration(c, first)
  if (text ~ /^\(\(.*\)\)$/) return follow_arithmetic(expand(substr(text, 3, length(text) - 4), 0))
  if (text ~ /^\(.*\)$/) return output_of(substr(text, 2, length(text) - 2))
  for (at = first; word_of(c, at) ~ ELEMENT_ASSIGNMENT; at++) continue
  if (at > command_size[c]) {
    for (; first < at; first++) assign(word_of(c, first))
    status = substitution_status
    return ""
  }
  check_failed_assignment(c, first, at)
  text = word_of(c, at)
  for (; at <= command_size[c]; at++) {
    if ((c, at) in is_here_string) input = expand(word_of(c, at), 0) "\n"
    else if (text == "[[") words[++count] = expand(word_of(c, at), 0)
    else count = split_fields(expand(word_of(c, at), 1), words, count)
  }
  if (!count || !is_running()) return ""
  # gawk 5.2.1 may crash if a function is given an array's element that does not exist.
  words[count + 1] = words[count + 2] = ""
  if (words[1] in function_body) return call_function(words, count, input)
  if (words[1] ~ /^(read|mapfile|readarray)$/) return follow_read(c, first, words, count, input)
  if (follow_builtin(words, count)) return ""
  text = joined(words, 2, count)
  if (word_of(c, first) == "eval" && !is_unknown(text)) return follow_text(text, input)
  # An assignment before a command holds for that program, and not for the command's own words.
  for (; word_of(c, first) ~ ASSIGNMENT; first++) check_program_variable(word_of(c, first))
  return follow_program(c, words, count, input)
}

function check_program_variable(text) {
  check_special_variable(substr(text, 1, index(text, "=") - 1), expand(item_value(text), 0))
}

# The words FIRST to AT - 1 are assignments, and word AT is taken for a command.
function check_failed_assignment(c, first, at,   name, problem) {
  name = word_of(c, at)
  if (name ~ /^(echo|printf|read|exit)$/) return
  if (at > first && word_of(c, at - 1) ~ ASSIGNMENT "$") problem = "there is a space after ="
  else if (name ~ /^[A-Za-z_][A-Za-z0-9_]*$/ && word_of(c, at + 1) ~ /^=/)
    problem = "there is a space before ="
  else if (name ~ /^\$[{]?[A-Za-z_][A-Za-z0-9_]*[}]?=/) problem = "there is a $ on the left of ="
  if (problem == "") return
  report(this_line, "error", "script-syntax", problem ", so " shown(name) " is run as a command",
    "An assignment has no spaces around the =, and no $ before the name:  NAME=VALUE")
}

function follow_declaration(c, at,   is_local, flags, text, name) {
  is_local = word_of(c, at) ~ /^(declare|typeset|local)$/
  while (++at <= command_size[c]) {
    text = name = word_of(c, at)
    sub(/[[+=].*/, "", name)
    if (text ~ /^-/) flags = flags text
    if (text ~ /^=/) check_failed_assignment(c, at - 1, at - 1)
    if (flags ~ /i/) is_integer[name] = 1
    if (is_local && flags !~ /g/) make_local(name)
    if (text ~ ELEMENT_ASSIGNMENT) assign(text)
    else if (text ~ /=/ || flags ~ /n/) give_up(shown(text) " in a declaration")
  }
  status = 0
}

# Returns 1 if the command is one of these.
function follow_builtin(words, count,   name, n) {
  name = words[1]
  if (name ~ /^(exit|return|break|continue)$/) {
    if (name ~ /break|continue/) status = 0
    else if (is_unknown(words[2])) status = UNKNOWN
    else if (count > 1) status = words[2] ~ /^-?[0-9]+$/ ? (words[2] % 256 + 256) % 256 : 2
    leave(name)
    return 1
  }
  if (name == "printf" && words[2] == "-v") {
    set_variable(words[3], output_of_printf(words, 4, count))
    status = 0
    return 1
  }
  if (name !~ /^(true|:|false|set|shift|unset|cd|pushd|popd|let|test|\[\[?)$/) return 0
  status = name == "false"
  if (name == "set") follow_set(words, count)
  if (name == "shift") shift_arguments(count > 1 ? words[2] : 1)
  if (name == "unset") for (n = 2; n <= count; n++) unset_variable(words[n])
  if (name == "let") for (n = 2; n <= count; n++) follow_arithmetic(words[n])
  if (name ~ /^(cd|pushd|popd)$/) change_folder(name, count > 1 ? words[count] : "")
  if (name ~ /^(test|\[)/) status = status_of_test(words, count)
  return 1
}

function unset_variable(name) {
  if (name ~ INHERITED) check_special_variable(name, "")
  forget_variable(name)
}

function set_flag(sign, name) {
  if (name == "noexec") give_up("`set -n`")
  if (sign == "-") value_of["-" name, 0] = 1
  else delete value_of["-" name, 0]
}

# Takes a word such as -eu or +e.
function set_flags(text,   letter) {
  for (letter in FLAG_NAME) if (index(text, letter)) set_flag(substr(text, 1, 1), FLAG_NAME[letter])
}

function follow_set(words, count,   n) {
  for (n = 2; n <= count && words[n] ~ /^[-+][A-Za-z]+$/; n++) {
    set_flags(words[n])
    if (words[n] !~ /o$/) continue
    set_flag(substr(words[n], 1, 1), words[n + 1])
    n++
  }
  if (n <= count) fill_array("@", words, words[n] == "--" ? n + 1 : n, count)
}

function shift_arguments(places,   words, count) {
  count = split_fields(all_elements("@"), words, 0)
  if (places !~ /^[0-9]+$/) return give_up("this use of `shift`")
  status = places + 0 > count
  if (!status) fill_array("@", words, places + 1, count)
}

function change_folder(command, path) {
  if (command == "popd" || path == "-") {
    path = is_set("OLDPWD", 0) ? read_variable("OLDPWD", 0) : "."
  }
  if (path == "") path = unknown("a change to the home folder")
  set_variable("OLDPWD", value_of["PWD", 0])
  path = full_path(path)
  if (index(path, START_FOLDER) != 1) path = unknown("a change to a folder outside the kit")
  set_variable("PWD", is_unknown(path) ? UNKNOWN : path)
}

# Word FIRST of command C may set IFS.
function follow_read(c, first, words, count, input,   at, is_array, separator, parts, size, n) {
  is_array = words[1] != "read"
  separator = is_array ? "\n" : " "
  if (words[1] == "read" && separators() != USUAL_SEPARATORS) separator = separators()
  if (word_of(c, first) ~ /^IFS=/) separator = expand(item_value(word_of(c, first)), 0)
  for (at = 2; words[at] ~ /^-/; at++) {
    if (words[at] ~ /a$/) is_array = 1
    if (words[at] !~ /^-[rat]+$/) input = UNKNOWN
  }
  if (is_unknown(input) || separator !~ /^[ \n,;:]$/)
    input = unknown("what " shown(words[1]) " reads")
  sub(words[1] == "read" ? "\n.*" : "\n$", "", input)
  size = input == UNKNOWN ? split(input, parts) : split(input, parts, separator)
  if (is_array) fill_array(words[count], parts, 1, size)
  for (n = 1; !is_array && at <= count; n++) {
    if (input == UNKNOWN) set_variable(words[at], UNKNOWN)
    else set_variable(words[at], joined(parts, n, at == count || n > size ? size : n))
    at++
  }
  status = input == UNKNOWN ? UNKNOWN : 0
}
