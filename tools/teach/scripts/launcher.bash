# The rules on the launcher's options, inside a job.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# check_launcher_options LINE STEP: a launcher can hand out only what the job has.
check_launcher_options() {
  local line=$1 step=$2 name megabytes most_megabytes
  for name in $(scheduler_says launcher-lacks); do
    if ! is_asked "$name" "$step"; then continue; fi
    reject "$line" command-not-as-asked "$name is an option of $SUBMITTER, and not of $LAUNCHER" \
      'Ask for it in a directive.'
  done
  check_one_task "$step"
  check_gpu_options "$step"
  megabytes=$(megabytes_asked "$step")
  if [[ -n $megabytes ]]; then most_megabytes=$(megabytes_asked); fi
  most_megabytes=${most_megabytes:-$((SANDBOX_MEGABYTES_PER_CORE * $(cores_asked)))}
  if (($(cores_asked "$step") > $(cores_asked) || ${megabytes:-0} > most_megabytes)); then
    reject "$line" request-not-as-asked "$LAUNCHER asks for more cores or memory than the job has" \
      'It can use only the cores and the memory that the directives have asked for.'
  fi
}

# The program would not see the GPU of its job.
reject_launcher_with_no_gpu() {
  local line=$1 step=$2 name
  for name in "${GPU_OPTIONS[@]}"; do
    if is_asked "$name" "$step" && (($(gpus_asked "$step") == 0)); then
      reject "$line" gpu-not-requested "$LAUNCHER gives the program no GPU" \
        'With no option about GPUs, it would give the program the GPUs of the job.'
    fi
  done
}
