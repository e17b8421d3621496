# Joins what was known of a job's tasks with the scheduler's new rows. Each row is printed after
# a rank, which is the lower the further the task is from a good end.

BEGIN { for (count = split("running pending unreachable ending failed gone succeeded", phases, " "); count; count--) rank[phases[count]] = count }

# A scheduler forgets an array's early tasks while the later ones still run.
reading != "new" { old[$1] = $2 ~ /^(succeeded|failed)$/ ? $0 : $1 " gone"; if ($2 == "expected" && $1 !~ /_/) guess = $1; next }

{ answered = 1 }
!($1 in new) || rank[$2] < lowest[$1] { new[$1] = $0; lowest[$1] = rank[$2] }

END {
  # The job may have turned out to be an array.
  if (answered) delete old[guess]
  for (task in old) if (!(task in new)) new[task] = old[task]
  for (task in new) { split(new[task], field, " "); print rank[field[2]], new[task] }
}
