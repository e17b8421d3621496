# Prints what a record already says of the job and of each task, for outcome.bash:
#
#   NUMBER,VERDICT,STATUS,SCRIPT_EXIT,CANCELLED
#
# NUMBER is `job` for the job itself. SCRIPT_EXIT is the job script's exit status, or `missing` for
# an attempt that has a start and no end. What is not known is empty.

function if_like(text, pattern) { return text ~ pattern ? text : "" }

function script_exit(task,   status) {
  if (task_value(task, "STARTED") == "") return ""
  status = of_last_attempt(task, "EXIT_STATUS")
  return status ~ /^[0-9]+$/ ? status : "missing"
}

{ take_line($0) }

END {
  OFS = ","
  for (n = 0; n <= task_count; n++) {
    print n ? tasks[n] : "job",
      if_like(current_verdict(tasks[n]), "^(passed|failed|skipped|cancelled|unknown)$"),
      if_like(task_value(tasks[n], "STATUS"), "^[0-9]+$"),
      script_exit(tasks[n]),
      task_value(tasks[n], "CANCELLED") == "" ? "" : "yes"
  }
}
