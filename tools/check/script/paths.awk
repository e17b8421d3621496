# Prints a record for each file that a command needs, if it is certain where the job looks for it:
#
#   path LINE USE PATH LEVEL AS_WRITTEN
#
#   USE     program, input (as an interpreter's script), command (a name with no slash),
#           folder or argument. The last two are printed only for a job that is still in $HOME
#   PATH    absolute, or from the submit folder (./name), or from where such a job is (~/name)
#   LEVEL   that of the finding if the file is missing; may-be-made if an earlier line may well make it

BEGIN {
  MAKES_FILES = "^(g?make|cmake|ninja|cargo|go|tar|unzip|git|cp|mv|ln|rsync|scp|pip3?|spack"
  MAKES_FILES = MAKES_FILES "|nvcc|gcc|g\\+\\+|gfortran|mpic..?.?|mpif.*|configure|build|compile)$"
  # These leave the job's folder and files as they are.
  HARMLESS = "^(echo|printf|export|setenv|unset|set|ulimit|umask|date|hostname|pwd|which|ls|env"
  HARMLESS = HARMLESS "|printenv|mkdir|conda|mamba|nvidia-smi|true|:|sleep)$"
}

# Sets first_folder, in the form of a PATH above; to "" if it is not known.
function find_first_folder() {
  first_folder = "."
  if (starts_at_home && !("stays" in requested)) first_folder = "~"
  if ("staged" in requested) first_folder = ""
  if ("folder" in requested) first_folder = resolve(requested["folder"], ".")
  # The files may be written while the job waits.
  if ("dependency" in requested) files_may_differ = 1
}

function goes_to_submit_folder(c) {
  return command_word[c, 1] ~ /^(cd|pushd)$/ && resolve(command_word[c, command_size[c]], "") ~ /^\.\/?$/
}

# The folder of the command in hand. It is certain if the script has no cd, or only one that goes
# to the submit folder.
function current_folder() {
  if (!cd_count) return first_folder
  if (cd_count > 1 || !goes_to_submit_folder(first_cd)) return ""
  return this_command > first_cd ? "." : first_folder
}

# Returns the path as seen from that folder, or "" if that cannot be known.
function resolve(path, folder,   own) {
  own = says("submit-folder")
  # In a job the variable is set, so its default counts for nothing.
  if (own != "" && match(path, "^\\$(" own "|\\{" own "(:?[-=?][^{}]*)?\\})")) {
    folder = "."
  } else if (match(path, /^(~|\$HOME|\$\{HOME\})/)) {
    folder = "HOME" in is_assigned ? "" : ENVIRON["HOME"]
  } else if (!match(path, /^\$(PWD|\{PWD\})/)) {
    if (path ~ /[$*?[{%@]/) return ""
    if (path ~ /^\//) return path
    return folder == "" ? "" : folder "/" path
  }
  path = substr(path, RLENGTH + 1)
  if (folder == "" || path !~ /^(\/|$)/ || path ~ /[$*?[{%@]/) return ""
  return folder path
}

function level_if_missing(text) {
  if (makes_files || base_name(text) in is_mentioned) return "may-be-made"
  return files_may_differ || program_is_a_guess ? "warning" : level_if_sure()
}

function note_path(use, text,   path) {
  if (use == "command" && text !~ /^[A-Za-z0-9_][A-Za-z0-9_.+-]*$/) return
  note_fact("runs-a-program")
  path = resolve(text, current_folder())
  if (path != "" && !is_noted[use, path]++)
    emit("path", this_line, use, path, level_if_missing(text), text)
  # Another script may build what the later lines run.
  if (text ~ /\.(ba|c)?sh$/) makes_files = 1
}

function note_argument(text) {
  if (current_folder() != "~" || text !~ /^[A-Za-z0-9_.][A-Za-z0-9_.\/+-]*$/) return
  if (!is_noted["argument", text]++) emit("path", this_line, "argument", "~/" text, "warning", text)
}

# AT is the program's position.
function note_arguments(at,   name, uses_makefile) {
  name = base_name(argument[at])
  if (name ~ HARMLESS "|^(rm|touch|\\[\\[?|test|for)$") return
  uses_makefile = name ~ /^g?make$/
  while (++at <= argument_count) {
    if (argument[at] ~ /^-(C|f|-dir|-file)/) uses_makefile = 0
    if (argument[at] ~ /.[.\/][A-Za-z]/) note_argument(argument[at])
  }
  if (uses_makefile) note_argument("Makefile")
}

function note_effects(name) {
  if (name ~ MAKES_FILES || any_scheduler_has("makes-files", name)) makes_files = 1
  if (name !~ HARMLESS) files_may_differ = 1
}

# A file that the script has already spoken of may be one that it has made.
function note_names(c,   names, n) {
  if (command_outputs[c] ~ /\$/) files_may_differ = 1
  for (n = split(command_outputs[c], names, "\n"); n > 0; n--) is_mentioned[base_name(names[n])] = 1
  for (n = 1; n <= command_size[c]; n++) {
    is_mentioned[base_name(command_word[c, n])] = 1
    is_mentioned[base_name(item_value(command_word[c, n]))] = 1
  }
}

# Only the first cd is checked, and only for a job that has started in $HOME.
function check_cd(   target) {
  target = argument[argument_count]
  if (first_folder != "~" || this_command != first_cd || argument_count == 1) return
  if (target == says("submit-folder"))
    report(this_line, level_if_sure(), "job-starts-in-home",
      shown(target) " has no $ before it, so the job stays in your home folder")
  else if (resolve(target, "~") ~ /^~/)
    emit("path", this_line, "folder", resolve(target, "~"), level_if_missing(target), target)
}
