# Finds where a script's commands count on what its scheduler does not give a job: arguments, another
# scheduler's variables, or a start in the folder where it was submitted.

# Called for each command, before the scheduler is chosen. It notes the words that may name a file in the job's first folder.
function note_start(first,   at) {
  if (folder != "@" || words[first] ~ /^(echo|printf|module|ml|conda|export|setenv|set|cd|pushd|mkdir|rm|touch|\[\[?|test|for)$/) return
  if (words[first] ~ /^g?make$/ && joined_words() !~ / -(C|f|-dir|-file)/) note_relative("Makefile")
  for (at = first + 1; at <= word_count; at++) if (words[at] ~ /^[A-Za-z0-9_.\/+-]+$/ && words[at] ~ /^[^-\/].*[.\/][A-Za-z]/) note_relative(words[at])
}

function on_input(name) { if (folder == "@" && shell ~ /sh$/ && !exited && name ~ /^[A-Za-z0-9_.][A-Za-z0-9_.\/+-]*$/) note_relative(name) }

function joined_words(   at, text) { for (at = 1; at <= word_count; at++) text = text " " words[at]; return text }

function note_relative(name) { if (!noted["relative", name]++) emit("relative", command_line, "@/" name, "warning", name) }

# Called for each command too. In a function or a branch, the script may know what it does.
function note_expansions(first,   at, text) {
  if (words[first] == "set" && first < word_count && words[first + 1] ~ /^(--$|[^-+])/ && shell !~ /csh$/) sets_arguments = 1
  if (branches || guarded || exited || words[first] ~ /^(\[\[?|test)$/ || defines_function(first)) return
  for (at = 1; at <= word_count; at++) if (words[at] ~ /\$/) { plain_line[command_line] = !sets_arguments; return }
}

# The line, less its remark, what single quotes hold, and what a backslash escapes.
function expanded_part(text) {
  gsub(/\\./, "", text); gsub(/'[^']*('|$)/, "", text); sub(/(^|[ \t])#.*/, "", text)
  return text
}

function check_start(   number, text, name, own, said, count, is_portable) {
  own = first_word[scheduler, "submit-folder"]
  for (name in first_directive) if (name != scheduler) is_portable = 1
  for (number = 1; number <= line_count; number++) {
    if (!(number in plain_line) || in_text[number]) continue
    text = expanded_part(line[number])
    if (plain_line[number] && first_word[scheduler, "no-arguments-kind"] != "" && match(text, /\$([1-9]|\{[1-9]\})/) && !said["arguments"]++)
      emit("kin-differs", number, first_word[scheduler, "no-arguments-kind"], shown(substr(text, RSTART, RLENGTH)) " is empty in the job")
    while (match(text, /\$([A-Za-z_][A-Za-z0-9_]*|\{[A-Za-z_][A-Za-z0-9_]*\})/)) {
      name = substr(text, RSTART, RLENGTH); text = substr(text, RSTART + RLENGTH)
      gsub(/[${}]/, "", name)
      if (said[name]++ || ++count > 200) continue
      if (has("traits", "starts-at-home") && is_near(name, own) && !is_assigned(name))
        emit("warning", number, "job-starts-in-home", title_of[scheduler] " sets no $" name, "You probably mean:  $" own)
      else if (has("never-sets", substr(name, 1, index(name, "_"))) && !is_portable && !is_assigned(name) && !said["foreign"]++)
        emit("warning", number, "mixed-directives", "$" name " is another scheduler's variable, and " title_of[scheduler] " does not set it",
             "Here the submit folder is $" own ", and an array's index is $" first_word[scheduler, "task-variable"] ".")
    }
  }
}

# As PBS_WORKDIR and PBS_0_WORKDIR are to PBS_O_WORKDIR.
function is_near(name, own) { return name != own && edit_distance(toupper(name), own) <= 2 }

function is_assigned(name,   number) {
  for (number = 1; number <= line_count; number++) if (index(line[number], name) && line[number] ~ "(^|[^${A-Za-z0-9_])" name "[= \t]") return 1
}
