# Checks the modules that a job script loads. It only reads the lists of modules, since to load
# one would be to run a part of the script.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

check_script_modules() {
  has_fact module || has_fact kit-program || return 0
  if [[ ${setting[BUILD_IN_JOB]} == no ]]; then each_fact module check_script_module; fi
  if [[ $(facts module) != *"${FIELD}cuda-kit/${setting[SITE]}$FIELD"* ]]; then
    each_record compare_with_build < <(pinned_modules)
  fi
}

runs_under_plain_sh() {
  [[ $(facts interpreter) == *"$FIELD/bin/sh$FIELD"* && ! /bin/sh -ef $BASH ]] &&
    [[ $(head -n 1 "$scratch/script") != *\ -* ]]
}

# check_script_module LINE NAME LEVEL POSITION: script/commands.awk explains POSITION.
check_script_module() {
  local line=$1 name=$2 level=$3 position=$4 marked
  if [[ $name == cuda-kit/* ]] || ! time_is_left; then return; fi
  if [[ $position == first ]] && scheduler_is_here && runs_under_plain_sh; then
    add_finding "$line" warning module-command-missing-in-job \
      '/bin/sh is not Bash here, so the job will not inherit the module command'
  fi
  if is_listed "$name" available; then return; fi
  if [[ $position != elsewhere ]] && marked=$(marked_modulefile "$name"); then
    add_finding "$line" "$level" module-broken "$marked" "$REMOVE_MARK"
  elif ! is_listed "$name" all; then
    check_unlisted_module "$@"
  elif [[ $position == first ]]; then
    add_finding "$line" "$level" module-hierarchy \
      "module $name cannot be loaded until another module is loaded" "$(offer_routes "$name")"
  fi
}

check_unlisted_module() {
  local line=$1 name=$2 level=$3 position=$4 versions
  if [[ -z $(cached available_modules) ]]; then return; fi
  # Hidden modules and aliases are in no list.
  # shellcheck disable=SC2016
  if in_module_shell 'module is-avail "$1"' "$name" >/dev/null || ! time_is_left; then return; fi
  versions=$(offer_versions "$name")
  if [[ $position == elsewhere ]]; then
    if [[ -z $versions ]]; then return; fi
    level=warning
  elif [[ $position == later && -z $versions && -z $(cached all_modules) ]]; then
    # With no list of the hierarchy, an earlier module may bring it in.
    level=warning
  fi
  if scheduler_is_here; then
    add_finding "$line" "$level" module-unknown "there is no module $name here" "$versions"
  else
    note_absent "$line" warning "module $name"
  fi
}

# versions_differ MODULE MODULE: cuda, cuda/12 and cuda/12.5 may all be the same.
versions_differ() { [[ $1 == */* && $2 == */* && $1. != "$2".* && $2. != "$1".* ]]; }

# compare_with_build PIN: it matters most if the script runs one of the kit's programs.
compare_with_build() {
  local pin=$1 line name position may_be_loaded=no
  while IFS=$FIELD read -r line name _ position _; do
    if [[ $position == elsewhere ]]; then may_be_loaded=yes; fi
    if [[ ${name%%/*} != "${pin%%/*}" ]]; then continue; fi
    may_be_loaded=yes
    if versions_differ "$name" "$pin"; then
      add_finding "$line" warning build-and-job-env-differ \
        "the job loads $name, but the kit builds with $pin here"
    fi
  done < <(facts module)
  if [[ $may_be_loaded == yes ]] || has_fact sets-up-modules || ! has_fact kit-program; then return; fi
  IFS=$FIELD read -r line _ < <(facts kit-program)
  add_finding "$line" warning build-and-job-env-differ \
    "this program is built with $pin, which the job does not load"
}
