# Lets a job outlive its time limit: it warns the program in time, and then queues the job again.
# A scheduler that can do this has a node/requeue, and perhaps a node/end-time.

helpers='' most_attempts=1

# start_checkpoint_timer SCHEDULER,LIMIT,WARNING,ATTEMPTS: LIMIT and WARNING are in seconds.
start_checkpoint_timer() {
  local scheduler limit warning
  IFS=, read -r scheduler limit warning most_attempts <<<"$1"
  helpers=${BASH_SOURCE[0]%/*/*}/schedulers/$scheduler/node
  warn_in_time "$limit" "$warning" </dev/null &>/dev/null &
}

# warn_in_time LIMIT WARNING: signals the supervisor, which passes the signal on to the program.
warn_in_time() {
  local limit=$1 warning=$2 end pause
  trap 'kill $!; exit' TERM
  trap '' USR1 USR2
  # The scheduler knows better: its clock has already started, and a directive may set the limit.
  end=$("$helpers/end-time")
  if [[ $end =~ ^[0-9]+$ ]]; then pause=$((end - $(date +%s))); else pause=$((limit - SECONDS)); fi
  pause=$((pause - warning))
  sleep $((pause > 1 ? pause : 1)) &
  wait $! && kill -USR1 $$
}

# requeue_job ATTEMPTS_SO_FAR: returns only if the job has not been queued again.
requeue_job() {
  local attempts=${1:-0}
  if ((attempts == 0)); then
    echo 'cuda-kit: the job is not queued again, since its attempts cannot be read from its record'
  elif ((attempts >= most_attempts)); then
    echo "cuda-kit: the job is not queued again, since MAX_ATTEMPTS is $most_attempts [attempts-used-up]"
  else
    # After this line, the verdict line above it no longer counts.
    echo "cuda-kit: the job is to be queued again, after attempt $attempts of $most_attempts"
    trap 'exit 75' HUP INT TERM
    if "$helpers/requeue"; then
      # The scheduler now ends this attempt. Ending first could be taken for the job's end.
      # If this process outlives the wait, the scheduler has not done it after all.
      sleep 120 &
      wait $!
    fi
    echo 'cuda-kit: the scheduler has not queued the job again [requeue-refused]'
  fi
}
