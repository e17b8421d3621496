# The shell's variables, for follow.awk. value_of[NAME, INDEX] holds them. As in Bash, a plain
# variable is an array's element 0. The arguments are the array @, and `set -o NAME` sets -NAME.
#
# `cause` says what has first been UNKNOWN in the command in hand, and `cause_line` where.

BEGIN {
  ELEMENT_ASSIGNMENT = "^[A-Za-z_][A-Za-z0-9_]*(\\[[^=]*\\])?\\+?="
  # These have a value in most shells, but the script does not say which.
  INHERITED = "^([$0]|USER|LOGNAME|HOME|HOSTNAME|PATH|SHELL|LANG|TMPDIR|RANDOM|SECONDS|OSTYPE"
  INHERITED = INHERITED "|LINENO|E?UID|PPID|EPOCH[A-Z]+|FUNCNAME|BASH[A-Z_]*|(LOADED)?MODULE[A-Z]*"
  INHERITED = INHERITED "|LMOD_[A-Z_]+|LD_LIBRARY_PATH|CUDA_(HOME|VISIBLE_DEVICES))$"
}

function is_unknown(text) { return index(text, UNKNOWN) > 0 }

function unknown(what) { return unknown_since(this_line, what) }

function unknown_since(number, what) {
  if (cause == "") {
    cause = what
    cause_line = number
  }
  return UNKNOWN
}

function forget_cause() { cause = "" }

function is_job() { return ENVIRON["script_kind"] == "job" }

function has_flag(name) { return ("-" name, 0) in value_of }

function is_inherited(name) {
  return name ~ INHERITED || (is_job() && has("job-variables", name))
}

function is_set(name, element) {
  if (name ~ /^[1-9][0-9]*$/) return ("@", name - 1) in value_of
  return (name, element) in value_of || is_inherited(name)
}

function read_variable(name, element) {
  if (name == "?") return status
  if (name == "#") return count_elements("@")
  if (name ~ /^[@*]$/) return all_elements("@")
  if (name ~ /^[1-9][0-9]*$/ && is_set(name, 0)) return read_element("@", name - 1)
  return read_element(name, element)
}

# An unknown value, with the line and the cause that made this variable unknown.
function unknown_as_in(name) { return unknown_since(cause_line_of[name] + 0, cause_of[name] "") }

function read_element(name, element) {
  if (element == UNKNOWN) return UNKNOWN
  if (is_unknown_array(name)) return unknown_as_in(name)
  if ((name, element) in value_of) {
    if (is_unknown(value_of[name, element])) unknown_as_in(name)
    return value_of[name, element]
  }
  if (is_inherited(name)) return unknown("$" name)
  emit("unset", this_line, element ? "{" name "[" element "]}" : name)
  if (has_flag("nounset")) fail_for_unset()
  return ""
}

function fail_for_unset() {
  status = 1
  leave("nounset")
}

# Nobody knows how many elements such an array has.
function is_unknown_array(name) { return (name, UNKNOWN) in value_of }

function count_elements(name,   key, count) {
  if (is_unknown_array(name)) return read_element(name, 0)
  for (key in value_of) count += (index(key, name SUBSEP) == 1)
  return count + 0
}

# Returns them with BREAK between them. With WANTS_INDICES, it returns their indices.
function all_elements(name, wants_indices,   left, n, text) {
  left = count_elements(name)
  if (left == UNKNOWN) return UNKNOWN
  for (n = 0; left > 0 && n < MOST_COMMANDS; n++) {
    if (!((name, n) in value_of)) continue
    text = text (wants_indices ? n : read_element(name, n))
    if (--left > 0) text = text BREAK
  }
  return left > 0 ? unknown("the array " name) : text ""
}

function set_variable(name, value) { set_element(name, 0, value) }

function set_element(name, element, value) {
  check_special_variable(name, value)
  if (doubt_line) value = unknown_since(doubt_line, "this condition")
  if (length(value) > LONGEST_LINE) value = UNKNOWN
  value_of[name, element] = value ""
  if (!is_unknown(value element)) return
  unknown("how $" name " gets its value")
  cause_of[name] = cause
  cause_line_of[name] = cause_line
}

function forget_variable(name,   key) {
  for (key in value_of) if (index(key, name SUBSEP) == 1) delete value_of[key]
}

function fill_array(name, words, first, last) {
  forget_variable(name)
  append_elements(name, words, first, last)
}

function append_elements(name, words, first, last,   n, element, text) {
  element = count_elements(name)
  for (n = first; n <= last; n++) {
    text = words[n]
    if (match(text, /^\[[0-9]+\]=/)) {
      element = substr(text, 2, RLENGTH - 3) + 0
      text = substr(text, RLENGTH + 1)
    }
    if (doubt_line || (is_unknown(text) && name != "@")) element = UNKNOWN
    set_element(name, element, text)
    if (element != UNKNOWN) element++
  }
}

