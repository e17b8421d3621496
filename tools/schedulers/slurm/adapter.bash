# Submits jobs and opens sessions under Slurm. ../contract.bash says what each function does.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# slurm_ask COMMAND ARGUMENT...: asks the cluster that the job goes to, which need not be this one.
slurm_ask() { run_with_timeout "$1" ${slurm_cluster:+"--clusters=$slurm_cluster"} "${@:2}"; }

slurm_own_config() { run_with_timeout -t 5 scontrol show config 2>&1; }

slurm_config() {
  if [[ -n $slurm_cluster ]]; then
    cached slurm_ask scontrol show config 2>/dev/null
  else
    cached slurm_own_config
  fi
}

# slurm_option LINES 'LONG|NAMES' LETTER: prints the last value that these lines of options give it.
slurm_option() {
  local lines=$1 names=$2 letter=$3 line words='' newline=$'\n'
  local last_value=".*$newline(--($names)[=$newline]|-$letter$newline?)([^$newline]+)"
  while IFS= read -r line; do
    if [[ $line == *-@($names|$letter)* ]]; then
      words+=$newline$(text_query words "$line" anywhere) || true
    fi
  done <<<"$lines"
  if [[ $words =~ $last_value ]]; then echo "${BASH_REMATCH[3]}"; fi
}

# True for a distribution's Slurm that was never set up, as on a laptop after make deps.
slurm_is_unconfigured() {
  [[ -z ${SLURM_CONF-}${SLURM_CONF_SERVER-} && -d /etc/slurm ]] || return 1
  [[ ! -e /etc/slurm/slurm.conf && ! -d /run/slurm/conf && $(command -v sbatch) -ef /usr/bin/sbatch ]]
}

scheduler_is_here() {
  if ! have sbatch || [[ ${SLURM_CONF-} == /dev/null ]]; then return 1; fi
  if ! slurm_is_unconfigured; then return 0; fi
  # It would look for a controller in DNS, which can only succeed where there is a search domain.
  grep -qsE '^(search|domain) +[^. ]' /etc/resolv.conf
}

scheduler_cluster_name() {
  local reply name_line=$'\nClusterName *= *([^\n]*)'
  reply=$(cached slurm_own_config) || [[ $reply != *'configuration source'* ]] || return 1
  if [[ $'\n'$reply =~ $name_line ]]; then echo "${BASH_REMATCH[1]}"; fi
}

scheduler_own_fault() {
  local reply=${1-$(cached slurm_own_config)}
  local signs="Unable to process configuration|Can't find plugin|cannot find .* plugin"
  signs+='|Failed to load plugin|Munge encode failed'
  [[ $reply =~ $signs ]] || return 1
  grep -E 'error|fatal' <<<"$reply" | grep -v 'If munged is up'
}

