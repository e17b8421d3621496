# Reads a job's log, which may be of any size. Nothing here holds a whole line in memory.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

VERDICT_LINE='^cuda-kit: [^ ]+ exited with status [0-9]+.?$'
# tools/node/supervise prints these two. After either, an earlier verdict line no longer counts.
NEW_ATTEMPT_LINE='^cuda-kit: a new attempt starts here'
STOP_LINE='^cuda-kit: the job (was told to stop|is to be queued again)'
# With no supervisor, only the scheduler marks the end of an attempt.
REQUEUE_LINE='\*\*\* JOB .* CANCELLED AT .* DUE TO (JOB REQUEUE|PREEMPTION|NODE FAILURE)'

line_starts() { cut -b 1-4000; }

has_report() { has_trait report-in-log && [[ -n $(scheduler_log_parts "$1") ]]; }

# job_output LOG: prints what the job wrote, without the scheduler's report.
job_output() {
  local log=$1 first report_start report_end
  if has_trait report-in-log &&
    read -r _ first report_start _ report_end < <(scheduler_log_parts "$log"); then
    head -n $((report_start - 1)) <"$log" | tail -n "+$first"
    tail -n "+$((report_end + 1))" <"$log"
  else
    cat <"$log"
  fi
}

# job_report LOG: prints the scheduler's account of how the job ended, if the log has one.
job_report() {
  local log=$1 first last
  if has_trait report-in-log && read -r _ _ _ first last < <(scheduler_log_parts "$log"); then
    head -n "$last" <"$log" | tail -n "+$first"
  fi
}

# last_attempt_start LOG: prints the line of job_output at which the job's last attempt starts.
last_attempt_start() {
  local log=$1
  job_output "$log" | line_starts |
    { grep -anE -e "$VERDICT_LINE" -e "$NEW_ATTEMPT_LINE" -e "$REQUEUE_LINE" || true; } |
    awk -F : 'BEGIN { start = 1 }
      /a new attempt/ { start = $1 + 1; requeued = 0; next }
      /CANCELLED AT/ { requeued = $1; next }
      requeued { start = requeued + 1 }
      END { print start }'
}

# Prints the last line of standard input that starts or ends an attempt.
last_marker_line() {
  line_starts | grep -aE -e "$VERDICT_LINE" -e "$NEW_ATTEMPT_LINE" -e "$STOP_LINE" |
    tail -n 1 || true
}

# state_in_log LOG: once the scheduler has forgotten a job, its last words may still be in the log.
state_in_log() {
  case $(tail -c 65536 <"$1" | grep -aE '\*\*\* JOB .* CANCELLED AT ' | tail -n 1) in
    *'DUE TO TIME LIMIT'*) echo TIMEOUT ;;
    *'DUE TO'* | '') ;;
    *) echo CANCELLED ;;
  esac
}

has_any_verdict_line() { grep -qsaE "$VERDICT_LINE" -- "${@:1:500}"; }

# log_status LOG: prints the job's exit status, or nothing if the log does not say.
# That is the status in the last attempt's last verdict line, unless the job was stopped after
# that line, or the scheduler's report knows of a failure.
log_status() {
  local log=$1 line own='' reported=-
  # Most logs end with that line, and then a long one need not be read.
  line=$(tail -c 4000 <"$log" | tr -d '\0')
  line=${line##*$'\n'}
  if [[ ! $line =~ $VERDICT_LINE ]]; then line=$(job_output "$log" | last_marker_line); fi
  if [[ $line =~ exited\ with\ status\ ([0-9]+) ]]; then own=${BASH_REMATCH[1]}; fi
  if has_trait report-in-log; then
    read -r reported _ < <(scheduler_log_parts "$log") || reported=-
  fi
  if [[ $reported != - && ${own:-0} == 0 ]]; then echo "$reported"; else echo "$own"; fi
}

# ends_with_verdict LOG LINES: true if the last lines of the output have a verdict that counts.
ends_with_verdict() {
  local log=$1 lines=$2
  tail -c 65536 "$log" >"$scratch/log-end"
  [[ $(job_output "$scratch/log-end" | tail -n "$lines" | last_marker_line) =~ $VERDICT_LINE ]]
}

end_of_output() {
  local log=$1
  if has_trait report-in-log; then job_output "$log" | tail -c 65536; else tail -c 65536 <"$log"; fi
}

# last_output_line LOG: prints the last line that the job's program wrote, if there is one.
last_output_line() {
  local log=$1
  if [[ ! -f $log ]]; then return; fi
  end_of_output "$log" | tr '\r\0' '\n ' | awk -f "${kit}tools/job/last-line.awk"
}
