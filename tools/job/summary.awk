# Prints a record for a person to read. `part` says how much:
#   usage     the lines that end a run
#   verdict   the verdict in a few words
#   whole     what status ID shows below its first line

# row LABEL TEXT: each line of the text gets a row. An empty text gets none.
function row(label, text,   line, count, n) {
  count = split(text, line, "\n")
  for (n = 1; n <= count; n++) {
    if (line[n] != "") printf "  %-11s %s\n", n == 1 ? label : "", line[n]
  }
}

# Returns the different values that the job and its tasks have for the key.
function distinct(key,   n, item, at, count, seen, text) {
  for (n = 0; n <= task_count; n++) {
    count = split(values(tasks[n], key), item, "\n")
    for (at = 1; at < count; at++) {
      if (!seen[item[at]]++) text = text (text == "" ? "" : ", ") item[at]
    }
  }
  return text
}

function last_end(   n, text, latest) {
  for (n = 0; n <= task_count; n++) {
    text = of_last_attempt(tasks[n], "ENDED")
    if (seconds_since_1970(text) > seconds_since_1970(latest)) latest = text
  }
  return readable_time(latest)
}

function attempts(   list) { return split(values("", "STARTED"), list, "\n") - 1 }

# Returns what the time and the memory are of, unless that is the whole job.
function measured_part() {
  return task_count ? "the largest task" : attempts() > 1 ? "the largest attempt" : ""
}

function readable_time(text) {
  return text == "" ? "" : substr(text, 1, 10) " " substr(text, 12, 8) " " substr(text, 20)
}

function commit() {
  if (value("COMMIT") == "") return ""
  return value("COMMIT") (value("UNCOMMITTED") == "yes" ? ", with uncommitted changes" : "")
}

function print_what_ran() {
  row("command", value("COMMAND"))
  row("rerun of", value("RERUN_OF"))
  row("folder", value("FOLDER"))
  row("site", value("SITE") (value("CLUSTER") == "" ? "" : ", on " value("CLUSTER")))
  row("settings", values("", "SETTING"))
  row("compiled", values("", "COMPILE"))
  row("binary", values("", "BINARY"))
  row("programs", values("", "COMMAND_PATH"))
  row("environment", value("PYTHON_ENVIRONMENT"))
  row("input", value("INPUT"))
  row("commit", commit())
  row("modules", value("MODULES"))
  row("changed", distinct("CHANGED_FILE"))
  row("submitted", readable_time(value("SUBMITTED")))
  row("started", readable_time(first_start()))
  if (!unfinished) row("ended", last_end())
  if (attempts() > 1) row("attempts", attempts())
  row("node", distinct("NODE"))
  row("GPU", distinct("GPU"))
}

function print_usage_rows(   largest) {
  largest = measured_part() == "" ? "" : " (" measured_part() ")"
  if (time_used() != "") row("time", time_used() largest)
  if (memory_used("") != "") row("memory", memory_used("") largest)
  row("CPU use", cores_used())
  row("GPU use", gpus_used() "\n" idle_gpus())
  if (cores_used() gpus_used() != "") row("", sampled_nodes())
}

function joined(first, second) { return first (first != "" && second != "" ? "; " : "") second }

function say(text) { if (text != "") print "cuda-kit: " text }

function print_usage_lines(   text) {
  text = memory_used(" of memory")
  if (text == "" && time_used() != "") {
    text = value("MEMORY_ASKED")
    text = "its memory was not measured" (text == "" ? "" : " (" text " asked for)")
  }
  text = joined(time_used(), text)
  if (text != "") say(measured_part() (measured_part() == "" ? "" : " of ") "job " id " used " text)
  text = joined(cores_used(), gpus_used())
  if (text != "") say(joined(text, sampled_nodes()))
  say(idle_gpus())
}

{ take_line($0) }

END {
  if (part == "usage") print_usage_lines()
  if (part == "verdict") print verdict_in_words()
  if (part == "whole") { print_what_ran(); print_usage_rows() }
}