scheduler_is_one_machine() {
  [[ $(slurm_config) =~ SlurmctldHost[^\ ]*\ *=\ *(localhost|[^\ ]*\((127\.|localhost)) ]]
}

scheduler_prepare() {
  # These would hide jobs and queues, whatever the options say.
  unset "${!SQUEUE_@}" "${!SCANCEL_@}" "${!SINFO_@}"
  slurm_beaten=''
  if [[ -n ${!SBATCH_*}${SLURM_CLUSTERS-}${SLURM_HINT-} ]]; then slurm_unset_beaten; fi
  slurm_cluster=${SBATCH_CLUSTERS-}
  if [[ -z $slurm_cluster && -n ${setting[DIRECTIVE]-} ]]; then
    slurm_cluster=$(slurm_option "${setting[DIRECTIVE]}" 'clusters|cluster' M)
  fi
  # Of several, only the submission tells which it will be.
  [[ $slurm_cluster != @(all|*,*) ]] || slurm_cluster=''
}

slurm_runs_own_command() {
  if [[ -n ${option[CMD]-} ]]; then return 0; fi
  [[ -z ${option[SOURCE]-}${option[EXECUTABLE]-}${option[SCRIPT]-} ]] && ((${#last_words[@]} > 0))
}

slurm_gpu_count_is_typed() {
  if is_typed GPUS; then return 0; fi
  is_typed NODES && [[ ${setting[GPU_REQUEST]} == *TOTAL* ]]
}

# sbatch lets a variable beat a directive, so one that would beat a typed setting has to go.
slurm_unset_beaten() {
  local key name rivals typed
  typed=$(typed_value DIRECTIVE)
  for key in "${!setting[@]}"; do if is_typed "$key"; then typed+=" $key"; fi; done
  if slurm_runs_own_command; then typed+=' CMD'; fi
  if slurm_gpu_count_is_typed; then typed+=" ${setting[GPU_REQUEST]}"; fi
  # Only the options' names count, so --qos=short and -qshort are cut.
  typed=$(sed -E 's/=/ /g; s/(^| )(-[A-Za-z])/ \2 /g' <<<"$typed")
  while read -r name _ rivals; do
    [[ $name != '#'* && -n ${!name+set} && " $typed " =~ \ (${rivals// /|})\  ]] || continue
    unset "$name"
    slurm_beaten+="-u $name "
  done <"${kit}tools/schedulers/slurm/variables"
}

scheduler_environment_options() {
  local name reach first
  while read -r name reach first _; do
    if [[ $name == '#'* || $reach != all ]]; then continue; fi
    if [[ -n ${!name-} ]]; then printf '%s\n' "$first=${!name}"; fi
  done <"${kit}tools/schedulers/slurm/variables"
}

scheduler_check() {
  if [[ $log_dir == *\\* ]]; then
    setting_error LOG_DIR 'has a backslash, and Slurm would lose the log'
  fi
  if ((setting[NODES] == 1)); then return; fi
  if [[ $(slurm_option "${setting[GPU_REQUEST]}" gpus G) == ?(*:)@([0-9]|@GPUS@)* ]]; then
    setting_error NODES "cannot be asked for at site ${setting[SITE]}" \
      "The site's GPU_REQUEST (${origin[GPU_REQUEST]}) counts the GPUs of the whole job." \
      'To use several nodes, write @TOTAL_GPUS@ as the count in that setting.'
  fi
}

# By default a requeued job starts its log afresh.
scheduler_update_template() {
  local text
  IFS= read -rd '' text || true
  if [[ $text == *--open-mode* ]]; then
    printf %s "$text"
  else
    sed '/^#SBATCH.*@LOG@/a #SBATCH --open-mode=append' <<<"$text"
  fi
}

scheduler_log_pattern() {
  local task=%j array=${setting[ARRAY]}${SBATCH_ARRAY_INX-}
  if [[ $3 == *-a* ]]; then
    array+=$(slurm_option "$(sed -n 's/^#SBATCH //p' <<<"$3")" 'array|arra|arr' a)
  fi
  if [[ -n $array ]]; then task=%A_%a; fi
  printf '%s\n' "${1//%/%%}/$2.$task.out"
}

scheduler_escape() { printf '%s\n' "$2" | sed 's/[\\"]/\\&/g'; }

scheduler_hand_on_cores() {
  echo "export SRUN_CPUS_PER_TASK=$1 # In Slurm 22.05 and 23.02, srun does not inherit that count."
}

scheduler_submit_command() { echo "${slurm_beaten:+env $slurm_beaten}sbatch $1"; }

slurm_name_variables() {
  if [[ -n ${!SBATCH_*} ]]; then
    echo "These variables in your environment override the script's directives:" "${!SBATCH_@}"
  fi
}

scheduler_submit() {
  local options
  if [[ -n ${SBATCH_OUTPUT-} ]]; then
    warn "SBATCH_OUTPUT is ignored, since the kit reads the job's result from its log in LOG_DIR"
  fi
  unset SBATCH_OUTPUT
  mapfile -t options < <(slurm_signal_option "$2")
  slurm_submit "${options[@]}" <"$2"
}

# slurm_signal_option SCRIPT: without B:, a --signal goes only to what srun has started. With it,
# the signal goes to the job script, which passes it on to any program.
slurm_signal_option() {
  local signal=${SBATCH_SIGNAL:-$(slurm_option "$(sed -n 's/^#SBATCH //p' "$1")" signal none)}
  case ${signal^^} in
    '' | B:* | BR:* | RB:*) ;;
    R:*) echo "--signal=B$signal" ;;
    *) echo "--signal=B:$signal" ;;
  esac
}

scheduler_job_cluster() {
  if [[ -n $slurm_cluster ]]; then echo "$slurm_cluster"; else scheduler_cluster_name || true; fi
}

scheduler_submit_unchanged() { slurm_submit -- "${@:2}" </dev/null; }

slurm_submit() {
  local reply id status=0
  # The kit does the waiting itself.
  reply=$(trap '' INT && unset SBATCH_WAIT && in_user_locale sbatch --parsable "$@") || status=$?
  # A site may print a banner round the id.
  if ((status != 0)) || ! id=$(grep -E '^[0-9]+(;[^ ]+)?$' <<<"$reply" | tail -n 1); then
    printf '%s\n' "$reply" "$(slurm_name_variables)" | sed '/^$/d' >&2
    return 1
  fi
  # Naming a cluster takes the accounting database, so this one goes unnamed.
  slurm_cluster=''
  if [[ $id == *';'* && ${id#*;} != "$(scheduler_cluster_name)" ]]; then slurm_cluster=${id#*;}; fi
  echo "${id%;*}"
}

# shellcheck disable=SC2016
scheduler_on_each_node() {
  local command=$1 words=(env -u SLURM_GPUS_PER_TASK -u SLURM_TRES_PER_TASK SLURM_OVERLAP=1)
  words+=(srun --export=ALL "--nodes=${setting[NODES]}" "--ntasks=${setting[NODES]}")
  words+=(--ntasks-per-node=1)
  # A count of GPUs for each task would leave this one task with too few.
  if [[ ${setting[GPU_REQUEST]} == *gpus-per-task* ]]; then
    words+=("--gpus-per-node=${setting[GPUS]}")
  fi
  echo 'scontrol show hostnames "$SLURM_JOB_NODELIST" | sed "s/^/node /"'
  echo "${words[*]} --cpu-bind=none --kill-on-bad-exit=0 --wait=0 $command"
}

scheduler_allocation() { [[ -n ${SLURM_JOB_ID-} ]] && echo "$SLURM_JOB_ID"; }

# After salloc the shell is still on the login node.
scheduler_step() { [[ -n ${SLURMD_NODENAME-} ]] || printf '%s\n' srun --nodes=1 --ntasks=1; }

scheduler_session() {
  local words=(srun "${@:2}")
  if scheduler_allocation >/dev/null; then
    mapfile -t words < <(scheduler_step)
  elif ((setting[NODES] * tasks_per_node > 1)); then
    # srun alone would start the shell once for each task.
    words=(salloc "${@:2}" srun --nodes=1 --ntasks=1 --preserve-env)
  fi
  ((${#words[@]} == 0)) || printf '%s\n' "${words[@]}" ${1:+--pty}
  # The shell is itself a step, and a later srun would wait for ever for its CPUs and GPUs.
  export SLURM_OVERLAP=1
}
