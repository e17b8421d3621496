# make doctor SCRIPT=file: checks anybody's job script, and reports by file and line.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

MOST_FINDINGS=40

check_script() {
  local script=$1
  if is_source_file "$script"; then
    die "$script is source code, and not a job script" \
      "To build and run it:  $(suggest run "SOURCE=$(quote "$script")")"
  fi
  # The scheduler is shown it with its line ends fixed, so that it can judge the rest.
  read_text "$script" >"$scratch/script"
  use_scripts_scheduler
  ask_scheduler
  await_trial warning
  apply_text_rules
  check_bytes "$script"
  check_shell_syntax
  check_paths "$script"
  check_script_modules
  report_absent
  if has_directives; then
    check_request
    check_site_rules
    check_use
  fi
  print_script_findings "${script//[[:cntrl:]]/?}"
}

is_source_file() { [[ $1 == *.@(cu|cuf|c|cc|cpp|f90) ]]; }

# note_unread_site KIND TEXT ADVICE...
note_unread_site() { add_finding 0 warning "$1" "the site's own rules are unchecked: $2" "${@:3}"; }

check_bytes() {
  local script=$1 line
  if [[ $(head -c 3 <"$script") == "$BYTE_ORDER_MARK" ]]; then
    add_finding 1 error shebang-missing 'the file starts with an invisible byte-order mark' \
      'Save it as UTF-8 with no BOM.'
  fi
  # In a comment the shell never sees it, and such a scheduler takes it for a blank.
  line=$(awk -v "comments_are_safe=$(has_trait posix && echo 1)" '
    comments_are_safe && /^#[^!][^\r]*\r$/ { next }
    /\r$/ || (NR == 1 && /\r/) { print NR; exit }' <"$script")
  if [[ -n $line ]]; then
    add_finding "$line" error dos-line-ends 'this line ends in a carriage return'
  fi
}

check_shell_syntax() {
  local said line problem level=error exit_line form=$'line ([0-9]+): ((syntax|unexpected)[^\n]*)'
  has_fact bash-can-parse || return 0
  # With -n, Bash parses the script and runs nothing.
  if said=$(run_with_timeout bash -O extglob -n "$scratch/script" 2>&1); then return; fi
  [[ $said =~ $form ]] || return 0
  line=${BASH_REMATCH[1]} problem=${BASH_REMATCH[2]:0:200}
  # The shell never reads what follows an exit. And with no #! line, the shell is a guess.
  IFS=$FIELD read -r exit_line _ <<<"$(facts exits-early)"
  if ((${exit_line:-$line} < line)) || ! has_fact interpreter; then level=warning; fi
  add_finding "$line" "$level" script-syntax "$problem"
}

print_script_findings() {
  local script=$1 errors warnings
  each_record print_script_finding "$script" < <(findings_by_line | sed -n "1,${MOST_FINDINGS}p")
  errors=$(findings_at '[a-z0-9]+' error | wc -l)
  warnings=$(findings_at '[a-z0-9]+' warning | wc -l)
  if ((errors > 0)); then note_an_error; fi
  say "$script: $(count_of "$errors" error), $(count_of "$warnings" warning). $(trial_in_words)"
}

# Prints the findings in the order of the script, each with a line's number for its place.
findings_by_line() {
  local place rest
  findings_at '[a-z0-9]+' | while IFS=$FIELD read -r place rest; do
    if [[ $place != [0-9]* ]]; then place=${request_line[$place]-0}; fi
    printf '%s\n' "$((place > 0 ? place : 1))$FIELD$rest"
  done | sort -s -n -t "$FIELD" -k 1,1
}

# print_script_finding SCRIPT LINE LEVEL KIND TEXT ADVICE...
print_script_finding() {
  local script=$1 line=$2 level=$3 kind=$4 text=$5
  printf '%s\n' "$script:$line: $level: $text [$kind]"
  print_advice '    ' "$kind" "${@:6}"
}

trial_in_words() {
  local title
  title=$(scheduler_says title)
  if ! has_directives; then
    echo 'The script has no scheduler directives.'
  elif ! scheduler_is_here; then
    echo "The queue, account and limits are unchecked: there is no $title here."
  elif [[ ${answer[trial]} == accepted ]]; then
    echo "$title accepts its request."
  elif [[ ${answer[trial]} == refused ]]; then
    echo "$(refusal_of it)."
  elif has_trait paper-trial && [[ -n ${answer[queues]} ]]; then
    echo "$title has no trial run: its queues and limits were checked, and its other rules were not."
  else
    echo "$title did not say whether it accepts the job, so the site's own rules are unchecked."
  fi
}

# count_of NUMBER NOUN
count_of() { if (($1 == 1)); then echo "1 $2"; else echo "$1 $2s"; fi; }
