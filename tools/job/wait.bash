# Waits for the job that was submitted, and asks the scheduler as seldom as it can.
# Times are in tenths of a second. They are counted by the sleeps, and not read from a clock.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

SECOND=10
MINUTE=$((SECONDS_PER_MINUTE * SECOND))
SILENT_MINUTES=10

# now          the time waited so far
# next_poll    when to ask the scheduler next, and
# pause        how long before that it was last asked
# last_answer  when the scheduler last answered
# last_phase   the job's phase at the poll before this one
# shown        the phase, state and reason that were last shown
# reason       the reason to wait that was last looked into
# logs         how the logs looked at the last look
declare -A watch=()

# wait_for_job FUNCTION [follow]: calls  FUNCTION REASON  for each reason that the job waits for.
# With follow, it shows the job's output as that comes.
wait_for_job() {
  local on_new_reason=$1 follow=${2-} tenths until_poll
  watch=([now]=0 [next_poll]=$SECOND [pause]=$SECOND [last_answer]=0)
  watch+=([last_phase]='' [shown]='' [reason]='' [logs]='')
  job[progress]=none
  if [[ -n $follow ]] && has_trait late-log; then follow=peek; fi
  while :; do
    look_at_logs "$follow"
    if ((${watch[now]} >= ${watch[next_poll]})); then
      poll_job
      if can_stop_waiting; then break; fi
      report_state "$on_new_reason"
      if [[ $follow == peek && ${job[phase]} == running ]]; then peek_at_output; fi
      plan_next_poll
    fi
    # Look often at first, so that a short job ends promptly.
    if ((${watch[now]} < 2 * SECOND)); then tenths=2; else tenths=$((SECOND / 2)); fi
    until_poll=$((${watch[next_poll]} - ${watch[now]}))
    sleep_for $((tenths < until_poll ? tenths : until_poll))
  done
  wait_for_logs
}

# sleep_for TENTHS: less than a second.
sleep_for() {
  sleep "0.$1"
  watch[now]=$((${watch[now]} + $1))
}

# Looking at the logs costs the scheduler nothing. It tells when to ask out of turn: as the job
# starts, and as it ends.
look_at_logs() {
  local follow=$1 logs before=${job[progress]}
  logs=$(describe_job_logs)
  if [[ $logs == "${watch[logs]}" ]]; then return; fi
  watch[logs]=$logs
  if [[ $follow == follow ]]; then show_new_output "$logs"; fi
  # A user's own script prints no verdict line.
  if is_own_script; then return; fi
  update_progress
  if [[ ${job[progress]} != "$before" ]]; then
    watch[next_poll]=${watch[now]}
    if [[ ${job[progress]} == complete ]]; then watch[pause]=1; fi
  fi
}

poll_job() {
  poll_tasks "${job[id]}"
  if [[ ${job[phase]} != unreachable ]]; then
    watch[last_answer]=${watch[now]}
    record_tasks_once
    update_job_logs
  fi
}

can_stop_waiting() {
  if job_has_ended; then return 0; fi
  # A site's clean-up after a job can take minutes, so a verdict in the log is enough. But wait for
  # a second such answer, which gives the news of a kill the time to reach the log.
  if [[ ${job[phase]} == @(ending|unreachable) && ${watch[last_phase]} == "${job[phase]}" ]]; then
    if ! is_own_script && verdicts_are_last; then return 0; fi
  fi
  if ((${watch[now]} - ${watch[last_answer]} > SILENT_MINUTES * MINUTE)); then
    die "the scheduler has not answered for $SILENT_MINUTES minutes; job ${job[id]} may still run" \
      "Look again later:  $(suggest_for_job status "${job[id]}")"
  fi
  return 1
}

# A job whose output is coming in has plainly started. Saying so would only cut into that output.
output_shows_start() {
  # A suspended job has the phase `running` too, so ask for the scheduler's own word.
  has_shown_output && [[ ${job[state]^^} == RUN* && ${watch[last_phase]} == ?(pending) ]]
}

# report_state FUNCTION: see wait_for_job.
report_state() {
  local on_new_reason=$1 current="${job[phase]} ${job[state]} ${job[reason]}"
  local reason=${job[reason]%|*}
  if [[ $current != "${watch[shown]}" ]] && ! output_shows_start; then
    end_output_line
    say "$(state_line)"
  fi
  # A scheduler's first reason is often a rough one, which its next pass corrects.
  if [[ ${job[phase]} == pending && -n ${watch[shown]} && $reason != "${watch[reason]}" ]]; then
    watch[reason]=$reason
    "$on_new_reason" "$reason"
  fi
  watch[shown]=$current
  watch[last_phase]=${job[phase]}
}

# A waiting job's reason may end in |TIME, which is when the job is expected to start.
state_line() {
  local reason=${job[reason]%|*} meaning line
  line="job ${job[id]}: ${job[state]:-the scheduler does not answer; still waiting}"
  line+=${reason:+ ($reason)}
  if [[ ${job[phase]} == pending ]]; then
    meaning=$(scheduler_says "waits-for-${reason//[^A-Za-z]/}")
    line+=${meaning:+: $meaning}
    if [[ ${job[reason]} == *'|'* ]]; then
      line+="; expected to start at ${job[reason]##*|}"
    else
      line+='; the scheduler gives no start time'
    fi
  fi
  printf '%s\n' "$line"
}

plan_next_poll() {
  local pause=$((${watch[pause]} * 3)) longest
  # No line in its log tells when a user's own script ends, so these pauses grow more slowly.
  if is_own_script; then pause=$((SECOND + ${watch[now]} / 5)); fi
  longest=$(scheduler_says longest-pause)
  longest=$((${longest:-$SECONDS_PER_MINUTE} * SECOND))
  if ((pause > longest)); then pause=$longest; fi
  # Even where a site has a rule, the first few questions find a short job's end or a late refusal.
  if [[ -n ${setting[POLL_MINUTES]} ]] && ((pause > 9 * SECOND)); then
    pause=$((setting[POLL_MINUTES] * MINUTE))
  fi
  watch[pause]=$pause
  watch[next_poll]=$((${watch[now]} + pause))
}

# A log can arrive late: LSF writes it after the job, and shared file systems cache.
wait_for_logs() {
  local limit logs previous=unseen
  watch[now]=0
  while :; do
    logs=$(describe_job_logs)
    if is_own_script; then
      # Its logs are whole once they have stopped growing.
      if ! job_has_logs || [[ -n $logs && $logs == "$previous" ]]; then return; fi
    elif [[ $logs != "$previous" ]]; then
      update_progress
      if [[ ${job[progress]} == complete ]]; then return; fi
    fi
    # A job that was killed never prints its verdict line, so only a good job gets a long wait.
    if [[ ${job[phase]} == succeeded ]] && ! is_own_script; then
      limit=$MINUTE
    elif [[ ${job[progress]} == none ]]; then
      limit=$((10 * SECOND))
    else
      limit=$((3 * SECOND))
    fi
    if ((${watch[now]} >= limit)); then return; fi
    previous=$logs
    sleep_for 2
  done
}
