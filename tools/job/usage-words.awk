# Puts what a job used into words, each figure beside what was asked for. Of an array, the times and
# sizes are those of the largest task. Each function returns "" if its figure is not known.

# A kernel may still have run between two samples.
BEGIN { SAT_IDLE = " sat idle: in every sample, no kernel was running" }

function as_size(megabytes) {
  if (megabytes % 1024 == 0 && megabytes > 0) return megabytes / 1024 "G"
  return megabytes >= 10240 ? sprintf("%.1fG", int(megabytes / 102.4) / 10) : megabytes "M"
}

function counted(count, noun) { return count " " noun (count == 1 ? "" : "s") }

# Returns the mean of a key's figures over all tasks and attempts, or "".
function mean(key,   n, figure, at, sum, count) {
  for (n = 0; n <= task_count; n++) {
    for (at = split(values(tasks[n], key), figure, /[ \n]/); at > 0; at--) {
      if (figure[at] != "") { sum += figure[at]; count++ }
    }
  }
  return count ? sum / count : ""
}

function time_used(   seconds, asked) {
  if ((seconds = highest("SECONDS_USED")) == "") return ""
  asked = value("MINUTES_ASKED")
  return duration_in_words(seconds) (asked == "" ? "" : " of the " asked " min asked for")
}

# Memory is sampled, so the figure is a lower bound.
function memory_used(noun,   megabytes, asked) {
  if (!(megabytes = highest("MEMORY_USED"))) return ""
  asked = value("MEMORY_ASKED")
  return "at least " as_size(megabytes) noun (asked == "" ? "" : ", of the " asked " asked for")
}

function cores_used(   cores, asked) {
  if ((cores = mean("CORES_USED")) == "") return ""
  asked = value("CORES_ASKED")
  cores = cores < 0.1 ? "less than 0.1" : sprintf("%.1f", cores)
  return cores " cores busy on average" (asked == "" ? "" : ", of the " asked " asked for")
}

function gpus_used(   percent, text, megabytes) {
  if ((percent = mean("GPU_BUSY_PERCENT")) != "") {
    text = "busy " (percent > 0 && percent < 1 ? "less than 1" : sprintf("%.0f", percent))
    text = text "% of the time"
  }
  if ((megabytes = highest("GPU_MEMORY_USED")) != "") {
    text = text (text == "" ? "" : ", with ") (megabytes ? "up to " as_size(megabytes) : "none")
    text = text " of " as_size(highest("GPU_MEMORY_TOTAL")) " of GPU memory in use"
  }
  return text == "" ? "" : counted(value("GPUS_ASKED"), "GPU") " asked for: " text
}

function idle_gpus(   n, count, idle, sampled, list) {
  for (n = 1; n <= task_count; n++) count += of_last_attempt(tasks[n], "IDLE_GPUS") != ""
  if (count) return "in " count " of " counted(task_count, "task") ", a GPU" SAT_IDLE
  if ((idle = of_last_attempt("", "IDLE_GPUS")) == "") return ""
  count = split(idle, list, " ")
  sampled = split(of_last_attempt("", "GPU_BUSY_PERCENT"), list, " ")
  return (sampled == 1 ? "the GPU" : count " of the " sampled " GPUs") SAT_IDLE
}

function sampled_nodes() {
  return setting("NODES") == "" ? "" : "the cores and the GPUs were sampled on the first node only"
}
