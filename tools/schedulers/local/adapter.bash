# No scheduler: a job is a process on this machine. This also runs jobs inside an allocation.
# A job's id is SECONDS-PID, where PID is that of its run-job.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

scheduler_check() {
  ((setting[NODES] == 1)) || local_refuse NODES
  [[ -z ${setting[ARRAY]} ]] || local_refuse ARRAY
}

local_refuse() {
  setting_error "$1" 'needs a scheduler' "Practise on a private Slurm:  $(suggest sandbox)"
}

# scheduler_submit NAME FILE [WORD...]: the words take the job to an allocation's node.
scheduler_submit() {
  local name=$1 file=$2 launcher=("${@:3}") script id
  local seconds=$((${setting[MINUTES]:-0} * SECONDS_PER_MINUTE))
  # In the log folder, because an allocation's node must see it.
  script=$(mktemp "$log_dir/.$name.XXXXXX") || return
  cat "$file" >"$script" || return
  # GNU time tells the peak of memory, but only of a job that runs on this machine.
  if ((${#launcher[@]} == 0)) && [[ $(command time --version 2>&1) == *GNU* ]]; then
    launcher=(time -f '%e %M' -o "$scratch/local-usage")
  fi
  # timeout 0 sets no limit. It starts a process group, which the terminal's signals do not reach.
  read -r id < <(restore_user_locale && exec timeout 0 "$kit_dir/tools/schedulers/local/run-job" \
    "$log_dir/$name" "$seconds" "$scratch/local-state" "$script" \
    "${launcher[@]}" bash "$script" </dev/null) || return
  local_id=$id
  echo "$id"
}

local_is_running() { [[ $1 == +([0-9])-+([0-9]) ]] && grep -qsa run-job "/proc/${1#*-}/cmdline"; }

scheduler_tasks() {
  local id=$1
  if local_is_running "$id"; then
    echo "$id running RUNNING"
  elif [[ $id != "${local_id-}" ]]; then
    return 0
  elif [[ -s $scratch/local-state ]]; then
    echo "$id $(<"$scratch/local-state")"
  else
    echo "$id failed KILLED"
  fi
}

scheduler_usage() {
  local id=$1 seconds kilobytes
  read -r seconds kilobytes _ < <(tail -n 1 "$scratch/local-usage" 2>/dev/null) || true
  if [[ ${kilobytes-} == +([0-9]) ]]; then
    printf '%.0f - %d -\n' "$seconds" $((kilobytes / 1024 + 1))
  else
    echo "$(($(date +%s) - ${id%-*})) - - -"
  fi
}

scheduler_cancel() {
  local id=$1
  kill "${id#*-}" || return
  while local_is_running "$id"; do sleep 0.1; done
}

scheduler_cancel_command() { echo "kill ${1#*-}"; }

scheduler_job_cluster() { uname -n; }
