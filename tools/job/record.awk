# Reads a job's record, for the other awk files of this folder.
# A `task` is the N of a key TASK_N_KEY, or "" for the job's own keys.
# tasks[1...] are the array's tasks, in the order in which the record first names them.
# tasks[0] is "".

BEGIN { clear_record() }

function clear_record() {
  split("", last); split("", all); split("", line_of); split("", tasks); split("", is_task)
  split("", last_change_of)
  task_count = record_lines = last_change = 0
  tasks[0] = ""
}

function read_record(path,   line) {
  while ((getline line <path) > 0) take_line(line)
  close(path)
}

function take_line(line,   at, key, task, text) {
  if (!(at = index(line, " = "))) return
  key = substr(line, 1, at - 1)
  text = substr(line, at + 3)
  gsub(/[\001-\037\177]/, " ", text)
  if (match(key, /^TASK_[0-9]+_/)) {
    task = substr(key, length("TASK_") + 1, RLENGTH - length("TASK__"))
    key = substr(key, RLENGTH + 1)
    if (!is_task[task]++) tasks[++task_count] = task
  }
  last[task, key] = text
  all[task, key] = all[task, key] text "\n"
  line_of[task, key] = ++record_lines
  if (key ~ /^(STARTED|ENDED|CANCELLED)$/) {
    last_change = last_change_of[task] = record_lines
  }
}

# These return a key's last value, and all its values with a line break after each.
function task_value(task, key) { return (task, key) in last ? last[task, key] : "" }
function value(key) { return task_value("", key) }
function values(task, key) { return (task, key) in all ? all[task, key] : "" }

# Returns the value, unless it is from before the task's last attempt.
function of_last_attempt(task, key) {
  return line_of[task, key] > line_of[task, "STARTED"] ? task_value(task, key) : ""
}

# Returns the verdict, unless a STARTED, ENDED or CANCELLED line follows it.
function current_verdict(task,   changed) {
  changed = task == "" ? last_change : last_change_of[task]
  return line_of[task, "VERDICT"] > changed + 0 ? task_value(task, "VERDICT") : ""
}

function setting(name,   text, at) {
  text = "\n" values("", "SETTING")
  if (!(at = index(text, "\n" name "="))) return ""
  text = substr(text, at + length(name) + 2)
  return substr(text, 1, index(text, "\n") - 1)
}

# Returns the highest value that the job or any task has for the key, or "". A size is in MB.
function highest(key,   n, item, count, at, amount, most) {
  for (n = 0; n <= task_count; n++) {
    count = split(values(tasks[n], key), item, "\n")
    for (at = 1; at < count; at++) {
      amount = item[at] * (item[at] ~ /G$/ ? 1024 : 1)
      if (most == "" || amount > most) most = amount
    }
  }
  return most
}

# Returns when the job, or the first of its tasks, first started.
function first_start(   n, text, first) {
  for (n = 0; n <= task_count; n++) {
    text = values(tasks[n], "STARTED")
    sub(/\n.*/, "", text)
    if (text == "") continue
    if (first == "" || seconds_since_1970(text) < seconds_since_1970(first)) first = text
  }
  return first
}

# Returns a scheduler's word such as TIMEOUT in brackets, or "" for a word that tells nothing more.
function state_detail(state) {
  if (toupper(state) ~ /^(RUN|PEND|QUEUED|COMPLET|DONE|EXIT|FINISHED|FAILED|$)/) return ""
  return " (" state ")"
}

# Returns the job's verdict with its main fact, as in  failed (TIMEOUT),  or "" if it has none.
function verdict_in_words(   verdict, n, count, status) {
  verdict = current_verdict("")
  if (verdict != "failed") return verdict
  for (n = 1; n <= task_count; n++) count += task_value(tasks[n], "VERDICT") == "failed"
  if (count) return "failed (" count " of " task_count " tasks)"
  if ((status = value("STATUS")) + 0) return "failed (status " status ")"
  return "failed" state_detail(value("STATE"))
}
