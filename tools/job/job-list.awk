# Chooses the jobs that status lists: all that have not ended, and the latest that have.
# It reads three files, whose fields have tabs between them:
#   changed   SECONDS RECORD,  for each record that still exists
#   answers   place SCHEDULER CLUSTER,  and then the rows of scheduler_own_jobs for that place
#   listed    the user's list of jobs: see list.bash
#
# It prints  SUBMITTED ID NAME STATE TIME FOLDER RECORD TASKS.  STATE is `unjudged` for a job that
# has no verdict yet. TASKS is then what verdict_of_ended in status.bash needs.
# If it leaves jobs out, it also prints  older COUNT.

function note_job(job, id, its_name, seconds, its_folder) {
  id_of[job] = id
  name[job] = its_name
  submitted[job] = seconds + 0
  folder[job] = its_folder
}

function note_task(   id, job, is_cancelled) {
  id = $1
  sub(/_.*/, "", id)
  job = place SUBSEP id
  if (!(job in id_of)) note_job(job, id, $4, $5, $6)
  is_cancelled = $2 == "failed" && $3 ~ /^CANCELLED/
  in_phase[job, is_cancelled ? "cancelled" : $2]++
  if ($1 ~ /_/) is_array[job]
  if ($3 == "-") $3 = ""
  if ($2 ~ /^(succeeded|failed|gone)$/) rows[job] = rows[job] $1 " " $2 " " $3 ","
  else is_unfinished[job]
  detail[job] = is_cancelled ? "" : state_detail($3)
}

function state_of_tasks(job,   phase, n, word, text) {
  split("running pending ending unreachable failed cancelled succeeded", phase, " ")
  for (n = 1; n in phase; n++) {
    if (!in_phase[job, phase[n]]) continue
    word = phase[n] == "succeeded" ? "passed" : phase[n]
    if (!(job in is_array)) return word detail[job]
    text = text (text == "" ? "" : ", ") in_phase[job, phase[n]] " " word
  }
  return text == "" ? "ended" : text
}

function time_so_far(   started) {
  started = seconds_since_1970(first_start())
  return started && started <= now ? duration_in_words(now - started) : "-"
}

function printable(text) {
  gsub(/[\001-\037\177]/, "?", text)
  return text == "" ? "-" : text
}

function print_job(job,   path, state, time, tasks_known, only_waits) {
  path = job in record ? record[job] : ""
  time = "-"
  clear_record()
  only_waits = job in is_unfinished && !in_phase[job, "running"]
  if (path in changed && !only_waits) read_record(path)
  if (job in is_unfinished || path == "") {
    state = state_of_tasks(job)
    time = time_so_far()
  } else if (!(path in changed)) {
    state = "record deleted"
  } else {
    state = verdict_in_words()
    if (state == "" || state == "unknown") state = "unjudged"
    if (highest("SECONDS_USED") != "") time = duration_in_words(highest("SECONDS_USED"))
    tasks_known = place_of[job] in answered ? rows[job] "" : "unreachable"
  }
  print submitted[job], id_of[job], printable(name[job]), state, time, printable(folder[job]),
    printable(path), tasks_known
}

# A job's record last changed when the job ended.
function end_of(job) {
  if (job in record) return record[job] in changed ? changed[record[job]] : submitted[job]
  return submitted[job] ? submitted[job] : now
}

# Keeps latest[1...] in order, the newest first.
function keep_if_recent(job,   time, at) {
  ended++
  # Within one second, the order of the list decides.
  time = end_of(job) + position[job] / 1e7
  for (at = kept; at > 0 && latest_time[at] < time; at--) {
    latest[at + 1] = latest[at]
    latest_time[at + 1] = latest_time[at]
  }
  latest[at + 1] = job
  latest_time[at + 1] = time
  if (kept < most_ended) kept++
}

BEGIN {
  FS = OFS = "\t"
  CONVFMT = OFMT = "%.0f"
}

FILENAME ~ /changed$/ { changed[$2] = $1 + 0 }

FILENAME ~ /answers$/ && $1 == "place" { place = $2 SUBSEP $3; answered[place] }
FILENAME ~ /answers$/ && $1 != "place" && NF >= 6 { note_task() }

FILENAME ~ /listed$/ {
  job = $3 SUBSEP $4 SUBSEP $2
  note_job(job, $2, $5, $1, $6)
  record[job] = $7
  place_of[job] = $3 SUBSEP $4
  position[job] = FNR
}

END {
  for (job in id_of) {
    # With no scheduler, only the list tells that a job is this user's.
    if (!(job in record) && job ~ /^local/) continue
    if (job in is_unfinished) print_job(job)
    else keep_if_recent(job)
  }
  for (n = 1; n <= kept; n++) print_job(latest[n])
  if (ended > kept) print "older " (ended - kept)
}
