# Checks the modules that a site pins, and those that a job script loads.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Those that load now, and those inside a hierarchy.
known_modules() { cached available_modules || true && cached all_modules || true; }

# is_listed NAME available|all: cuda and cuda/12 both stand for cuda/12.5.
is_listed() {
  { cached "$2_modules" || true; } | name=$1 awk 'index($0 "/", ENVIRON["name"] "/") == 1 || index($0, ENVIRON["name"] ".") == 1 { found = 1 }
    END { exit !found }'
}

# offer_versions MODULE: the modules of that name, whatever their case.
offer_versions() {
  local name=${1%%/*}
  name=${name,,}
  known_modules | versions_of "${name//+/[+]}(toolkit)?" | cut -d ' ' -f 2 | sort -V | offer 'This site has'
}

offer_routes() { module_routes "$1" | offer 'It appears after any one of'; }

# Loads them as the build does, with a time limit, and leaves their environment in $scratch/environment.
check_site_modules() {
  local said status=0 pins loaded marked
  mapfile -t pins < <(pinned_modules | grep -xE "$MODULE_NAME")
  # shellcheck disable=SC2016
  said=$(run_with_timeout bash -c "$(module_lines)"$'\n''env -0 >"$0"' "$scratch/environment" 2>&1) || status=$?
  if [[ -s $scratch/environment ]]; then
    loaded=$(tr '\0' '\n' <"$scratch/environment" | sed -n 's/^LOADEDMODULES=//p' | tr : '\n' |
      grep -F -f <(pinned_modules | grep .) | grep -v '^cuda-kit/' | offer loaded) || true
    step modules ok "${loaded:-site ${setting[SITE]} pins none}"
    return
  elif ((status == 124)); then
    step modules unchecked 'they did not load in time'
  elif ! in_module_shell 'command -v module' >/dev/null; then
    problem modules error module-command-missing-in-job 'there is no module command here' "$said"
  elif marked=$(marked_modulefile "cuda-kit/${setting[SITE]}" "$(site_root)modules"); then
    problem modules error module-broken "$marked" "$REMOVE_MARK"
  elif ! blame_pins "${pins[@]}"; then
    problem modules error "$(likeliest_kind "$said" module-broken)" "$(site_modulefile) does not load" "$(first_words "$said")"
  fi
  return 1
}

# blame_pins PIN...: loads one after another, and reports each that fails. Fails if none does.
blame_pins() {
  local pin said good=() blamed=1 kind marked
  for pin; do
    if said=$(with_modules : "${good[@]}" "$pin"); then good+=("$pin") && continue; fi
    time_is_left || break
    kind=$(likeliest_kind "$said" module-broken)
    if marked=$(marked_modulefile "$pin"); then kind=module-broken said=$marked; fi
    # It may only be waiting for the one that failed before it.
    if [[ $kind == module-hierarchy && $blamed == 0 ]]; then continue; fi
    case $kind in
      module-unknown) said=$(offer_versions "$pin") ;;
      module-hierarchy) said=$(offer_routes "$pin") ;;
      *) said=$(first_words "$said") ;;
    esac
    problem modules error "$kind" "$pin, pinned in $(site_modulefile), does not load" "$said"
    blamed=0
  done
  return "$blamed"
}

# How many modules the script has loaded so far, and whether it has changed the module path.
module_count=0 path_changed=''

check_script_modules() {
  each_fact 'module|module-path' check_script_module
  [[ $(facts module) == *"${FIELD}cuda-kit/${setting[SITE]}$FIELD"* ]] || each_record compare_with_build < <(pinned_modules | grep .)
}

# check_script_module TYPE LINE NAME LEVEL: from the lists alone, since a load would be running the script.
check_script_module() {
  if [[ $1 == module-path ]]; then path_changed=yes && return; fi
  local level=$4 versions marked
  module_count=$((module_count + 1))
  [[ $3 != cuda-kit/* && ${setting[BUILD_IN_JOB]} == no ]] && time_is_left || return 0
  if [[ $module_count$path_changed == 1 && $(head -n 1 "$scratch/script") =~ ^#!\ ?/bin/sh\ *$ && ! /bin/sh -ef $BASH ]] && scheduler_is_here; then
    add_finding "$2" warning module-command-missing-in-job '/bin/sh is not Bash here, so the job will not inherit the module command'
  fi
  if [[ -z $path_changed ]] && ! is_listed "$3" available && marked=$(marked_modulefile "$3"); then
    add_finding "$2" "$level" module-broken "$marked" "$REMOVE_MARK"
    return
  fi
  if is_listed "$3" available || [[ -z $(cached available_modules) ]]; then return; fi
  if is_listed "$3" all; then
    [[ $module_count$path_changed != 1 ]] || add_finding "$2" "$level" module-hierarchy "module $3 cannot be loaded first" "$(offer_routes "$3")"
    return
  fi
  # Hidden modules and aliases are in no list.
  # shellcheck disable=SC2016
  if in_module_shell 'module is-avail "$1"' "$3" >/dev/null || ! time_is_left; then return; fi
  versions=$(offer_versions "$3")
  if [[ -n $path_changed || -z $versions && -z $(cached all_modules) && $module_count -gt 1 ]]; then level=warning; fi
  if [[ -n $path_changed && -z $versions ]]; then
    return
  elif scheduler_is_here; then
    add_finding "$2" "$level" module-unknown "there is no module $3 here" "$versions"
  else
    note_absent "$2" warning "module $3"
  fi
}

# compare_with_build PIN: it matters most if the script runs one of the kit's programs.
compare_with_build() {
  local pin=$1 program_line line name found=''
  program_line=$(facts kit-program | tail -n 1 | cut -d "$FIELD" -f 2)
  while IFS=$FIELD read -r _ line name _; do
    [[ ${name%%/*} == "${pin%%/*}" ]] || continue
    found=yes
    [[ $name == */* && $pin == */* && $name. != "$pin".* && $pin. != "$name".* ]] || continue
    add_finding "$line" warning build-and-job-env-differ "the job loads $name, but the kit builds with $pin here"
  done < <(facts module)
  [[ -n $found$path_changed || -z $program_line ]] ||
    add_finding "$program_line" warning build-and-job-env-differ "this program is built with $pin, which the job does not load"
}
