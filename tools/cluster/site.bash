# Works out which site this machine is, and reads its settings.

SITES=${kit}jobs/sites

full_host_name() { once ask -t 5 hostname -f 2>/dev/null || uname -n; }

# Prints  SCHEDULER SITE WHY;  on a cluster that no file describes, only the scheduler.
detect_site() {
  local file rule cluster name found='' matches=() answer=''
  local -A cluster_of=()
  for name in $(list_schedulers); do
    cluster=$(use_scheduler "$name" && scheduler_is_here && scheduler_cluster_name) || continue
    cluster_of[$name]=$cluster
    # A site that has changed schedulers may still have the old one's commands.
    if [[ -n $cluster || -z $found ]]; then found=$name; fi
  done
  [[ -n $found ]] || { echo 'local local no scheduler here' && return; }

  for file in "$SITES"/*.conf; do
    reset_settings SCHEDULER DETECT
    each_setting "$file" note_detection
    name=${setting[SCHEDULER]:-local}
    [[ -n ${cluster_of[$name]+present} ]] || continue
    while IFS= read -r rule; do
      rule_matches "$rule" "${cluster_of[$name]}" || continue
      answer="$(basename "$file" .conf) detected by $rule" matches+=("$file: DETECT = $rule")
      break
    done <<<"${setting[DETECT]}"
  done
  ((${#matches[@]} < 2)) || die 'more than one site matches this machine' "${matches[@]}" \
    "Choose one for good:  echo 'SITE = ${answer%% *}' >> local.conf"
  [[ -n $answer${cluster_of[$found]} ]] ||
    die_of controller-unreachable "$found is installed here but does not answer, so the site cannot be detected" \
      'Try again in a minute, or name the site:  make SITE=name' 'To work without it:  make run SITE=local'
  echo "$found $answer"
}

note_detection() { if [[ $1 == @(SCHEDULER|DETECT) ]]; then assign "$@"; fi; }

# rule_matches RULE CLUSTER_NAME
rule_matches() {
  local kind wanted host
  read -r kind wanted <<<"$1"
  # shellcheck disable=SC2053 # A host's rule is a glob.
  case $kind in
    env) [[ $(printenv "${wanted%%=*}") == "${wanted#*=}" ]] ;;
    cluster) [[ $2 == "$wanted" ]] ;;
    host) host=$(full_host_name) && [[ ${host,,} == ${wanted,,} ]] ;;
    *) false ;;
  esac
}

# load_settings [SITE]: fills `setting`, and chooses the scheduler. On a cluster that no site file describes,
# SITE is left empty and SCHEDULER is the one that was found. Given a site, it leaves local.conf out.
load_settings() {
  local scheduler site why found own=local.conf
  apply_layers "$own"
  site=${1-${setting[SITE]}} why="set by ${origin[SITE]}"
  if (($# > 0)); then own=''; fi
  if [[ -z $site ]]; then
    found=$(detect_site) || exit
    read -r scheduler site why <<<"$found"
  fi
  if [[ -z $site ]]; then
    set_setting SCHEDULER "$scheduler" 'this machine'
  else
    [[ -e $SITES/$site.conf ]] || setting_error SITE "has no file $SITES/$site.conf" \
      "The sites are: $(basename -a -s .conf "$SITES"/*.conf | paste -sd ' ')" "To draft it, on that cluster:  make site SITE=$site"
    apply_layers "$SITES/$site.conf" "$own"
    [[ -n ${setting[SCHEDULER]} ]] || die "$SITES/$site.conf names no scheduler" 'Add a line such as:  SCHEDULER = slurm'
  fi
  set_setting SITE "$site" "$why"
  if [[ ${setting[DEVICE]} == auto ]]; then
    if [[ -n $(visible_gpus) ]]; then set_setting DEVICE gpu; else set_setting DEVICE cpu 'no GPU is visible here'; fi
  fi
  build_dir=build
  if [[ ${setting[DEVICE]} == cpu ]]; then build_dir=build/cpu; fi
  use_scheduler "${setting[SCHEDULER]}"
}
