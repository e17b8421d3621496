# Follows a script's commands just far enough to know which programs it starts, from which folder,
# and which modules it loads. Whatever depends on a variable or on an earlier step is passed over.
#
# `folder` starts as "@" (where the job starts), "." is where it was submitted, and "$" is unknown.

BEGIN {
  folder = "@"
  WRAPPER = "^(mpirun|mpiexec|ibrun|aprun|time|timeout|exec|env|nohup|nice|stdbuf|numactl|" \
    "nvprof|ncu|compute-sanitizer|cuda-memcheck)$"
  WRAPPER_FLAG = "^(-[luv]|--(pty|label|unbuffered|exclusive|overlap|exact|oversubscribe|allow-run-as-root))$"
  MAKES_FILES = "^(g?make|cmake|ninja|cargo|go|tar|unzip|git|cp|mv|ln|rsync|scp|pip3?|conda|spack|" \
    "nvcc|gcc|g\\+\\+|gfortran|mpic..?.?|mpif.*)$"
}

function on_command(separator,   first, at) {
  # These are patterns of `case`.
  if (separator == ")" && !subshells || separator == "|" && branches && word_count == 1) word_count = 0
  for (first = 1; first <= word_count && is_preamble(words[first]); first++) continue
  if (shell ~ /sh$/) note_expansions(first)
  if (first <= word_count && shell ~ /sh$/ && !exited) { note_start(first); follow(first) }
  for (at = 1; at <= word_count; at++) on_mention(words[at])
  if (word_count || separator == "||")
    guarded = separator == "||" || separator == "&&" && (guarded || words[first] ~ /^(\[\[?|test|command|which|\$\(.*)$/)
  if (separator == "&") starts_tasks = 1
  if (separator == "(") outer_folder[++subshells] = folder
  if (separator == ")" && subshells) folder = outer_folder[subshells--]
  excuse_list(separator)
}

# || catches a failure anywhere in the pipeline, && list or subshell before it.
function excuse_list(separator) {
  if (word_count || separator ~ /\||&&/) list_goes_on = separator ~ /\||&&/
  if (separator == "||") while (settled < record_count) sub(/\037error\037/, "\037warning\037", record[++settled])
  if (!list_goes_on && !subshells && separator != ")") settled = record_count
}

# Keywords and assignments. `branches` counts the open blocks that may never run.
function is_preamble(text) {
  if (text ~ /^(if|case|switch|\{)$/ && !(text == "if" && words[1] == "else")) branches++
  if (text ~ /^(fi|esac|endif|endsw|\})$/ && branches) branches--
  if (text ~ /^MODULEPATH=/) emit("module-path", command_line)
  return text ~ /^(if|then|else|elif|while|until|do|!|\{|[A-Za-z_][A-Za-z0-9_]*\+?=.*)$/
}

# A name that the script has spoken of before may be one that it has made.
function on_mention(text) {
  if (text ~ /^HOME=/) home_moved = 1
  sub(/\/+$/, "", text); sub(/.*[\/=]/, "", text)
  mentioned[text] = 1
}

function defines_function(first) { return words[first] ~ /^function$|\$\(\)$/ || first < word_count && words[first + 1] == "$()" }

function follow(first,   name, at) {
  name = words[first]
  note_conda(first)
  if (name ~ /^(source|\.)$/ && tolower(words[first + 1]) !~ /activate|rc$|profile|env|conda|setup|module|vars|init/ || name == "eval")
    note_opaque(words[first + 1] ~ /conda|mamba/ ? "" : "$")
  if (name ~ /^(source|\.|eval)$/ && folder == "@" && words[first + 1] !~ /activate|conda|modules?\.|\/init\//) emit("may-move", command_line)
  if (defines_function(first)) { for (at = first; at <= word_count; at++) if (words[at] == "{") branches++ }
  else if (name ~ /^[A-Z][A-Z0-9_]+$/ && first < word_count && words[first + 1] ~ /^=/ && shell !~ /csh$/)
    emit(level_if_missing(), command_line, "script-syntax", "a blank stands before =, so " name " is run as a command", "Write:  " name "=VALUE")
  else if (name == "exit") exited = branches || guarded || subshells ? 0 : command_line
  else if (name ~ /^(cd|pushd|popd|chdir)$/) change_folder(first)
  else if (name == "module" || name == "ml") note_modules(first)
  else if (name ~ /^(source|\.|eval)$/ || words[first + 1] ~ /^MODULEPATH/) emit("module-path", command_line)
  else note_program(first)
}

# The path as seen from `folder`; it has a $ in it if it cannot be known.
function resolve(path,   variable) {
  # In a job, the variable is set and its default counts for nothing.
  if (match(path, /^\$\{[A-Z_]+:?[-=?][^{}]*\}/) && (variable = starts_at_home_variable(substr(path, 3))) != "")
    path = "$" variable substr(path, index(path, "}") + 1)
  if (match(path, /^\$([A-Z_]+|\{[A-Z_]+\})/) || match(path, /^~/)) {
    variable = substr(path, 1, RLENGTH)
    gsub(/[${}]/, "", variable)
    path = substr(path, RLENGTH + 1)
    if (path !~ /^(\/|$)/) return "$"
    if (variable == "HOME" || variable == "~") return home_moved ? "$" : ENVIRON["HOME"] path
    return (variable in submit_variable ? "." : variable == "PWD" ? folder : "$") path
  }
  if (path ~ /[*?[{%@]/) return "$"
  return path ~ /^\// ? path : folder "/" path
}

# The name with which the text starts, if the script has to cd to that variable to reach its submit folder.
function starts_at_home_variable(text) {
  sub(/[^A-Z_].*/, "", text)
  if (text in submit_variable && (submit_variable[text], "traits", "starts-at-home") in syntax && scheduler_named(submit_variable[text])) return text
  return ""
}

function change_folder(first,   target) {
  target = first < word_count ? words[word_count] : "~"
  if (starts_at_home_variable(target) == target && target != "") {
    emit(level_if_missing(), command_line, "job-starts-in-home", shown(target) " has lost its $, so the job stays in your home folder")
    target = "$"
  }
  folder = branches || guarded || words[first] == "popd" || target == "-" ? "$" : resolve(target)
  sub(/\/+$/, "", target); sub(/.*\//, "", target)
  if (target in mentioned || length(folder) > 1000) folder = "$"
  emit("folder", command_line, folder, "error", words[word_count])
}

function level_if_missing() { return branches || guarded ? "warning" : "error" }

function note_modules(first,   at, verb) {
  for (at = first + 1; at <= word_count && words[at] ~ /^-/; at++) continue
  verb = words[at]
  if (verb ~ /^(use|restore|r)$/) emit("module-path", command_line)
  if (verb ~ /^(swap|switch|sw)$/) at = word_count
  else if (verb ~ /^(load|add)$/) at++
  else if (words[first] != "ml" || verb ~ /^(use|unuse|restore|r|purge|reset|list|unload|rm|av|avail|spider|show|save)$/) return
  for (; at <= word_count; at++)
    if (words[at] ~ /^[A-Za-z0-9_][A-Za-z0-9_.+\/-]*$/) emit("module", command_line, words[at], level_if_missing())
    else if (words[at] !~ /^-/) emit("module-path", command_line)
}

function note_program(first,   at, name, level, file) {
  level = level_if_missing()
  for (at = first; at <= word_count; at++) {
    name = words[at]
    sub(/.*\//, "", name)
    if (name in launcher || name ~ WRAPPER || at > first && words[at] ~ /^([0-9]+[smhd]?|[A-Za-z_][A-Za-z0-9_]*=.*)$/) continue
    if (words[at] ~ /^\342\200[\220-\225]/)
      emit("warning", command_line, "non-ascii-in-directive", shown(words[at]) " starts with a typographic dash, so it is no option")
    if (words[at] !~ /^-/) break
    # The program is then looked for somewhere else.
    if (words[at] ~ /^(-[DC]|--?(chdir|wdir|wd|container.*|path))(=|$)/) return
    if (words[at] ~ /[=0-9]/ || words[at] ~ WRAPPER_FLAG || words[at + 1] ~ /^(-|\.\/)/) continue
    # The next word is this option's value, unless it is the program.
    if (words[++at] !~ /^[0-9$]/) level = "warning"
  }
  if (at > word_count) return
  if (name ~ /^(nvidia-smi|deviceQuery|nsys)$/) emit("gpu-sign", command_line, "it runs " name, 2)
  note_opaque(words[at])
  if (name ~ MAKES_FILES || name in makes_files) made_files = 1
  else if (name ~ /^(apptainer|singularity)$/) note_container(at, level)
  else if ((file = script_place(name, at)) > 0) { note_opaque(name ~ /sh$/ ? "$" : ""); note_path("input", words[file], level) }
  else note_path(words[at] ~ /\// ? "program" : "command", words[at], level)
}

function note_path(type, text, level,   path, name) {
  path = resolve(text)
  name = text
  sub(/.*\//, "", name)
  if (path ~ /\$/ || (type, path) in noted || type == "command" && text !~ /^[A-Za-z0-9_][A-Za-z0-9_.+-]*$/) return
  noted[type, path] = 1
  emit(type, command_line, path, made_files || name in mentioned ? "made" : level, text)
  # Another script may build what the later lines run.
  if (type != "command" && name ~ /(\.c?sh|configure|build|compile)$/) made_files = 1
}
