# No scheduler: a job is a process on this machine. This also runs jobs inside an allocation.

scheduler_check() {
  ((setting[NODES] == 1)) || setting_error NODES 'needs a scheduler' 'Practise on a private Slurm:  make sandbox'
  [[ -z ${setting[ARRAY]} ]] || setting_error ARRAY 'needs a scheduler' 'Practise on a private Slurm:  make sandbox'
}

# Words after NAME and FILE go before the shell, to take it to an allocation's node.
scheduler_submit() {
  local meter=()
  # GNU time tells the peak of memory; but not through a step, which runs elsewhere.
  if (($# == 2)) && [[ $(command time --version 2>&1) == *GNU* ]]; then meter=(time -f '%e %M' -o "$scratch/used"); fi
  local_id=$(date +%s)-$$ local_start=$SECONDS local_log=$log_dir/$1.$local_id.out
  # timeout gives the job a process group of its own, and passes a kill on to all of it.
  (use_own_locale && exec timeout --kill-after=5 "${setting[MINUTES]:-0}m" "${meter[@]}" "${@:3}" bash -c "$(<"$2")" "$1") </dev/null &>"$local_log" &
  local_process=$!
  echo "$local_id"
}

scheduler_tasks() {
  [[ $1 == "${local_id-}" ]] || return 0
  if kill -0 "$local_process" 2>/dev/null; then
    echo "$1 running RUNNING"
  elif [[ -n ${setting[MINUTES]} ]] && ((SECONDS - local_start >= setting[MINUTES] * 60)) &&
    [[ $(tail -c 200 "$local_log" | tr -d '\0') != *'cuda-kit: '* ]]; then
    echo 'cuda-kit: the job reached its time limit [time-limit-reached]' >>"$local_log"
    echo "$1 failed TIMEOUT"
  else
    echo "$1 gone FINISHED"
  fi
}

scheduler_usage() {
  { echo "$((SECONDS - local_start))" && tail -n 1 "$scratch/used" 2>/dev/null || true; } |
    awk '{ seconds = int($1 + 0.5); used = NF == 2 ? int($2 / 1024 + 1) : "-" } END { print seconds, "-", used, "-" }'
}

scheduler_cancel() { kill "$local_process"; }
