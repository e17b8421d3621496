# Reads the job script in $scratch/script, with the awk files in script/. No part of it is run.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What the script asks for, and on which lines, by the roles in the schedulers' syntax files.
declare -A request=() request_line=()
# The records that script/examine.awk has printed, by their type.
declare -A records_of_type=()

# script_awk ARGUMENT...: runs awk on the script, with the tokenizer.
script_awk() {
  local folder=${kit}tools/check/script
  kit_awk -f "$folder/input.awk" -f "$folder/tokenizer.awk" -f "$folder/prefixes.awk" "$@" \
    "${kit}tools/schedulers"/*/syntax - <"$scratch/script"
}

# Chooses the scheduler that the script is written for; local if it has no directives.
use_scripts_scheduler() {
  use_scheduler "$(script_awk -v "site_scheduler=${setting[SCHEDULER]}" \
    -f "${kit}tools/check/script/which-scheduler.awk")"
}

has_directives() { [[ $(chosen_scheduler) != local ]]; }

# PBS starts a job in $HOME. But make run, or another scheduler, starts it where it was submitted.
job_starts_at_home() {
  has_trait starts-at-home || return 1
  if scheduler_is_here; then return 0; fi
  [[ -z ${answer[submitting]-} && ${setting[SCHEDULER]:-local} == @(local|"$(chosen_scheduler)") ]]
}

# examine_text [AWK_OPTION...]: prints the records of script/examine.awk. It asks no scheduler.
examine_text() {
  local options=() name
  for name in examine first-line directive-lines options option-mistakes lists values \
    placeholders units request commands programs paths; do
    options+=(-f "${kit}tools/check/script/$name.awk")
  done
  options+=(-f "${kit}tools/schedulers/$(chosen_scheduler)/values.awk")
  script_awk "${options[@]}" -v "scheduler=$(chosen_scheduler)" "$@"
}

# follow_text [AWK_OPTION...]: as examine_text, and then the records of script/follow.awk.
follow_text() {
  local options=() name
  for name in follow blocks branches builtins steps variables expansions \
    arithmetic filters conditions; do
    options+=(-f "${kit}tools/check/script/$name.awk")
  done
  examine_text "${options[@]}" "$@"
}

# apply_text_rules [AWK_OPTION...]: call it after await_trial, since a finding's level may depend
# on what the scheduler has said.
apply_text_rules() {
  local options=("$@" -v "trial=${answer[trial]}")
  options+=(-v "refusal_kind=${answer[kind]}" -v "refusal_role=$(role_of_refusal)")
  if scheduler_is_here; then options+=(-v on_cluster=1); fi
  if job_starts_at_home; then options+=(-v starts_at_home=1); fi
  refusal=${answer[refusal]} environment_options=$(scheduler_environment_options) \
    examine_text "${options[@]}" >"$scratch/records"
  each_record take_record <"$scratch/records"
}

take_record() {
  case $1 in
    finding) add_finding "${@:2}" ;;
    request) request[$3]=$4 request_line[$3]=$2 ;;
    *) add_fact "$@" ;;
  esac
}

# add_fact TYPE LINE [FIELD...]
add_fact() {
  local record
  printf -v record "%s$FIELD" "${@:2}"
  records_of_type[$1]+=$record$'\n'
}

forget_facts() { records_of_type=(); }

# facts TYPE: prints those records, each from its line's number on.
facts() { printf %s "${records_of_type[$1]-}"; }

has_fact() { [[ -n ${records_of_type[$1]-} ]]; }

# each_fact TYPE FUNCTION: calls FUNCTION LINE FIELD... for each.
each_fact() { each_record "$2" <<<"${records_of_type[$1]-}"; }
