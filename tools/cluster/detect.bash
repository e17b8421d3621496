# Works out which site this machine is.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The result of detect_site. It asks the cluster, so it is kept.
detection=''

# This machine's name, once a rule has asked for it.
host_name=''

full_host_name() { cached run_with_timeout -t 5 hostname -f 2>/dev/null || uname -n; }

# After detect_site, prints  SCHEDULER SITE WHY.  Where no file matches, it prints only SCHEDULER.
detected_site() { printf '%s\n' "$detection"; }
forget_detected_site() { detection=''; }

# Prints  NAME CLUSTER  for each scheduler that this machine has. It is meant for a subshell.
schedulers_here() {
  local name cluster
  for name in "${schedulers[@]}"; do
    use_scheduler "$name"
    if scheduler_is_here && cluster=$(scheduler_cluster_name); then echo "$name $cluster"; fi
  done
}

detect_site() {
  local name cluster scheduler='' file site rule matches=()
  local -A cluster_of=()
  if [[ -n $detection ]]; then return; fi
  while read -r name cluster; do
    cluster_of[$name]=$cluster
    # A site that has changed schedulers may still have the old one's commands.
    if [[ -n $cluster || -z $scheduler ]]; then scheduler=$name; fi
  done < <(schedulers_here)
  if [[ -z $scheduler ]]; then
    refuse_look_alikes
    detection='local local no scheduler here'
    return
  fi

  for file in "${kit}"jobs/sites/*.conf ${kit:+"${outputs}"jobs/sites/*.conf}; do
    # Once staff have described the cluster, a user's own draft gives way.
    if [[ $file != "$kit"* ]]; then
      if [[ ${matches[0]-} == "$kit"* || -e ${kit}jobs/sites/${file##*/} ]]; then continue; fi
    fi
    read_settings_file "$file"
    select_values "$file" SCHEDULER
    name=${selected_values[0]:-local}
    select_values "$file" DETECT
    if [[ -z ${cluster_of[$name]+here} ]]; then continue; fi
    for rule in "${selected_values[@]}"; do
      if ! rule_matches "$rule" "${cluster_of[$name]}"; then continue; fi
      site=${file##*/}
      detection="$scheduler ${site%.conf} detected by $rule"
      matches+=("$file: DETECT = $rule")
      break
    done
  done

  if ((${#matches[@]} > 1)); then
    read -r _ site _ <<<"$detection"
    die 'more than one site matches this machine' "${matches[@]}" \
      "To choose a site from now on:  $(how_to_keep "SITE = $site")"
  elif ((${#matches[@]} == 0)); then
    if [[ -z ${cluster_of[$scheduler]} ]]; then refuse_silent_scheduler "$scheduler"; fi
    detection=$scheduler
  fi
}

refuse_silent_scheduler() {
  local scheduler=$1 fault without
  without="To work without the scheduler:  $(suggest_again run SITE=local)"
  if fault=$(use_scheduler "$scheduler" && scheduler_own_fault); then
    die_of scheduler-misconfigured \
      "$scheduler is not set up correctly on this machine, so the site cannot be detected" \
      "> ${fault%%$'\n'*}" "$without"
  fi
  die_of controller-unreachable \
    "$scheduler is installed here but does not answer, so the site cannot be detected" \
    "Try again in a minute, or name the site:  $(suggest build SITE=name)" "$without"
}

# Prints  NAME OTHER  for each scheduler. OTHER is the scheduler that really provides its submit
# command here, or is empty. It is meant for a subshell.
look_alikes_here() {
  local name
  for name in "${schedulers[@]}"; do
    use_scheduler "$name"
    printf '%s ' "$name"
    scheduler_look_alike || echo
  done
}

# A login node of a scheduler that the kit lacks must not pass for a laptop.
refuse_look_alikes() {
  local name other command text
  while read -r name other; do
    if [[ -z $other ]]; then continue; fi
    # The kit has that scheduler, and has already found that it is not here.
    if [[ -d ${kit}tools/schedulers/${other,,} ]]; then continue; fi
    command=$(use_scheduler "$name" && scheduler_says commands)
    text="is $other's, and the kit does not support $other"
    if [[ $other == unknown ]]; then
      text="does not say which scheduler it belongs to, so the site cannot be detected."
      text+=" If the scheduler is $name, name the site:  $(suggest build SITE=name)"
    fi
    die_of scheduler-unsupported "${command%% *} here $text" \
      "On a GPU node or your own machine, use no scheduler:  $(suggest_again run SITE=local)" \
      "To keep that setting:  $(how_to_keep 'SITE = local')"
  done < <(look_alikes_here)
}

# rule_matches RULE CLUSTER_NAME
rule_matches() {
  local kind wanted variable
  read -r kind wanted <<<"$1"
  # shellcheck disable=SC2053 # A host's rule is a glob.
  case $kind in
    env) variable=${wanted%%=*} && [[ ${!variable-} == "${wanted#*=}" ]] ;;
    cluster) [[ $2 == "$wanted" ]] ;;
    host)
      host_name=${host_name:-$(full_host_name)}
      [[ ${host_name,,} == ${wanted,,} ]]
      ;;
    *) false ;;
  esac
}
