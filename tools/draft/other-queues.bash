# Drafts, for make site, a heading for each queue whose GPUs or rules differ from those of the
# chosen queue.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

MAX_HEADINGS=12
HEADING_SETTINGS=(GPU_REQUEST DIRECTIVE MINUTES)

# Prints the queues that may get a heading. There are none if the site names no queue, or if the
# user has chosen the GPUs.
other_queues() {
  if [[ -z ${setting[QUEUE]} ]] || is_given GPU_REQUEST || is_given CUDA_ARCHS; then return 0; fi
  gpu_queues | grep -vxFe "${setting[QUEUE]}" | grep -E '^[A-Za-z0-9_.+@:-]+$' |
    sed -n "1,${MAX_HEADINGS}p" || true
}

# Prints the oldest arch that some toolkit here builds for, of the other queues that take jobs.
oldest_other_arch() {
  local queue
  other_queues | while IFS= read -r queue; do
    if ! is_down "$queue"; then gpus_in "$queue"; fi
  done | awk '$2 ~ /^[0-9]/ && $3 != "unusable" { print $2 }' | sort -n | sed -n 1p
}

# request_differences QUEUE: prints the settings that a job needs there, where they differ from
# those for the chosen queue. It leaves the settings at that job, so call it in a subshell.
request_differences() {
  local queue=$1 key old new
  local -A before=()
  for key in "${HEADING_SETTINGS[@]}"; do before[$key]=${setting[$key]}; done
  if ! is_given DIRECTIVE; then reset_settings DIRECTIVE; fi
  if ! try_other_queue "$queue"; then
    echo '# This queue accepted none of the trial requests. You may not be allowed to use it.'
  fi
  for key in "${HEADING_SETTINGS[@]}"; do
    old=${before[$key]}
    new=${setting[$key]}
    if [[ $new == "$old" ]]; then continue; fi
    # Directives add up, unless they are cleared first.
    if [[ $key == DIRECTIVE && -n $old && -n $new ]]; then echo 'DIRECTIVE ='; fi
    echo "$key =${new:+ $new}"
  done
}

# arch_differences SITE_ARCHS SUPPORTED: prints the CUDA_ARCHS for the queue that the settings now
# name, if they differ from the site's.
arch_differences() {
  local site_archs=$1 supported=$2 oldest_supported=${2%% *} gpus queue_archs buildable
  local redraft="make site SITE=another-name QUEUE=${setting[QUEUE]}"
  gpus=$(requested_gpus)
  queue_archs=$(known_archs "$gpus")
  if [[ $gpus == *' unknown '* || -z $queue_archs ]]; then
    if [[ -n $site_archs ]]; then
      echo '# The cluster does not name every GPU model in this queue.'
      echo 'CUDA_ARCHS ='
    fi
  elif ((${queue_archs%% *} < ${oldest_supported:-0})); then
    echo "# The pinned CUDA is too new for these GPUs. Draft a second site for them:  $redraft"
    echo "CUDA_ARCHS = $queue_archs"
  else
    buildable=$(buildable_archs "$queue_archs" "$supported")
    if [[ $buildable != "$site_archs" ]]; then echo "CUDA_ARCHS = $buildable"; fi
  fi
}

has_only_non_nvidia_gpus() { [[ $(gpus_in "$1" | cut -d ' ' -f 2 | sort -u) == none ]]; }

# draft_other_queues SITE_ARCHS SUPPORTED: the draft's CUDA_ARCHS, and the archs that the chosen
# toolkit builds for.
draft_other_queues() {
  local site_archs=$1 supported=$2 queue lines
  while IFS= read -r queue; do
    if has_only_non_nvidia_gpus "$queue"; then continue; fi
    mapfile -t lines < <(
      request_differences "$queue" </dev/null
      arch_differences "$site_archs" "$supported"
    )
    if ((${#lines[@]} > 0)); then put_heading "QUEUE = $queue" "${lines[@]}"; fi
  done < <(other_queues)
}
