# Joins what was known of a job's tasks with the scheduler's new rows.
# Its input is the old rows, the line "new:", and then the new rows.
# It prints the rows by their rank. The further a task is from a good end, the lower its rank.
#
#   $record    the job's record, which may have the state of a task that the scheduler has forgotten
#   $numbers   the real numbers of the tasks that the scheduler knows as 1 to N, if it does
#   $only      the one task that matters, if only one does

function read_states(   line, number) {
  has_read_states = 1
  while ((getline line <ENVIRON["record"]) > 0) {
    number = match(line, /^TASK_[0-9]+_/) ? substr(line, 6, RLENGTH - 6) : ""
    sub(/^TASK_[0-9]+_/, "", line)
    if (sub(/^STATE = /, "", line)) state_of[number] = " " line
    # The state of an earlier attempt no longer counts.
    else if (line ~ /^STARTED = /) state_of[number] = ""
  }
}

function recorded_state(task) {
  if (!has_read_states) read_states()
  return state_of[task ~ /_/ ? substr(task, index(task, "_") + 1) : ""]
}

BEGIN {
  count = split("running pending unreachable ending failed gone succeeded", phases, " ")
  for (n = 1; n <= count; n++) rank[phases[n]] = n
  is_renumbered = split(ENVIRON["numbers"], real_number, "\n")
}

!NF { next }
$0 == "new:" { reading = "new"; next }

reading != "new" {
  # A scheduler forgets an array's early tasks while the later ones still run.
  if ($2 == "succeeded" || $2 == "failed") old[$1] = $0
  else old[$1] = $1 " gone"
  if ($2 == "expected" && $1 !~ /_/) guessed = $1
  next
}

is_renumbered && split($1, part, "_") == 2 { $1 = part[1] "_" real_number[part[2]] }
ENVIRON["only"] != "" && $1 != ENVIRON["only"] { next }

{
  answered = 1
  if (!($1 in new) || rank[$2] < lowest[$1]) { new[$1] = $0; lowest[$1] = rank[$2] }
}

END {
  # The job may have turned out to be an array.
  if (answered) delete old[guessed]
  for (task in old) {
    if (!(task in new)) new[task] = old[task] (old[task] ~ / gone$/ ? recorded_state(task) : "")
  }
  for (n = 1; n <= count; n++) {
    for (task in new) {
      split(new[task], field, " ")
      if (field[2] == phases[n]) print new[task]
    }
  }
}
