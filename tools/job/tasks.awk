# Joins what was known of a job's tasks with the scheduler's new rows.
# Its input is the old rows, the line "new:", and then the new rows.
# It prints the rows by their rank. The further a task is from a good end, the lower its rank.

BEGIN {
  count = split("running pending unreachable ending failed gone succeeded", phases, " ")
  for (n = 1; n <= count; n++) rank[phases[n]] = n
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

{
  answered = 1
  if (!($1 in new) || rank[$2] < lowest[$1]) { new[$1] = $0; lowest[$1] = rank[$2] }
}

END {
  # The job may have turned out to be an array.
  if (answered) delete old[guessed]
  for (task in old) if (!(task in new)) new[task] = old[task]
  for (n = 1; n <= count; n++) {
    for (task in new) {
      split(new[task], field, " ")
      if (field[2] == phases[n]) print new[task]
    }
  }
}
