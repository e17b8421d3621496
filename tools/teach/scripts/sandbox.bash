# Holds a job's options to what the sandbox's Slurm accepts. Doctor leaves that to the scheduler,
# which the check of an exercise must not ask.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"
source "${BASH_SOURCE[0]%/*}/options.bash"

check_request_is_valid() {
  reject_first_finding '[0-9]+' warning 'stray-text-in-directive|non-ascii-in-directive'
  read_script_options
  reject_unread_options
  check_options_of_job 0
  if is_asked --dependency; then
    cannot_follow "$(line_that_asks --dependency)" 'a dependency in a directive' \
      "A directive cannot hold a variable, so it cannot name a job that has just been submitted."
  fi
}

# Doctor only warns of an option that Slurm lacks, since a site may add it. The sandbox adds none.
reject_unread_options() {
  local finding
  finding=$(findings_at '[0-9]+' warning directive-misspelt | sed -n '/has no option/p')
  each_record reject_finding <<<"${finding//, unless this site has added it/}"
}

# check_options_of_job STEP: for the directives, or for a command that submits a job.
check_options_of_job() {
  local step=$1
  reject_whole_node "$step"
  check_partition "$step"
  check_time_option "$step"
  check_one_task "$step"
  check_gpu_options "$step"
  check_size_options "$step"
  check_log_option --output "$step"
  check_log_option --error "$step"
}

reject_whole_node() {
  local step=$1
  if ! is_asked --exclusive "$step"; then return; fi
  reject "${line_of_option["$step --exclusive"]}" request-too-large \
    '--exclusive asks for a whole node, with all its cores and GPUs' \
    'The program uses one core and one GPU. Nobody else could use the rest of the node.'
}

check_partition() {
  local step=$1 name=${value_of_option["$1 --partition"]-$SANDBOX_PARTITION}
  if [[ $name == "$SANDBOX_PARTITION" ]]; then return; fi
  reject "${line_of_option["$step --partition"]}" queue-name-wrong \
    "\`$name\` is not the name of the sandbox's partition" \
    'Slurm refuses a job for a partition that does not exist.'
}

check_time_option() {
  local step=$1 minutes
  if ! is_asked --time "$step"; then return; fi
  minutes=$(minutes_asked "$step")
  if ((${minutes:-0} > 0 && minutes <= SANDBOX_MINUTES)); then return; fi
  reject "${line_of_option["$step --time"]}" time-request-over-limit \
    "the time \`$(value_asked --time "$step")\` is not between 1 and $SANDBOX_MINUTES minutes" \
    'Slurm would refuse the job. It reads MINUTES, MINUTES:SECONDS, HOURS:MINUTES:SECONDS' \
    'and DAYS-HOURS, and it takes 0 for no limit.'
}

check_one_task() {
  local step=$1 name
  for name in --nodes --ntasks --ntasks-per-node --ntasks-per-gpu; do
    if [[ ${value_of_option["$step $name"]-1} =~ ^0*1(-0*1)?$ ]]; then continue; fi
    reject "${line_of_option["$step $name"]}" request-not-as-asked \
      "$name is $(value_asked "$name" "$step"), but the task needs only 1" \
      'More copies of the program would repeat the same work, and more nodes would sit idle.'
  done
}

check_gpu_options() {
  local step=$1 name line value count
  for name in "${GPU_OPTIONS[@]}"; do
    if ! is_asked "$name" "$step"; then continue; fi
    line=${line_of_option["$step $name"]} value=${value_of_option["$step $name"]}
    count=$(gpus_in_option "$name" "$value")
    if [[ -z $count && $name == --gres && ${value%%[:=]*} != @(gpu|gres|+([0-9])) ]]; then
      reject "$line" gpu-request-syntax "the sandbox has no resource named \`${value%%[:=]*}\`" \
        'Slurm would refuse the job. With --gres, the resource is spelt gpu.'
    elif [[ -z $count ]]; then
      reject "$line" gpu-request-syntax "the sandbox has no GPU that \`$name=$value\` describes" \
        'Slurm would refuse the job. The GPUs of the sandbox have no model name. With --gres,' \
        'give the kind of resource, a colon and a count. With the other options, give only a count.'
    elif ((count > 1)); then
      reject "$line" request-not-as-asked "this asks for $count GPUs, but the program uses one" \
        'The job would wait longer, and nobody else could use its idle GPUs.'
    fi
  done
  if ((step > 0)) || ! is_asked --gpus-per-task; then return; fi
  if (($(line_that_asks --ntasks --ntasks-per-node --nodes --gpus) == 0)); then
    reject "$(line_that_asks --gpus-per-task)" gpu-request-syntax \
      'the job asks for a GPU for each task, but has no --ntasks' \
      "The sandbox's Slurm would refuse the job."
  fi
}

# reject_both STEP NAME NAME
reject_both() {
  local step=$1 one=$2 other=$3
  if ! is_asked "$one" "$step" || ! is_asked "$other" "$step"; then return; fi
  reject "${line_of_option["$step $other"]}" options-conflict "the job has both $one and $other" \
    'Slurm would refuse the job. Keep one of the two options.'
}

check_size_options() {
  local step=$1 name megabytes cores
  reject_both "$step" --mem --mem-per-cpu
  reject_both "$step" --mem --mem-per-gpu
  reject_both "$step" --mem-per-cpu --mem-per-gpu
  reject_both "$step" --cpus-per-task --cpus-per-gpu
  for name in --mem-per-gpu --cpus-per-gpu; do
    if ! is_asked "$name" "$step" || (($(gpus_asked "$step") > 0)); then continue; fi
    reject "${line_of_option["$step $name"]}" gpu-not-requested \
      "the job has $name, but asks for no GPU" 'Slurm would refuse the job.'
  done
  megabytes=$(megabytes_asked "$step")
  cores=$(cores_asked "$step")
  if ((${megabytes:-0} > SANDBOX_MEGABYTES || cores > SANDBOX_CORES)); then
    reject 0 request-fits-no-node 'the job asks for more memory or more cores than a node has' \
      "A node of the sandbox has ${SANDBOX_MEGABYTES}M of memory and $SANDBOX_CORES cores."
  fi
}

is_file_in_known_folder() {
  local path=${1#./}
  [[ $path =~ ^(logs/)?[^/]+$ && $path != @(logs|.|..) ]]
}

# check_log_option NAME STEP
check_log_option() {
  local name=$1 step=$2 line path
  if ! is_asked "$name" "$step"; then return; fi
  line=${line_of_option["$step $name"]} path=${value_of_option["$step $name"]}
  reject_first_finding "$line" warning variable-in-directive
  if is_file_in_known_folder "$path"; then return; fi
  reject "$line" output-path-unwritable \
    "the log \`$path\` is not a file in the kit's folder or in logs/" \
    "Slurm opens the log before the script starts, and the job fails if its folder is missing." \
    'The check knows of no other folders.'
}
