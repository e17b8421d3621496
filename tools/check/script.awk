# Reads the schedulers' syntax files, then a job script on standard input, and prints what it finds:
#
#   LEVEL LINE KIND TEXT ADVICE   a finding. Besides error and warning, LEVEL may be one that the
#                                 scheduler can overrule: refused (else an error), unknown (else a warning)
#                                 or one that may not hold for the scheduler's kin. Where the scheduler is, kin-takes and
#                                 kin-ignores are errors; in a script that has a kin-sign, only kin-ignores is a warning; and
#                                 kin-differs is a warning at most.
#   scheduler 0 NAME SHELL        whose directives it has, if any, and the shell that runs it
#   option LINE ROLE VALUE NAME   an option that has a role in the syntax file
#   item LINE NAME ROLE           an item of a list, as in -l mem=1gb
#   TYPE LINE NAME LEVEL AS_WRITTEN   its interpreter, and each program, command, input, folder, module and module-path,
#                                 and each other word that may be a relative path
#   container LINE IMAGE          one that is started with no GPU
#   starts-tasks, uses-cores, container-has-gpu, may-move   some line of it may
#
# Run it through kit_awk, with the other awk files of this folder.

BEGIN { LONGEST_LINE = 8192 }

# Records are printed at the end, since a later || or directive may revise them.
function emit(type, number, a, b, c) {
  # A generated script may repeat one mistake thousands of times.
  if (++emitted[type] > 100) return
  gsub(/[\001-\037\177]/, "?", a); gsub(/[\001-\037\177]/, "?", b); gsub(/[\001-\037\177]/, "?", c)
  record[++record_count] = type "\037" number "\037" a "\037" b "\037" c
}

function shown(text) {
  gsub(/\302\240/, "<no-break space>", text)
  return "`" (length(text) > 60 ? substr(text, 1, 60) "..." : text) "`"
}

function has(key, word) { return (scheduler, key, word) in syntax }

!reading_script {
  if (/^#/ || !NF) next
  name = FILENAME
  gsub(/\/syntax$/, "", name)
  sub(/.*\//, "", name)
  for (i = 2; i <= NF; i++) {
    syntax[name, $1, $i] = 1
    if ($1 ~ /^kin-(takes-value|flag)$/) syntax[name, substr($1, 5), $i] = syntax[name, "kin-sign", $i] = 1
    if ($1 ~ /^role-/) role_of[name, $i] = substr($1, 6)
    if ($1 == "takes-value" || $1 == "flag") option_list[name] = option_list[name] " " $i
    if ($1 == "makes-files") makes_files[$i] = 1
    if ($1 == "launcher") launcher[$i] = 1
    if ($1 == "lists-tasks") task_variable[$i] = 1
    if ($1 == "submit-folder") submit_variable[$i] = name
  }
  if ($1 == "word") word_of[name] = $2
  first_word[name, $1] = $2
  if ($1 == "title") title_of[name] = $2
  next
}

{ line[++line_count] = $0 }

END {
  find_interpreter()
  read_commands()
  choose_scheduler()
  check_first_line()
  if (scheduler != "") { options_from_variables(); note_mentions(); check_directives(); check_start() }
  emit("scheduler", 0, scheduler, shell)
  for (i = 1; i <= record_count; i++) if (i in record) print record[i]
}

function options_from_variables(   entry, part, pair) {
  for (entry in syntax)
    if (split(entry, part, SUBSEP) && part[1] == scheduler && part[2] == "defaults" && split(part[3], pair, "=") && ENVIRON[pair[2]] != "")
      emit("option", 0, pair[1], ENVIRON[pair[2]])
}

function find_interpreter(   part, count) {
  shell = "sh"
  if (line[1] !~ /^#!/) return
  count = split(substr(line[1], 3), part, " ")
  interpreter = shell = part[1]
  if (shell ~ /\/env$/) shell = part[2] == "-S" ? part[3] : part[2]
  sub(/.*\//, "", shell)
  interpreter_words = count - 1
  interpreter_argument = part[2]
}

function check_first_line(   number, where) {
  if (line[1] ~ /^#!/) return check_interpreter()
  for (number = 1; number <= line_count && number <= 50 && !where; number++)
    if (line[number] ~ /^[ \t]*#! ?\// && !in_text[number]) where = number
  if (where == 1) where = "a blank stands before #!"
  else if (where) where = "the #! line is line " where ", where it is a mere comment"
  else if (line[1] ~ /^[#! \t]*\/?(usr\/)?bin\//) where = shown(line[1]) " does not start with #!"
  else if (has("traits", "posix")) return
  else where = "the script has no #! line"
  if (scheduler == "" || has("traits", "strict") || line[1] ~ /^!/) emit("error", 1, "shebang-missing", where)
  else emit("warning", 1, "shebang-missing", where ", so the script will run under " (has("traits", "posix") ? "your login shell" : "/bin/sh"))
}

function check_interpreter() {
  if (interpreter !~ /^\// || line[1] ~ /[^\t -~]/)
    emit("error", 1, "shebang-missing", shown(line[1]) " does not name an interpreter by its full path")
  else if (shell ~ /^(ba|da|k)?sh$/ && interpreter_argument != "-S" &&
           (interpreter_words > 1 || interpreter_words && interpreter !~ /env$/ && interpreter_argument !~ /^[-+]/))
    emit("error", 1, "shebang-missing", "all that follows " interpreter " reaches it as one argument, which it will refuse")
  else emit("interpreter", 1, interpreter)
}
