# Makes a step of each program that a script runs, for follow.awk. The step's words start with the
# program behind any wrapper. Its PLACE has a word for each of these that holds:
#
#   background=ID   it runs after an &, and ID is what $! is supposed to be
#   subshell        it cannot change the script's own shell
#   doubt=LINE      it depends on the condition on that line, which is UNKNOWN
#   elsewhere       it does not run in the folder where the script starts
#   lost            its folder is UNKNOWN
#   launched        a launcher starts it

BEGIN {
  # These run the rest of their words unchanged.
  PLAIN_WRAPPER = "^(time|exec|command|env|nice|nohup|stdbuf|timeout|numactl|compute-sanitizer)$"
  PLAIN_WRAPPER_VALUE = "^(-[fonu]|--(format|output|tool))$"
  # These run commands that the reader does not see.
  HIDES_COMMANDS = "^(eval|alias|xargs|ssh|watch|(ba)?sh|mpirun|mpiexec|nsys|ncu|nvprof)$"
  OFTEN_TYPED = "echo printf export source module hostname mkdir sleep ulimit nvcc nvidia-smi"
  # A submitted job's id is this and its step's number, which nobody would write by chance.
  FIRST_JOB_ID = 731400
}

# As in  a/../b//c/  to  /<start>/b/c.
function full_path(path) {
  if (is_unknown(path)) return UNKNOWN
  if (path !~ /^\//) path = read_variable("PWD", 0) "/" path
  path = path "/"
  while (sub(/\/\.?\//, "/", path)) continue
  while (sub(/\/[^\/.<][^\/]*\/\.\.\//, "/", path)) continue
  sub(/\/$/, "", path)
  return path
}

# The path from the folder where the script starts, if it is inside that folder.
function plain_path(path) {
  path = full_path(path)
  if (path == START_FOLDER) return "."
  return index(path, START_FOLDER "/") == 1 ? substr(path, length(START_FOLDER) + 2) : path
}

# file_text[] holds what the script has written to each file.
function text_of_file(path) {
  path = plain_path(path)
  return path in file_text ? file_text[path] : unknown("the contents of the file " shown(path))
}

function read_redirected(c,   text) {
  text = command_input[c]
  # The tokenizer gives <( ) as $( ).
  if (text ~ /^\$\(.*\)$/) return output_of(substr(text, 3, length(text) - 3))
  return text_of_file(expand(text, 0))
}

# Returns what is left of the text that command C prints, after its redirection.
function write_redirected(c, text,   path) {
  path = command_stdout[c]
  if (path ~ /^(&1|\/dev\/stdout|\$\(tee .*)?$/) {
    if (is_muted && !subshell_depth) return ""
    return text
  }
  if (path ~ /^(&2|\/dev\/stderr)$/) {
    error_output = error_output text
  } else if (word_of(c, 1) == "exec") {
    is_muted = 1
  } else if (path != "/dev/null") {
    path = plain_path(expand(path, 0))
    # The tokenizer does not tell > from >>.
    if (path in file_text || doubt_line) text = text UNKNOWN
    file_text[path] = text
  }
  return ""
}

# Stands for what a step prints, so that it can be recognised wherever it ends up.
function output_mark(step) { return UNKNOWN "<" step ">" }

function follow_program(c, words, count, input,   at, step, name, printed) {
  step = ++step_count
  is_launched = 0
  at = skip_wrappers(words, count, step)
  if (!is_running()) return ""
  name = words[at]
  if (name ~ /^(\/usr)?\/bin\//) name = words[at] = base_name(name)
  check_program_name(words, at)
  check_background_loops(name, joined(words, at + 1, count))
  if (name == submit_command()) {
    printed = follow_submission(words, at, count, step)
  } else {
    print_step(step, name, words, at + 1, count)
    printed = name ~ /\// ? output_mark(step) "\n" : output_of_program(words, at, count, input)
    line_of_program[step] = this_line
  }
  if (is_unknown(printed)) unknown("what " shown(name) " prints here")
  status = name == "grep" && (printed == "" || is_unknown(printed)) ? UNKNOWN : 0
  if (words[1] == "exec" && count > 1) leave("exit")
  return printed
}

function check_program_name(words, at,   name, meant, advice) {
  name = words[at]
  # Other rules judge a shell that is given a file.
  if (name ~ /^(ba)?sh$/ && words[at + 1] ~ /^[^-]*\//) return
  if (name ~ HIDES_COMMANDS && words[at + 1] != "--version" ||
      (name ~ /^(source|\.)$/ && !sets_up_environment(words[at + 1])))
    return give_up("the commands that " shown(name " " words[at + 1]) " runs")
  if (name ~ /\// || is_unknown(name) || name == ".") return
  # After an empty variable, a launcher's option has taken the program. Other rules say so.
  if (is_launched && "unset" in emitted) return
  meant = command_meant(name)
  if (meant == "" && name ~ /^[a-z][A-Za-z0-9_.+-]*$/) return
  if (meant != "") advice = "Did you mean " meant "?"
  else if (open_substitutions && line[this_line] ~ /[$][(][^()]*[-+*]/)
    advice = "$( ) runs a command. The shell calculates only inside $(( ))."
  else advice = "A comment needs a # before it."
  report(this_line, "error", "script-syntax", "the shell would find no command " shown(name),
    advice)
}

# The usual command that NAME is one typing mistake away from, or "".
function command_meant(name,   known, n, meant) {
  for (n = split(OFTEN_TYPED " " says("commands"), known, " "); n > 0; n--) {
    if (name == known[n]) return ""
    if (edit_distance(tolower(name), known[n]) <= 1) meant = known[n]
  }
  return meant ""
}

# Returns the position of the program. A launcher's options become those of the step.
function skip_wrappers(words, count, step,   at, next_at) {
  if (words[1] == "command" && words[2] ~ /^-[vV]$/) return 1
  for (at = 1; at < count && is_running(); at = next_at) {
    if (has("launcher", base_name(words[at]))) {
      is_launched = 1
      next_at = read_command_options(words, at, count, step)
      if (next_at > count && words[count] !~ /^(--version|-V)$/)
        report(this_line, "error", "command-not-as-asked",
          shown(words[at]) " gets no program to run",
          "An option may have taken the program as its value. An empty variable can cause that.")
    } else if (base_name(words[at]) ~ PLAIN_WRAPPER) {
      next_at = skip_wrapper_options(words, at + 1, count)
    } else {
      break
    }
    if (next_at > count) break
  }
  return at
}

function skip_wrapper_options(words, at, count) {
  for (; at <= count && (words[at] ~ /^(-|[0-9]+[smh]?$)/ || words[at] ~ ASSIGNMENT); at++) {
    if (words[at] ~ ASSIGNMENT) check_program_variable(words[at])
    else if (words[at] ~ PLAIN_WRAPPER_VALUE) at++
  }
  return at
}

# Reads the options after words[at], as those of a directive. Returns the position after them.
function read_command_options(words, at, count, step,   first, is_launcher, name) {
  is_launcher = words[at] != submit_command()
  for (token_count = 0; token_count < count; token_count++)
    token[token_count + 1] = words[token_count + 1]
  first = option_count + 1
  for (at++; at > 0 && at <= count && token[at] ~ /^-/; ) {
    name = token[at] ~ /^--/ ? item_name(token[at]) : substr(token[at], 1, 2)
    if (token[at] == "--") return at + 1
    if (is_launcher && has("launcher-flag", name)) at++
    else if (is_launcher && has("launcher-takes-value", name)) at += token[at] == name ? 2 : 1
    else at = read_option(this_line, at)
  }
  print_options(first, step)
  if (at > 0) return at
  give_up("these options")
  return count + 1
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

function submit_command(   names) {
  split(says("commands"), names, " ")
  return names[1]
}

# The step's words are the command, the script and its arguments, with no options.
function follow_submission(words, at, count, step,   n, id) {
  if (words[at + 1] ~ /^(--version|-V)$/) return UNKNOWN
  n = option_count
  print_step(step, words[at], words, read_command_options(words, at, count, step), count)
  id = FIRST_JOB_ID + step
  emit("job", this_line, step, id)
  while (++n <= option_count) if (has("prints-only-id", option_name[n])) return id "\n"
  return says("before-job-id") " " id "\n"
}

# To put a folder into $MODULEPATH does the same as module use.
function print_module_folders(value,   folders, n, words) {
  words[1] = "use"
  for (n = split(value, folders, ":"); n > 0; n--) {
    words[2] = folders[n]
    if (folders[n] != UNKNOWN) print_step(++step_count, "module", words, 1, 2)
  }
}

function print_step(step, name, words, first, count,   place, record, n) {
  if (background_id) place = place " background=" background_id
  if (subshell_depth) place = place " subshell"
  if (doubt_line) place = place " doubt=" doubt_line
  if (read_variable("PWD", 0) != START_FOLDER) place = place " elsewhere"
  if (read_variable("PWD", 0) == UNKNOWN) place = place " lost"
  if (is_launched) place = place " launched"
  if (name ~ /\//) name = (plain_path(name) ~ /^[\/<]/ ? "" : "./") plain_path(name)
  record = "step" field(this_line) field(step) field(place "") field(name)
  for (n = first; n <= count; n++)
    record = record field(words[n] ~ /^[^-]*\// ? plain_path(words[n]) : words[n])
  # The last separator keeps an empty last word.
  print record field("")
  if (cause != "") print "unknown" field(cause_line) field(step) field(cause)
}
