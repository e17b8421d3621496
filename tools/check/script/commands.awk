# The rules for one command. Doctor does not follow a script's branches or its changes of folder.
# So a fault in a command is an error only above the first branch, loop or function.
#
# The command in hand has the words argument[1..argument_count], and starts on the line this_line.

BEGIN {
  ASSIGNMENT = "^[A-Za-z_][A-Za-z0-9_]*\\+?="
  KEYWORD = "^(if|then|else|elif|while|until|do|!|\\{)$"
  STARTS_BLOCK = "^(if|case|switch|for|foreach|while|until|select|function|\\{|exec|exit)$"
  # What the tokenizer makes of the () in a function's definition.
  FUNCTION_MARK = "\\$\\( *\\)$"
  CHANGES_FOLDER = "^(cd|pushd|popd|chdir)$"
}

function base_name(path) {
  sub(/\/+$/, "", path)
  sub(/.*\//, "", path)
  return path
}

# Fills argument[] with the command's words, from its name on.
function select_command(c,   n, first) {
  this_line = command_line[c]
  first = 1
  for (n = 1; n <= command_size[c]; n++) {
    # What stands before a { is a function's name.
    if (command_word[c, n] == "{") first = n
  }
  while (first <= command_size[c] && command_word[c, first] ~ KEYWORD "|" ASSIGNMENT) first++
  split("", argument)
  argument_count = 0
  for (n = first; n <= command_size[c]; n++) argument[++argument_count] = command_word[c, n]
  # So that a rule can always read the first two.
  argument[argument_count + 1] = argument[argument_count + 2] = ""
}

function starts_block(c,   n) {
  if (command_end[c] == "(") return 1
  if (!command_size[c] || (c in is_conditional && command_word[c, 1] == "exit")) return 0
  if (command_word[c, 1] == "exec") return command_size[c] > 1 && c < command_count
  for (n = 1; n <= command_size[c] && n <= 2; n++) if (command_word[c, n] ~ FUNCTION_MARK) return 1
  return command_word[c, 1] ~ STARTS_BLOCK
}

# Sets is_conditional[C] where && or || decides whether a command runs, or whether its failure
# matters. The commands of a pipeline share that.
function mark_conditional_commands(   c, first, follows_condition, has_condition) {
  first = 1
  for (c = 1; c <= command_count; c++) {
    if (command_end[c] ~ /^\|&?$/) continue
    has_condition = command_end[c] ~ /^(&&|\|\|)$/
    for (; first <= c; first++) if (follows_condition || has_condition) is_conditional[first] = 1
    follows_condition = has_condition
  }
}

# Finds what the rules must know of the whole script: its last line that counts, its first block,
# its changes of folder, and the names that it gives a value.
function survey_commands(   c, n, name) {
  mark_conditional_commands()
  last_line = line_count
  first_block = command_count + 1
  for (c = 1; c <= command_count && command_line[c] <= last_line; c++) {
    select_command(c)
    if (c < first_block && starts_block(c)) first_block = c
    if (line[this_line] ~ /^exit( +[^ ;&|]+)? *$/) last_line = this_line
    if (argument[1] ~ CHANGES_FOLDER && !cd_count++) first_cd = c
    for (n = 1; n <= command_size[c]; n++) {
      name = command_word[c, n]
      sub(/=.*/, "", name)
      is_assigned[name] = 1
    }
  }
  if (last_line < line_count) note_fact("exits-early", last_line)
}

function check_commands(   c) {
  find_first_folder()
  for (c = 1; c <= command_count && command_line[c] <= last_line; c++) {
    select_command(c)
    this_command = c
    surely_runs = c < first_block && !(c in is_conditional)
    if (surely_runs && scheduler != "local") check_variables(c)
    if (runs_inner_command(c)) files_may_differ = 1
    if (command_input[c] != "") note_argument(command_input[c])
    # A first line such as !/bin/bash is already a finding.
    if (argument_count && !(this_line == 1 && argument[1] ~ /^!/)) check_command()
    note_parallel_words(c)
    note_names(c)
  }
  if (heredoc_count) note_fact("starts-tasks")
}

# As in  DIR=$(mktemp -d).  These few are known to be harmless.
function runs_inner_command(c,   n, text) {
  for (n = 1; n <= command_size[c]; n++) {
    text = command_word[c, n]
    gsub(/\$\((date|hostname|pwd|whoami|nproc)|`(date|hostname|pwd|whoami|nproc)[^`]*`/, "", text)
    if (text ~ /\$\([^(]|`/) return 1
  }
  return 0
}

function level_if_sure() { return surely_runs ? "error" : "warning" }

function check_command(   name) {
  name = argument[1]
  check_conda_activate()
  if (name ~ /^[A-Z][A-Z0-9_]+$/ && argument[2] ~ /^=/ && shell !~ /csh$/) {
    report(this_line, level_if_sure(), "script-syntax",
      "there is a space before =, so " name " is run as a command", "Write:  " name "=VALUE")
  } else if (name ~ CHANGES_FOLDER) {
    check_cd()
  } else if (name == "module" || name == "ml") {
    note_modules()
  } else if (name ~ /^(source|\.|eval)$/) {
    note_sourced_file()
  } else if (name !~ FUNCTION_MARK && argument[2] !~ "^" FUNCTION_MARK) {
    check_program()
  }
  if (name == "mkdir") note_fact("makes-folders")
  if (name == "set" && argument[2] ~ /^(--$|[^-+])/ && shell !~ /csh$/) sets_arguments = 1
}

# A sourced file may do anything. One with such a name only sets up an environment.
function note_sourced_file(   file) {
  file = tolower(argument[2])
  note_fact("sets-up-modules")
  if (file !~ /activate|conda|mamba|modules?\.|\/init\//) files_may_differ = 1
  if (!sets_up_environment(file)) note_fact("starts-tasks")
}

function sets_up_environment(file) {
  return tolower(file) ~ /activate|conda|mamba|module|lmod|rc$|profile|env|setup|vars|init/
}

# A module's POSITION is first, later, or elsewhere: after a line that may change the module path.
function note_modules(   at, verb, position) {
  for (at = 2; at <= argument_count && argument[at] ~ /^-/; at++) continue
  verb = argument[at]
  if (verb ~ /^(use|restore|r)$/) note_fact("sets-up-modules")
  if (verb ~ /^(swap|switch|sw)$/) at = argument_count
  else if (verb ~ /^(load|add)$/) at++
  else if (argument[1] == "module") return
  else if (verb ~ /^((un)?use|restore|r|purge|reset|list|unload|rm|av|avail|spider|show|save)$/) return

  for (; at <= argument_count; at++) {
    if (argument[at] !~ /^[A-Za-z0-9_][A-Za-z0-9_.+\/-]*$/) {
      if (argument[at] !~ /^-/) note_fact("sets-up-modules")
      continue
    }
    position = module_count++ ? "later" : "first"
    if ("sets-up-modules" in emitted || "MODULEPATH" in is_assigned) position = "elsewhere"
    emit("module", this_line, argument[at], level_if_sure(), position)
    if (tolower(argument[at]) ~ /(^|\/)(cuda|cudatoolkit|cudnn|nvhpc|cuda-kit)(\/|$)/)
      emit("gpu-sign", this_line, "hint", "it loads " argument[at])
  }
}

# Finds where a command counts on a variable that its scheduler does not give a job.
function check_variables(c,   names, count, n, name) {
  if (argument[1] ~ /^(\[\[?|test)$/) return
  count = split(command_uses[c], names, " ")
  for (n = 1; n <= count; n++) {
    name = names[n]
    if (name ~ /^[1-9]$/) check_script_argument(name)
    else if (!(name in is_assigned) && !is_reported[name]++) check_variable(name)
  }
}

function check_script_argument(name) {
  if (says("no-arguments-kind") == "" || sets_arguments || is_reported["$1"]++) return
  report_unless_variant(this_line, "warning", says("no-arguments-kind"),
    shown("$" name) " is empty in the job")
}

function check_variable(name,   own) {
  own = says("submit-folder")
  if (has("traits", "starts-at-home") && name != own && edit_distance(toupper(name), own) <= 2) {
    report(this_line, "warning", "job-starts-in-home", says("title") " sets no $" name,
      "You probably mean:  $" own)
  } else if (is_foreign_variable(name) && !is_reported["$foreign"]++) {
    report(this_line, "warning", "mixed-directives",
      "$" name " is another scheduler's variable, and " says("title") " does not set it",
      "Here the submit folder is $" own ", and an array's index is $" says("task-variable") ".")
  }
}

function is_foreign_variable(name,   other) {
  if (!has("never-sets", substr(name, 1, index(name, "_")))) return 0
  # A script with both kinds of directive is meant for both schedulers.
  for (other in schedulers) if (other != scheduler && first_directive_of(other)) return 0
  return 1
}
