# Running other programs, and asking a cluster that may be slow or away.

have() { command -v "$1" >/dev/null; }

# run_code TEXT: runs a setting that is marked as code, as make's recipes would.
run_code() { bash -c "$1"; }

patience=20 deadline=999999999

# limit_questions EACH [ALL]: the seconds that one question may take, and all of them from now on.
limit_questions() { patience=$1 deadline=$((SECONDS + ${2:-999999999})); }

time_is_left() { ((SECONDS < deadline)); }

# ask [-t SECONDS] COMMAND...: the limit also ends what a site's wrapper has started, and waiting in
# the background lets Ctrl-C through. With no answer in time, the status is 124.
ask() {
  local seconds=$patience status=0
  if [[ $1 == -t ]]; then seconds=$2 && shift 2; fi
  time_is_left || return 124
  timeout --kill-after=0.5 "$((SECONDS + seconds > deadline ? deadline - SECONDS : seconds))" "$@" </dev/null &
  wait $! || status=$?
  return $((status == 137 ? 124 : status))
}

# once COMMAND...: runs it the first time, and from then on repeats its output and its status.
once() {
  local words=$* status=0 text
  words=${words:0:200}
  local answer=$scratch/once.${words//[^A-Za-z0-9]/_} new=$scratch/once.$BASHPID.$1
  if [[ ! -s $answer.status ]]; then
    "$@" >"$new" || status=$?
    mv "$new" "$answer" && echo "$status" >>"$answer.status"
  fi
  IFS= read -rd '' text <"$answer" || printf %s "$text"
  read -r status <"$answer.status" && return "$status"
}
