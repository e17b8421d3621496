# Finds the files that a job misses because its scheduler starts it in $HOME.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The folder where the job starts. Elsewhere, make run or another scheduler starts it where it was submitted.
first_folder() {
  if [[ -n ${request[folder]-} ]]; then
    echo "${request[folder]}"
  elif [[ -n ${request[staged]-} ]]; then
    echo '$'
  elif has_trait starts-at-home && [[ -z ${request[stays]-} ]] &&
    { scheduler_is_here || [[ -z ${answer[submitting]-} && ${setting[SCHEDULER]:-local} == @(local|"$(chosen_scheduler)") ]]; }; then
    echo '~'
  else
    echo .
  fi
}

# misses_from_home TYPE LINE PATH LEVEL AS_WRITTEN: true, with one finding for the script, if the file is missed for that reason.
misses_from_home() {
  local name=${3#@/} level=$4 where='it is in the submit folder'
  [[ ${request[start]} == '~' && $3 == @/* && $1 != command && $level != made && ! -e $HOME/$name ]] || return 1
  find_places "./$name"
  if any_place -e; then
    # A shell looks for its script on PATH too, and a login shell's own files may change folder.
    if ! scheduler_is_here || [[ -n $(facts "may-move") ]] || { [[ $1 == input && $5 != */* ]] && have "$5"; } ||
      grep -qsF -- "$(scheduler_says submit-folder)" ~/.{bash_profile,bash_login,profile,bashrc,login,cshrc,tcshrc,zshrc} /etc/profile.d/*; then
      level=warning
    fi
  elif ! scheduler_is_here && [[ $1 == @(program|input) && ${name#./} != */* ]]; then
    level=warning where=''
  else
    return 1
  fi
  add_fact missed "$2" "$level" "$(scheduler_says title) starts the job in your home folder, and looks for $5 there${where:+, but $where}"
}

# The first line that is sure to fail, or else the first.
report_missed() {
  local line level text
  IFS=$FIELD read -r _ line level text _ < <(facts missed | sort -s -t "$FIELD" -k 3,3 -k 2,2n) || return 0
  add_finding "$line" "$level" job-starts-in-home "$text"
}
