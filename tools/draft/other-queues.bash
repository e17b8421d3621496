# Drafts, for make site, a heading for each other queue whose GPUs or rules differ from the chosen one's.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

MAX_HEADINGS=12

# Prints the queues that a heading may be for; none where the site names no queue, or the user has settled the request.
other_queues() {
  [[ -n ${setting[QUEUE]} ]] && ! is_given GPU_REQUEST && ! is_given CUDA_ARCHS || return 0
  gpu_queues | grep -vxFe "${setting[QUEUE]}" | grep -E '^[A-Za-z0-9_.+@:-]+$' | sed -n "1,${MAX_HEADINGS}p" || true
}

# The oldest GPU in those that take jobs, of the kinds that some toolkit here builds for.
oldest_other_arch() {
  local queue
  other_queues | while IFS= read -r queue; do is_down "$queue" || gpus_in "$queue"; done |
    awk '$2 ~ /^[0-9]/ && $3 != "unusable" { print $2 }' | sort -n | sed -n 1p
}

# draft_other_queues ARCHS BUILDABLE: the chosen queue's GPUs, and those that the chosen toolkit builds for.
draft_other_queues() {
  local queue lines
  while IFS= read -r queue; do
    mapfile -t lines < <(queue_differences "$queue" "$@" </dev/null)
    ((${#lines[@]} == 0)) || put_heading "QUEUE = $queue" "${lines[@]}"
  done < <(other_queues)
}

# Changes the settings, so call it in a subshell.
queue_differences() {
  local key archs oldest
  local -A chosen=()
  [[ $(gpus_in "$1" | cut -d ' ' -f 2 | sort -u | xargs) != none ]] || return 0
  for key in GPU_REQUEST DIRECTIVE MINUTES; do chosen[$key]=${setting[$key]}; done
  is_given DIRECTIVE || reset_settings DIRECTIVE
  settle_queue "$1" || echo '# No request was accepted here in a trial. The queue may not be open to you.'
  for key in GPU_REQUEST DIRECTIVE MINUTES; do
    [[ ${setting[$key]} != "${chosen[$key]}" ]] || continue
    # Directives add up, unless they are cleared.
    [[ $key != DIRECTIVE || -z ${chosen[$key]} || -z ${setting[$key]} ]] || echo 'DIRECTIVE ='
    echo "$key =${setting[$key]:+ ${setting[$key]}}"
  done
  archs=$(requested_gpus | awk '{ print $2 }' | grep -vx none | sort -un | xargs) oldest=${3%% *}
  if [[ $(requested_gpus) == *' unknown '* || -z $archs ]]; then
    [[ -z $2 ]] || printf '%s\n' '# The cluster does not name every GPU model here.' 'CUDA_ARCHS ='
  elif ((${archs%% *} < ${oldest:-0})); then
    printf '%s\n' "# The pinned CUDA is too new for these GPUs. For them:  make site SITE=another-name QUEUE=$1" "CUDA_ARCHS = $archs"
  elif [[ $(buildable_archs "$archs" "$3") != "$2" ]]; then
    echo "CUDA_ARCHS = $(buildable_archs "$archs" "$3")"
  fi
}
