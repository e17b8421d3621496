# Rewords the make commands in advice. $rerun names what was run: SOURCE=file, SCRIPT=file, CMD=line or PROG=name.
# With $own_folder, make would read the user's own Makefile, so the command is cuda-kit.

BEGIN { rerun = ENVIRON["rerun"]; COMMANDS = "run|jobs|all|verify|shell|doctor|explain|profile|sanitize|bench|site|sandbox|clean|help|learn|hint" }

# Returns the command that ends a line, with what it is to work on.
function with_target(command,   is_run) {
  is_run = command ~ /^make run/
  if (rerun ~ /^(SOURCE|PROG)=/) sub(/ PROG=name/, "", command)
  if (command ~ / (PROG|SOURCE|SCRIPT|CMD)=/) return command
  if (rerun ~ /^SCRIPT=/ && command ~ /^make run [A-Z]/) return "change " substr(rerun, 8) " to ask for the like of" substr(command, 9)
  if (rerun ~ /^(SCRIPT|CMD)=/ && !is_run) return command
  return rerun != "" ? command " " rerun : is_run ? command " ..." : command
}

function as_cuda_kit(text,   done) {
  while (match(text, "(^|[^a-z-])make (" COMMANDS ")([^a-z]|$)")) {
    if (substr(text, RSTART, 5) != "make ") RSTART++
    done = done substr(text, 1, RSTART - 1) "cuda-kit"; text = substr(text, RSTART + 4)
  }
  text = done text
  if (!match(text, /(  |; |&& )make( [A-Z_]+=|$)/)) return text
  RSTART += index(substr(text, RSTART), "make") - 1
  return substr(text, 1, RSTART - 1) "cuda-kit build" substr(text, RSTART + 4)
}

{
  if (match($0, /(  |; |&& )make( run| sanitize| profile)?( [A-Z_]+=('[^']*'|[^ ]*))*$/)) {
    start = RSTART + index(substr($0, RSTART), "make") - 1
    $0 = substr($0, 1, start - 1) with_target(substr($0, start))
  }
  # What follows CMD= is the user's own text.
  end = index($0 " CMD=", " CMD=")
  print ENVIRON["own_folder"] == "" ? $0 : as_cuda_kit(substr($0, 1, end - 1)) substr($0, end)
}
