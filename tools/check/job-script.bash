# Reads the job script in $scratch/script as text, through script.awk. No part of it is ever run.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Its options and their lines, by the roles in the schedulers' syntax files.
declare -A request=() request_line=()

# Chooses the script's scheduler, which is local if it has no directives, and adds the findings that its text alone gives.
read_job_script() {
  local part programs=() name option_names
  for part in "${kit}tools/check"/*.awk; do programs+=(-f "$part"); done
  kit_awk -v "site_scheduler=${setting[SCHEDULER]}" "${programs[@]}" "${kit}tools/schedulers"/*/syntax reading_script=yes - \
    <"$scratch/script" >"$scratch/facts"
  IFS=$FIELD read -r _ _ name _ < <(facts scheduler)
  use_scheduler "${name:-local}"
  each_fact 'error|warning' note_finding
  option_names=$(facts option | cut -d "$FIELD" -f 5 | tr '\n' ' ')
  each_fact option note_option
  each_fact 'kin-(takes|ignores|differs)' settle_kin
  each_record note_variable < <(scheduler_environment_options | sed "s/=/$FIELD/")
}

# facts TYPE: prints script.awk's records of that type, which is a regular expression.
facts() {
  if has_fact "$1"; then grep -E "^($1)$FIELD" "$scratch/facts"; fi
}

# has_fact TYPE: most types are absent from most scripts, and this starts no process.
has_fact() {
  local text=''
  IFS= read -rd '' text 2>/dev/null <"$scratch/facts" || true
  [[ $'\n'$text =~ $'\n'($1)$FIELD ]]
}

# each_fact TYPE FUNCTION: calls FUNCTION TYPE LINE NAME LEVEL AS_WRITTEN for each.
each_fact() { if has_fact "$1"; then each_record "$2" < <(facts "$1"); fi; }

# add_fact TYPE LINE FIELD...
add_fact() { { printf "%s$FIELD" "$@" && echo; } >>"$scratch/facts"; }

has_directives() { [[ $(chosen_scheduler) != local ]]; }

note_finding() { add_finding "$2" "$1" "${@:3}"; }

# settle_kin LEVEL LINE KIND TEXT ADVICE: the script may be for another scheduler with the same prefix.
settle_kin() {
  if scheduler_is_here && [[ $1 != kin-differs ]]; then
    # It says more than a doubt about the same line.
    sed -i -E "/^$2${FIELD}warning$FIELD(variable|placeholder)-in-directive/d" "$scratch/findings"
    add_finding "$2" error "${@:3}"
  elif scheduler_is_here || [[ $1 == kin-ignores ]]; then
    add_finding "$2" warning "${@:3}"
  elif [[ -z $(facts kin-sign) ]] && ! has_finding "$2"; then
    add_finding "$2" warning "$3" "$4 (under $(scheduler_says kin) this may not hold)" "${@:5}"
  fi
}

# note_variable OPTION VALUE
note_variable() {
  local role
  role=$(grep -E "^role-.* $1( |\$)" "${kit}tools/schedulers/$(chosen_scheduler)/syntax") || return 0
  role=${role%% *}
  note_option option 0 "${role#role-}" "$2"
}

# note_option option LINE ROLE VALUE [NAME]. A value that starts with $ has a variable or a placeholder, and is already a finding.
note_option() {
  local role=$3 value=${4-} kind text advice level
  if [[ $value != '$'* || $role == name ]] &&
    IFS=$'\t' read -r kind text advice level <<<"$(scheduler_value_fault "$role" "${value#$}" "${5-}" "$option_names")" && [[ -n $kind ]]; then
    if [[ ${level:-error} == error ]]; then add_finding "$2" error "$kind" "$text" "$advice"; else add_fact "$level" "$2" "$kind" "$text" "$advice"; fi
  fi
  # Cores that are dealt out so many to a host.
  if [[ $role == resources && $value =~ ptile=([1-9][0-9]{0,5}) ]]; then request[cores_per_node]=${BASH_REMATCH[1]}; fi
  if [[ $role == nodes ]] && has_trait whole-nodes; then note_option option "$2" gpus "$value"; fi
  if [[ $role == tasks && $value == 1 && -n ${request[tasks]-} ]]; then return; fi
  if [[ $role == resources && ${value,,} =~ gpu|shard|mps ]]; then role=gpus; fi
  if [[ $role == gpus && $value =~ (^|[:=])0$ ]]; then return; fi
  if [[ $role == *log ]]; then add_fact log "$2" "$value"; fi
  request[$role]=${value:-yes} request_line[$role]=$2
  if [[ -z $value && $role != @(exclusive|gpus|lost|component|stays|quiet) ]]; then unset "request[$role]"; fi
}
