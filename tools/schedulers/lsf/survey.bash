# Questions to LSF about the cluster. ../contract.bash says what each function does.
# LSF takes any project name unless the site's own filter objects, and keeps no list of them.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

scheduler_queues() {
  local queues
  queues=$(run_with_timeout bqueues -l -u "$(id -un)") || return
  {
    run_with_timeout bhosts -gpu -w 2>/dev/null | sed 's/^/gpu /' || true
    run_with_timeout bmgroup -r -w 2>/dev/null | sed 's/^/group /' || true
    printf '%s\n' "$queues" 'QUEUE:'
  } | awk -v old_dialect="$(cached lsf_has_old_dialect && echo yes)" -f "${kit}tools/schedulers/lsf/queues.awk"
}

# The older dialect has no bhosts -gpu, and counts a host's GPUs among its other resources.
lsf_has_old_dialect() { [[ $(run_with_timeout bhosts -gpu 2>/dev/null) != *MODEL* && $(run_with_timeout bhosts -l 2>/dev/null) == *ngpus_excl_p* ]]; }

scheduler_gpu_requests() {
  if cached lsf_has_old_dialect; then echo '-R "rusage[ngpus_excl_p=@GPUS@]"'; else echo "-gpu \"num=@GPUS@${1:+:gmodel=$1}\""; fi
}

# bsub has no trial run, so the two values that are most often wrong are judged here.
scheduler_value_fault() {
  local sections='select|order|rusage|span|same|cu|affinity' paired='^[^][]*(\[[^][]*\][^][]*)*$' rest=$2 name problem=''
  if [[ $1 == time ]] && ! text_query minutes "${2%%/*}" H:M >/dev/null; then
    printf '%s\t' time-request-over-limit "LSF cannot read the time $2" 'Write MINUTES or HOURS:MINUTES, with no seconds.'
  fi
  [[ $1 == resources && ${#2} -lt 1000 ]] || return 0
  if [[ $2 =~ (^|[^a-z_])($sections)(\ *[=:]|\ *\(|\ +\[) ]]; then
    problem="[ must come straight after ${BASH_REMATCH[2]}"
  elif [[ ! $2 =~ $paired ]]; then
    problem='its brackets do not pair up'
  fi
  while [[ -z $problem && $rest =~ ([A-Za-z_]+)\[[^]]*\](.*) ]]; do
    rest=${BASH_REMATCH[2]} name=${BASH_REMATCH[1]}
    [[ $name =~ ^($sections)$ ]] || problem="it has no section called $name"
  done
  [[ -z $problem ]] || printf '%s\t' lsf-resreq-syntax "LSF cannot read -R $2: $problem"
}
