# Reads a job's log, which may be of any size: nothing here holds a whole line.

VERDICT='^cuda-kit: [^ ]+ exited with status [0-9]+.?$'

# job_output LOG: prints what the job's last run wrote, without the scheduler's report.
job_output() {
  local first start end
  read -r _ first start _ end < <(scheduler_log_parts "$1") || { cat <"$1" && return 0; }
  head -n $((start - 1)) <"$1" | tail -n "+$first"
  tail -n "+$((end + 1))" <"$1"
}

# job_report LOG: prints the scheduler's account of how that run ended, without the script that it quotes.
job_report() {
  local ending end
  if read -r _ _ _ ending end < <(scheduler_log_parts "$1"); then head -n "$end" <"$1" | tail -n "+$ending"; fi
}

line_starts() { cut -b 1-4000; }

# The one verdict reader. log_status LOG: prints the job's exit status; nothing if the log does not say.
# It is that of the last verdict line, unless the scheduler's report knows of a failure that the line does not.
log_status() {
  local own reported=-
  own=$(job_output "$1" | line_starts | grep -aE "$VERDICT" | tail -n 1 | tr -d '\r') || true
  own=${own##* }
  read -r reported _ < <(scheduler_log_parts "$1") || true
  if [[ $reported == [1-9]* && ${own:-0} == 0 || -z $own && $reported == 0 ]]; then echo "$reported"; else echo "$own"; fi
}

# ends_with_verdict LOG LINES: true if a verdict line stands among the output's last few.
ends_with_verdict() {
  tail -c 65536 "$1" >"$scratch/log-end"
  grep -qaE "$VERDICT" < <(job_output "$scratch/log-end" | tail -n "$2")
}
