# Prints what a record already says of each task, for outcome.bash:
#
#   NUMBER VERDICT STATUS ENDING
#
# NUMBER is `job` for the job itself. ENDING is the job script's exit status, or `open` for an
# attempt that has a start and no end. A - stands for what is not known.

function ending_of(task,   status) {
  if (!line_of[task, "STARTED"]) return "-"
  status = of_last_attempt(task, "EXIT_STATUS")
  return status ~ /^[0-9]+$/ ? status : "open"
}

{ take_line($0) }

END {
  for (n = 0; n <= task_count; n++) {
    verdict = current_verdict(tasks[n])
    if (verdict !~ /^(passed|failed|skipped|cancelled|unknown)$/) verdict = "-"
    status = task_value(tasks[n], "STATUS")
    print n ? tasks[n] : "job", verdict, status ~ /^[0-9]+$/ ? status : "-", ending_of(tasks[n])
  }
}
