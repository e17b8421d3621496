# Holds a job script against what the site file says: its scheduler, an account, a GPU request.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

check_site_rules() {
  local wanted='' ours=no
  if [[ $(chosen_scheduler) == "${setting[SCHEDULER]}" ]]; then
    ours=yes wanted=${setting[GPU_REQUEST]//@?(TOTAL_)GPUS@/1}
  elif [[ ${setting[SCHEDULER]:-local} != local ]] && ! has_finding '[0-9]+' '' mixed-directives; then
    add_finding 1 warning mixed-directives "the script is for $(scheduler_says title), but this site runs ${setting[SCHEDULER]}"
  fi
  if [[ $ours == yes && ${setting[ACCOUNT_REQUIRED]} == yes && -z ${request[account]-} && ${answer[trial]} == none ]]; then
    add_finding account error account-wrong "site ${setting[SITE]} needs an account, and the script names none"
  fi
  # Whole nodes come with their GPUs. A request in a line that goes unread is already a finding.
  [[ -n ${request[gpus]-}${request[exclusive]-}${request[lost]-} ]] || check_gpu_request
}

# A fact  gpu-sign LINE WHY WEIGHT  is a sign that the job needs a GPU. A weight of 2 is proof, and 1 a hint.
check_gpu_request() {
  local line name why weight level=warning
  # A site with no GPU_REQUEST gives whole nodes.
  if [[ $ours == yes && -n ${setting[SITE]} && -z $wanted ]] && ! queue_has_gpus; then return; fi
  if IFS=$FIELD read -r _ line name _ < <(facts module | grep -iE "$FIELD(cuda|cudatoolkit|cudnn|nvhpc|cuda-kit)[/$FIELD]"); then
    add_fact gpu-sign "$line" "it loads $name" 1
  fi
  if [[ ${request[queue]-} == *[Gg][Pp][Uu]* || $ours == yes && ${request[queue]-none} == "${setting[QUEUE]}" ]]; then
    add_fact gpu-sign "${request_line[queue]}" "it names queue ${request[queue]}" 1
  fi
  IFS=$FIELD read -r _ line why weight _ < <(facts gpu-sign | sort -s -t "$FIELD" -k 4,4nr) || return 0
  if [[ $weight == 2 && -n $wanted$(offer_gpus) ]]; then level=error; fi
  add_finding "$line" "$level" gpu-not-requested "the job asks for no GPU, though $why" \
    "${wanted:+This site wants the directive:  $wanted}" "$(offer_gpus)"
}
