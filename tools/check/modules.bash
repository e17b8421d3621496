# Checks the modules that a site pins, and lists those that it has.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Those that load now, and those inside a hierarchy.
known_modules() {
  cached available_modules || true
  cached all_modules || true
}

# is_listed NAME available|all: cuda and cuda/12 both stand for cuda/12.5.
is_listed() {
  local name=$1 list
  list=$'\n'$(cached "$2_modules")$'\n' || true
  [[ $list == *$'\n'"$name"[./$'\n']* ]]
}

# offer_versions MODULE: the modules of that name, whatever their case.
offer_versions() {
  local name=${1%%/*}
  name=${name,,}
  known_modules | versions_of "${name//+/[+]}(toolkit)?" | cut -d ' ' -f 2 | sort -V |
    offer 'This site has'
}

offer_routes() { module_routes "$1" | offer 'The module becomes available after you load one of'; }

# Loads them as the build does, with a time limit. Leaves their environment in
# $scratch/environment, or else fails.
check_site_modules() {
  local said status=0 marked
  # shellcheck disable=SC2016
  said=$(run_with_timeout bash -c "$(module_lines)"$'\n''env -0 >"$0"' "$scratch/environment" 2>&1) ||
    status=$?
  if [[ -s $scratch/environment ]]; then
    step modules ok "$(loaded_pins_in_words)"
    return
  elif ((status == 124)); then
    step modules unchecked 'the modules did not load in time'
  elif ! in_module_shell 'command -v module' >/dev/null; then
    problem modules error module-command-missing-in-job 'there is no module command here' "$said"
  elif marked=$(marked_modulefile "cuda-kit/${setting[SITE]}" "$(site_root)modules"); then
    problem modules error module-broken "$marked" "$REMOVE_MARK"
  elif all_pins_load; then
    problem modules error "$(likeliest_kind "$said" module-broken)" \
      "$(site_modulefile) does not load" "$(quote_first_lines "$said")"
  fi
  return 1
}

loaded_pins_in_words() {
  local loaded
  loaded=$(tr '\0' '\n' <"$scratch/environment" | sed -n 's/^LOADEDMODULES=//p' | tr : '\n' |
    grep -F -f <(pinned_modules | grep .) | grep -v '^cuda-kit/' | offer loaded) || true
  echo "${loaded:-site ${setting[SITE]} pins no modules}"
}

# Loads one pin after another, and reports each that fails.
all_pins_load() {
  local pins pin said kind marked loaded=() failures=0
  mapfile -t pins < <(pinned_modules | grep -xE "$MODULE_NAME")
  for pin in "${pins[@]}"; do
    if said=$(with_modules : "${loaded[@]}" "$pin"); then
      loaded+=("$pin")
      continue
    fi
    time_is_left || break
    kind=$(likeliest_kind "$said" module-broken)
    if marked=$(marked_modulefile "$pin"); then kind=module-broken said=$marked; fi
    # It may only be waiting for the one that failed before it.
    if [[ $kind == module-hierarchy ]] && ((failures > 0)); then continue; fi
    report_pin "$pin" "$kind" "$said"
    failures=$((failures + 1))
  done
  ((failures == 0))
}

report_pin() {
  local pin=$1 kind=$2 said=$3 advice
  case $kind in
    module-unknown) advice=$(offer_versions "$pin") ;;
    module-hierarchy) advice=$(offer_routes "$pin") ;;
    *) advice=$(quote_first_lines "$said") ;;
  esac
  problem modules error "$kind" "$pin, pinned in $(site_modulefile), does not load" "$advice"
}
