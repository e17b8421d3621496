# Reads qstat -f, and answers one `question` about its jobs, in the rows of the scheduler_ function of that name:
# tasks, report, usage; names, for scheduler_waiting_jobs; own, for scheduler_own_jobs;
# logs, as  WENT_WELL TASK LOG ERROR_LOG;  and request, as directives.
# $never stands in for the comment of a job that waits.

function field(name) { return (job, name) in value ? value[job, name] : "" }

# The state's letter tells only that a job is over. One that was deleted has the substate 91.
function judge(   letter, status) {
  letter = field("job_state"); status = field("Exit_status")
  state = letter in word ? word[letter] : letter
  if (letter ~ /^[QHWT]$/) return "pending"
  # Another server has taken it, and this one learns only that it is over.
  if (letter == "M") return field("substate") == 92 ? "gone" : "ending"
  # Of a task that it no longer has, it repeats the array's status.
  if (field("comment") == "Subjob finished") { state = ""; return "gone" }
  if (letter !~ /^[FX]$/) return letter == "E" ? "ending" : "running"
  if (status == "0" && field("substate") != 91) return "succeeded"
  state = field("substate") == 91 ? "Terminated" : "Failed"
  return "failed"
}

# Of a job that wants nodes to itself, PBS says Can Never Run while they are merely offline.
function correct_comment() {
  if (ENVIRON["never"] != "") value[job, "comment"] = ENVIRON["never"]
  else if (field("Resource_List.place") ~ /excl/) sub(/^Can Never Run/, "Not Running", value[job, "comment"])
}

# A task that has not started leaves the reason, and a hold, to its array.
function print_task(   reason, start) {
  if (phase == "pending") {
    reason = field("comment") != "" ? field("comment") : value[array, "comment"]
    if (reason ~ /^Job Array Began/) reason = ""
    if (reason == "" && field("Hold_Types") ~ /[uos]/) reason = "Hold_Types = " field("Hold_Types")
    gsub(/\|/, "/", reason)
    if ((start = field("estimated.start_time")) != "") reason = reason "|" start
  }
  print task, phase, state, reason
}

# In a list of variables, a comma that belongs to a value has a backslash before it.
function submit_folder(   list) {
  list = "," field("Variable_List")
  if (!match(list, /,PBS_O_WORKDIR=([^,\\]|\\.)*/)) return "-"
  list = substr(list, RSTART + length(",PBS_O_WORKDIR="), RLENGTH - length(",PBS_O_WORKDIR="))
  gsub(/\\/, "", list)
  return list
}

function print_own() {
  if (state == "") state = "-"
  print task "\t" phase "\t" state "\t" field("Job_Name") "\t-\t" submit_folder()
}

function print_report(   names, at) {
  if (phase == "gone" || phase == "succeeded" && array != "" && job_count > 2) return
  split("job_state Exit_status comment Hold_Types depend", names, " ")
  for (at = 1; at in names; at++)
    if (field(names[at]) !~ /^n?$/ && !reported[names[at], field(names[at])]++) print names[at] " = " field(names[at])
  if (field("Stageout_status") == "0") print "Stageout_status = 0"
}

# A path that ends in / is a folder. A stream that is kept (-k o) stays where the job started, unless it is written directly (-k d).
function path_of(stream, letter, ending,   path) {
  path = field(stream "_Path")
  sub(/^[^\/]*:/, "", path)
  if (field("Keep_Files") ~ letter && field("Keep_Files") !~ /d/) path = ENVIRON["HOME"] "/" field("Job_Name") "." letter dotted
  gsub(/\^array_index\^/, substr(task, index(task, "_") + 1), path)
  return path ~ /\/$/ ? path id[job] ending : path
}

function print_logs(   output, errors) {
  if (phase == "pending" || phase == "failed" && field("Exit_status") == "") return
  dotted = task
  sub(/_/, ".", dotted)
  output = path_of("Output", "o", ".OU"); errors = path_of("Error", "e", ".ER")
  if (field("Join_Path") == "oe") errors = output; else if (field("Join_Path") == "eo") output = errors
  print (phase == "succeeded") "\t" task "\t" output "\t" errors
}

function most(name, amount) { if (amount > found[name] + 0) found[name] = amount }
function figure(name) { return found[name] ? int(found[name] + 0.999) : "-" }
function seconds_in(text,   part) { split(text, part, ":"); return (part[1] * 60 + part[2]) * 60 + part[3] }

# PBS adds up the nodes' memory.
function megabytes_a_node(text) {
  return text * 1024 ^ (match(tolower(text), /[kmgt]/) ? index("kmgt", tolower(substr(text, RSTART, 1))) - 2 : -2) / \
    (field("Resource_List.nodect") + 0 ? field("Resource_List.nodect") : 1)
}

function note_usage() {
  if (field("resources_used.walltime") != "") has_run = 1
  most("seconds", seconds_in(field("resources_used.walltime"))); most("minutes", seconds_in(field("Resource_List.walltime")) / 60)
  most("used", megabytes_a_node(field("resources_used.mem"))); most("asked", megabytes_a_node(field("Resource_List.mem")))
}

BEGIN {
  for (i = split("Q Queued H Held W Waiting T Transit M Moved R Running B Begun S Suspended U Suspended E Exiting F Finished X Finished", pair, " "); i; i -= 2)
    word[pair[i - 1]] = pair[i]
}

/^Job Id: / { id[++job_count] = $3; name = ""; if ($3 ~ /\[\]/) array = job_count; next }
/^    [^ ]+ = / { name = $1; value[job_count, name] = substr($0, length(name) + 8); next }
# A long value goes on after a tab.
/^\t/ { value[job_count, name] = value[job_count, name] substr($0, 2) }

END {
  for (job = 1; job <= job_count; job++) {
    task = id[job]
    sub(/(\[\])?(\..*)?$/, "", task); sub(/\[/, "_", task); sub(/\]/, "", task)
    phase = judge()
    if (phase == "pending") correct_comment()
    if (question == "request") { if (job == 1) print "#PBS -q " field("queue") " -l select=" field("Resource_List.select") }
    else if (question == "names") print task "\t" field("Job_Name")
    else if (question == "report") print_report()
    else if (job == array && job_count > 1) continue
    else if (question == "tasks") print_task()
    else if (question == "own") print_own()
    else if (question == "usage") note_usage()
    else print_logs()
  }
  if (has_run) print found["seconds"] + 0, figure("minutes"), figure("used"), figure("asked")
}
