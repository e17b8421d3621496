#!/usr/bin/env bats
# The verdict of a log that holds several attempts, or a verdict line from a nested run.
# shellcheck disable=SC2329

load ../helpers/kit

@test "only the last attempt's own end gives the status" {
  # Prints  STATUS@FIRST_LINE  for a log of these lines.
  judged() {
    local word
    use_scheduler slurm
    for word in $1; do
      case $word in
        [0-9]) echo "cuda-kit: a exited with status $word" ;;
        again) echo 'cuda-kit: a new attempt starts here; the output above is from an earlier one' ;;
        stop) echo 'cuda-kit: the job was told to stop (SIGTERM)' ;;
        requeue) echo 'error: *** JOB 7 ON n1 CANCELLED AT 2025-01-01T00:00:00 DUE TO JOB REQUEUE ***' ;;
        *) echo "$word" ;;
      esac
    done >"$scratch/log"
    echo "$(log_status "$scratch/log")@$(last_attempt_start "$scratch/log")"
  }
  check_table judged <<'TABLE'
text 0|=0@1
0 text stop|=@1
0 again text|=@3
3 again text 0|=0@3
text requeue stop again text 3|=3@5
text requeue text 0|=0@3
text requeue|=@1
TABLE
}
