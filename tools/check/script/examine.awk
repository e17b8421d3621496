# Applies the rules that need only a script's text, and prints a record for each thing found.
# job-script.bash runs it, with the other files of this folder, and gives it these variables:
#
#   scheduler       whose directives the script has, or local
#   on_cluster      1 if that scheduler is on this machine
#   trial           what it said of the script: accepted, refused or none
#   refusal_kind    the kind of its refusal, and refusal_role the role that this concerns
#   starts_at_home  1 if the job would start in $HOME unless a directive says otherwise
#   from_settings   1 if the kit has rendered the script
#
# The records, each of which starts with its type and a line's number:
#
#   finding LINE LEVEL KIND TEXT ADVICE   LEVEL is error only if the fault is certain
#   request LINE ROLE VALUE               a VALUE that cannot be used starts with $
#   log LINE PATH
#   blamed LINE ROLE                      the option that the scheduler's refusal names
#   interpreter 1 PATH
#   path LINE USE PATH LEVEL AS_WRITTEN   see paths.awk
#   module LINE NAME LEVEL POSITION       see commands.awk
#   gpu-sign LINE proof|hint WHY
#   container LINE IMAGE                  a container that is started with no GPU
#   NAME LINE                             for the facts that note_fact is given

BEGIN { MOST_RECORDS_OF_A_TYPE = 100 }

function field(text) {
  gsub(/[\001-\037\177]/, "?", text)
  return "\037" text
}

function emit(type, number, a, b, c, d) {
  # A generated script may repeat one mistake thousands of times.
  if (++emitted[type == "finding" ? a : type] > MOST_RECORDS_OF_A_TYPE) return
  print type field(number) field(a "") field(b "") field(c "") field(d "")
}

# Each report function returns 1, so that a rule can return its result to say "I found something".
function report(number, level, kind, text, advice) {
  emit("finding", number, level, kind, text, advice "")
  return 1
}

function note_fact(name, number) {
  if (!(name in emitted)) emit(name, number + 0)
}

# For a fault that the scheduler's variant does not have, as Torque is to PBS. Only on a cluster is
# it known which of the two reads the script.
function report_unless_variant(number, level, kind, text, advice) {
  if (on_cluster || says("variant") == "") return report(number, level, kind, text, advice "")
  if (is_for_variant) return 0
  text = text " (this may not be true if your cluster runs " says("variant") ")"
  return report(number, "warning", kind, text, advice "")
}

# The level of a mistake that the scheduler refuses, and that its variant only ignores.
function error_unless_variant() { return on_cluster || says("variant") == "" ? "error" : "warning" }

# Quotes a piece of the script for a message.
function shown(text) {
  gsub(NO_BREAK_SPACE, "<no-break space>", text)
  return "`" (length(text) > 60 ? substr(text, 1, 60) "..." : text) "`"
}

END {
  read_commands()
  survey_commands()
  check_first_line()
  if (scheduler != "local") {
    read_directives()
    check_options()
    print_request()
    check_mistyped_prefixes()
    check_other_schedulers()
  }
  if (shell ~ /^(ba)?sh$/) note_fact("bash-can-parse")
  if (shell ~ /sh$/) check_commands()
}
