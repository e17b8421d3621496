# Turns bjobs -l, with its lines joined, into the rows of scheduler_own_jobs.

# Returns the value in a field such as  Status <RUN>,  or - if the line has no such field.
function value_of(label) {
  if (!match($0, label " <[^>]*>")) return "-"
  return substr($0, RSTART + length(label) + 2, RLENGTH - length(label) - 3)
}

BEGIN { OFS = "\t" }

/^No .*job found/ { answered = 1 }

/^Job <[0-9]+(\[[0-9]+\])?>,/ {
  answered = 1
  task = value_of("Job")
  sub(/\[/, "_", task)
  sub(/\]/, "", task)
  name = value_of("Job Name")
  sub(/\[.*/, "", name)
  state = value_of("Status")
}

task != "" && /^[A-Z][a-z][a-z] [A-Z][a-z][a-z] [ :0-9]+: Submitted from host/ {
  folder = value_of("CWD")
  if (sub(/^\$HOME/, "", folder)) folder = ENVIRON["HOME"] folder
  print task, phase_of(state), state, name, "-", folder
  task = ""
}

END { exit !answered }