# TEXT is an assignment as it was written.
function assign(text,   name, value, appends, element, items, count) {
  name = substr(text, 1, index(text, "=") - 1)
  value = substr(text, index(text, "=") + 1)
  appends = sub(/\+$/, "", name)
  if (value ~ /^\(.*\)$/) {
    gsub(/[ \t\n]#[^\n]*\n/, " ", value)
    count = split_fields(expand(substr(value, 2, length(value) - 2), 1), items, 0)
    if (!appends) forget_variable(name)
    return append_elements(name, items, 1, count)
  }
  element = 0
  if (name ~ /\]$/) element = calculate(expand(substr(name, index(name, "[") + 1), 0), "]")
  sub(/\[.*/, "", name)
  value = expand(value, 0)
  if (appends && is_set(name, element))
    value = read_variable(name, element) (name in is_integer ? "+" : "") value
  set_element(name, element, name in is_integer ? calculate(value) : value)
}

# Other commands read these variables.
function check_special_variable(name, value) {
  if (name == "MODULEPATH" && is_unknown(value)) {
    print_module_folders(value)
  } else if (name == "MODULEPATH") {
    report(this_line, "error", "module-unknown", "this line drops the old value of $MODULEPATH",
      "The module command loses the site's folders. To add a folder, write:  module use FOLDER")
  } else if (name == "CUDA_VISIBLE_DEVICES") {
    if (value == "0" || is_unknown(value)) return
    report(this_line, "error", "command-not-as-asked",
      "this line hides the job's GPU from the program",
      says("title") " sets $" name " for the job. Leave it as it is.")
  } else if (name == "PATH") {
    if (!is_unknown(value) || (":" value ":") ~ ":([.]|" START_FOLDER ")/?:")
      give_up("this change of $PATH")
  } else if (name ~ says("variables-that-ask")) {
    give_up("a change of $" name)
  }
}

# NAMES has a blank before and after each name, or is * for all the variables.
function is_among(key, names) {
  return names == "*" || index(names, " " substr(key, 1, index(key, SUBSEP) - 1) " ") > 0
}

function save_variables(place, names,   key) {
  for (key in value_of) if (is_among(key, names)) saved_value[place, key] = value_of[key]
}

function restore_variables(place, names,   key) {
  for (key in value_of) if (is_among(key, names)) delete value_of[key]
  for (key in saved_value) {
    if (index(key, place SUBSEP) != 1) continue
    value_of[substr(key, length(place SUBSEP) + 1)] = saved_value[key]
    delete saved_value[key]
  }
}

function make_local(name) {
  if (!call_depth || is_among(name SUBSEP, local_names[call_depth] "")) return
  save_variables("call" call_depth, " " name " ")
  local_names[call_depth] = local_names[call_depth] " " name " "
}

function enter_subshell() { save_variables(++subshell_depth, "*") }

function leave_subshell() {
  restore_variables(subshell_depth--, "*")
  leaving = ""
}

function take_what_is_given(   list, n) {
  value_of["IFS", 0] = USUAL_SEPARATORS
  if (is_job()) take_job_variables()
  take_pairs(ENVIRON["given_variables"] " PWD=" START_FOLDER)
  for (n = split(ENVIRON["given_files"], list, " "); n > 0; n--) is_there[plain_path(list[n])] = 1
  if (match(line[1], / -[a-z]+ *$/)) set_flags(substr(line[1], RSTART + 1))
}

function take_pairs(text,   list, n) {
  for (n = split(text, list, " "); n > 0; n--)
    value_of[substr(list[n], 1, index(list[n], "=") - 1), 0] = item_value(list[n])
}

# As in  --export=ALL,SIZE=5.  Only the last such option counts.
function take_exported_variables(   n, items, count, at) {
  for (n = option_count; n > 0 && role_of(option_name[n]) != "variables"; n--) continue
  if (n == 0) return
  this_line = option_line[n]
  count = split(option_value[n], items, ",")
  for (at = 1; at <= count; at++) {
    if (items[at] !~ ASSIGNMENT) continue
    set_variable(substr(items[at], 1, index(items[at], "=") - 1), item_value(items[at]))
  }
}

function take_job_variables(   n, names, count) {
  take_exported_variables()
  take_pairs(says("one-node-values") " " says("submit-folder") "=" START_FOLDER)
  for (n = 1; n <= option_count; n++)
    for (count = split(says("sets" long_name(option_name[n])), names, " "); count > 0; count--)
      value_of[names[count], 0] = option_value[n]
}
