# The rules on what a job asks for, for an exercise's check.bash.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# reject_missing KIND TEXT ADVICE OPTION...: the options are those that could have asked for it.
# If doctor has seen one of them on a line that Slurm does not read, that is the better message.
reject_missing() {
  local kind=$1 text=$2 advice=$3 options=("${@:4}") line lines
  lines=$(IFS='|' && grep -nE -e "^[^a-z]*[A-Za-z]+ +(${options[*]})" "$scratch/script") || true
  while IFS=: read -r line _; do
    reject_first_finding "${line:-0}" warning 'directive-misspelt|directive-after-command'
  done <<<"$lines"
  reject 0 "$kind" "$text" "$advice"
}

# reject_value LINE KIND TEXT ADVICE...: doctor may know how that value came to be wrong.
reject_value() {
  reject_first_finding "$1" warning 'value-hardly-meant|variable-in-directive'
  reject "$@"
}

# job_is_named NAME
job_is_named() {
  local name=$1
  if ! is_asked --job-name; then
    reject_missing request-not-as-asked 'the job has no name of its own' \
      "Slurm would name it after the script's file, and the task gives it another name." \
      --job-name -J
  elif [[ $(value_asked --job-name) != "$name" ]]; then
    reject_value "$(line_that_asks --job-name)" request-not-as-asked \
      "the job's name is \`$(value_asked --job-name)\`, and not the name in the task" \
      'The name is how you find a job in the queue.'
  fi
}

names_its_partition() {
  if is_asked --partition; then return; fi
  reject_missing request-not-as-asked 'the job names no partition' \
    "It would go to the cluster's default partition, which often has no GPUs." --partition -p
}

asks_for_one_gpu() {
  if (($(gpus_asked) == 1)); then return; fi
  reject_missing gpu-not-requested 'the job asks for no GPU' \
    'Slurm gives a job only what it asks for, even in a partition that has GPUs.' --gres --gpus -G
}

# range_in_words LEAST MOST UNIT: a range is for the learner to find, so it is not shown.
range_in_words() { if (($1 == $2)); then echo ", and the task says $1$3"; fi; }

# asks_for_minutes LEAST [MOST]
asks_for_minutes() {
  local least=$1 most=${2:-$1} minutes line text
  if ! is_asked --time; then
    reject_missing request-not-as-asked 'the job has no time limit of its own' \
      "It would get the partition's default, which may be too short or may make the job wait." \
      --time -t
  fi
  minutes=$(minutes_asked)
  line=$(line_that_asks --time)
  text="the time limit \`$(value_asked --time)\` gives the job $minutes min"
  text+=$(range_in_words "$least" "$most" ' min')
  if ((minutes < least)); then
    reject_value "$line" request-too-small "$text" 'Slurm kills a job when its time is up.'
  elif ((minutes > most)); then
    reject_value "$line" request-too-large "$text" \
      'That is more than the task allows. A job that asks for more time waits longer in the queue.'
  fi
}

# has_memory_for_real_run TRIAL NEEDED: what the trial used, and what the real run needs.
has_memory_for_real_run() {
  local trial=$1 needed=$2 megabytes line
  # A fifth more, rounded up.
  local least=$(((needed * 12 + 9) / 10)) most=$((needed * 2))
  megabytes=$(megabytes_asked)
  line=$(line_that_asks --mem --mem-per-cpu --mem-per-gpu)
  if ((${megabytes:-0} >= trial && megabytes < needed)); then
    reject "$line" request-too-small "${megabytes}M covers the trial, but not the real run" \
      'The real run has more elements than the trial, and its memory grows in proportion.'
  elif ((${megabytes:-0} >= needed && megabytes < least)); then
    reject "$line" request-too-small "${megabytes}M of memory leaves too little margin" \
      'That covers what the real run needs, but the task asks for 20% more.'
  elif ((${megabytes:-0} > most)); then
    reject_value "$line" request-too-large "the job asks for ${megabytes}M of memory" \
      'The task allows at most twice what the real run needs. A larger job waits longer.' \
      '1G is 1024M, and 0 means all the memory of the node.'
  fi
  asks_for_megabytes "$least" "$most"
}

# asks_for_megabytes LEAST [MOST]
asks_for_megabytes() {
  local least=$1 most=${2:-$1} megabytes line text
  megabytes=$(megabytes_asked)
  if [[ -z $megabytes ]]; then
    reject_missing request-too-small 'the job does not say how much memory it needs' \
      "It would get the cluster's default, which in the sandbox is 256M for each core." --mem
  fi
  line=$(line_that_asks --mem --mem-per-cpu --mem-per-gpu)
  text="the job asks for ${megabytes}M of memory$(range_in_words "$least" "$most" M)"
  if ((megabytes < least)); then
    reject_value "$line" request-too-small "$text" \
      'That is less than the task demands. Most clusters kill a job that outgrows its request.' \
      'With no unit, Slurm counts in megabytes. 1G is 1024M.'
  elif ((megabytes > most)); then
    reject_value "$line" request-too-large "$text" \
      'That is more than the task allows. The job would wait longer, and keep memory from others.' \
      '1G is 1024M, and 0 means all the memory of the node.'
  fi
}

# asks_for_cores_up_to MOST
asks_for_cores_up_to() {
  local most=$1 cores
  cores=$(cores_asked)
  if ((cores <= most)); then return; fi
  reject "$(line_that_asks --cpus-per-task --cpus-per-gpu --mincpus)" request-too-large \
    "the job asks for $cores cores, which is more than the program keeps busy" \
    'Idle cores make the program no faster. The job waits for them, and is charged for them.'
}

# log_has_pattern OPTION LETTERS: true if Slurm fills in a % with one of these letters.
log_has_pattern() {
  local path
  path=$(value_asked "$1")
  # A backslash switches the patterns off, and %% is a plain %.
  [[ $path != *\\* && ${path//'%%'/} =~ %[0-9]*[$2] ]]
}

# log_is_named START: the log is START.ID.out, with the job's id.
log_is_named() {
  local start=$1 path line
  if ! is_asked --output; then
    reject_missing request-not-as-asked "the job does not name its log" \
      "The log would have Slurm's default name, and the task gives it another name." --output -o
  fi
  path=$(value_asked --output)
  line=$(line_that_asks --output)
  if ! log_has_pattern --output jJA; then
    reject "$line" logs-collide "the log's name \`$path\` does not hold the job's id" \
      "Each run would overwrite the log of the run before. Slurm fills in a few patterns" \
      "that start with %, and one of them is the job's id."
  fi
  path=${path//%x/$(value_asked --job-name)}
  if [[ ${path#./} != "$start".%[jJA].out ]]; then
    reject "$line" request-not-as-asked "the log is named \`$(value_asked --output)\`" \
      "The task asks for $start.ID.out in the kit's folder, with the job's id in place of ID."
  fi
}
