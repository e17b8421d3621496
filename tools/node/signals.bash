# Passes the signals that a job script gets on to its program.
#
# A scheduler sends some signals to every process of a job, and some to the job script alone.
# Only the second kind must be passed on. To tell them apart, an idle "witness" process runs
# beside the job: if a signal ends the witness too, then the program has already had that signal.

SIGNALS=(HUP INT QUIT USR1 USR2 ALRM TERM XCPU)

job_process='' witness='' was_told_to_stop='' was_interrupted=''
# The signals that have come so far, each followed by a space.
signals_seen=''

# in_background COMMAND...: Bash would start it with no input, and with INT and QUIT ignored.
in_background() { (trap - INT QUIT && exec "$@") <&0 & }

start_witness() {
  in_background tail --pid=$$ -f /dev/null &>/dev/null
  witness=$!
  disown "$witness"
}

children_of() { grep -lsx "PPid:.$1" /proc/[0-9]*/status | cut -d / -f 3; }

# catches PID SIGNAL: true if the process has a handler for the signal. Or it may block the signal,
# so that one of its threads can wait for it, as Slurm's launcher does.
catches() {
  local mask bit=$(($(kill -l "$2") - 1))
  while read -r _ mask; do
    if ((16#${mask: -8} >> bit & 1)); then return 0; fi
  done < <(grep -sE '^Sig(Cgt|Blk):' "/proc/$1/status")
  return 1
}

# script_of PID: prints the first two words of its command, such as  bash job.sh
script_of() { tr '\0' '\n' 2>/dev/null <"/proc/$1/cmdline" | head -n 2; }

# True for the job script's own shells and for the kit's wrappers, which are not the program.
is_wrapper() {
  local script
  script=$(script_of "$1")
  [[ $script == "$(script_of "$job_process")" || $script == *tools/@(node/*|build-in-job) ]]
}

# has_exit_trap PID: with `trap ... EXIT`, Bash catches every signal that would end it, even one
# that no script has a use for. It then cleans up and ends, and passes nothing on.
has_exit_trap() { [[ $(readlink "/proc/$1/exe") == */bash ]] && catches "$1" VTALRM; }

# handlers_below PID SIGNAL: prints the topmost processes that handle it, such as mpirun or python.
handlers_below() {
  local signal=$2 child
  for child in $(children_of "$1"); do
    if ! catches "$child" "$signal" || is_wrapper "$child"; then
      handlers_below "$child" "$signal"
    elif has_exit_trap "$child"; then
      handlers_below "$child" "$signal" | grep . || echo "$child"
    else
      echo "$child"
    fi
  done
}

# leaves_below PID: prints the processes below it that have no children.
leaves_below() {
  local child
  for child in $(children_of "$1"); do leaves_below "$child" | grep . || echo "$child"; done
}

has_seen_signal() { [[ $signals_seen == *"$1 "* ]]; }

only_script_got_signal() { kill -0 "$witness" 2>/dev/null; }

on_signal() {
  local signal=$1 receivers
  was_interrupted=yes
  signals_seen+="$signal "
  if [[ -n $was_told_to_stop ]]; then return; fi
  # A scheduler signals the processes one after another.
  sleep 0.2
  if only_script_got_signal; then
    # It is a message for the program, which decides how the job ends.
    # A helper such as tee has no handler, and would only be ended by the signal.
    receivers=$(handlers_below "$job_process" "$signal")
    # shellcheck disable=SC2046,SC2086 # It is a list of numbers.
    kill -s "$signal" ${receivers:-$(leaves_below "$job_process")} 2>/dev/null
  elif [[ $signal == @(HUP|INT|TERM) ]]; then
    # The scheduler is ending the job. After this line, an earlier verdict line no longer counts.
    printf '\n%s\n' "cuda-kit: the job was told to stop (SIG$signal)"
    was_told_to_stop=yes
  else
    # The program has had the signal, and the job goes on.
    start_witness
  fi
}

# run_and_pass_on_signals COMMAND...: returns the command's status.
run_and_pass_on_signals() {
  local signal status
  start_witness
  in_background "$@"
  job_process=$!
  for signal in "${SIGNALS[@]}"; do
    # shellcheck disable=SC2064 # The signal's name is to be filled in now.
    trap "on_signal $signal" "$signal"
  done
  # A signal ends the wait, but not the job.
  while :; do
    was_interrupted=''
    wait "$job_process" 2>/dev/null
    status=$?
    if [[ -z $was_interrupted ]]; then break; fi
  done
  kill "$witness" 2>/dev/null
  return "$status"
}
