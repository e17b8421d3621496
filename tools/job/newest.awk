# Chooses the job that was submitted last, for newest.bash. Its rows have tabs:
#
#   record PATH SUBMITTED-LINE     a job of the kit's
#   job ID SECONDS OWN_ID          a task that the scheduler knows. SECONDS may be -
#   log CREATED CHANGED PATH       a log. CREATED is 0 where the file system does not keep it

function id_in(path) {
  sub(/(_[0-9]+)?\.(out|record)$/, "", path)
  if (!match(path, /\.[0-9]+-[0-9]+$/)) match(path, /[-.o][0-9]+$/)
  return substr(path, RSTART + 1)
}

# With no scheduler, an id is SECONDS-PID.
function has_higher_id(id, other) {
  if (id + 0 != other + 0) return id + 0 > other + 0
  return substr(id, index(id, "-") + 1) + 0 > substr(other, index(other, "-") + 1) + 0
}

BEGIN {
  FS = "\t"
  WEEK = 7 * 24 * 3600
}

$1 == "record" {
  id = id_in($2)
  seconds = seconds_since_1970(substr($3, length("SUBMITTED = ") + 1))
  if (seconds >= submitted[id] + 0) { submitted[id] = seconds; record[id] = $2 }
}

# A log may be named after the id that a task has of its own.
$1 == "job" && $4 != $2 { is_task[$4] }

$1 == "job" && !($2 in record) {
  if ($3 != "-") submitted[$2] = $3 + 0
  else not_after[$2] = now
}

$1 == "log" && !(id_in($4) in is_task) {
  id = id_in($4)
  seconds = $2 + 0 && $2 + 0 < $3 + 0 ? $2 + 0 : $3 + 0
  if (!(id in not_after) || seconds < not_after[id]) not_after[id] = seconds
}

END {
  for (id in not_after) time[id] = not_after[id]
  for (id in submitted) time[id] = submitted[id]
  for (id in time) {
    if (newest == "" || time[id] > time[newest]) newest = id
    else if (time[id] == time[newest] && has_higher_id(id, newest)) newest = id
  }
  if (newest == "") exit
  # A log only tells when its job started, and a later job may have started sooner. Ids rise, but
  # an old log may be another cluster's, so only those of one week are compared.
  if (!(newest in submitted)) {
    since = time[newest] - WEEK
    for (id in time) if (time[id] > since && id !~ /-/ && id + 0 > newest + 0) newest = id
  }
  printf "%.0f %s %s\n", time[newest], newest, record[newest]
}
