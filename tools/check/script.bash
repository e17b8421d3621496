# make doctor SCRIPT=file: checks anybody's job script, and reports by file and line.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

MOST_FINDINGS=40

check_script() {
  [[ $1 != *.$SOURCE_ENDING ]] || die "$1 is source code, and not a job script" "To build and run it:  $(suggest run "SOURCE=$(quote "$1")")"
  # The scheduler is shown it with its line ends mended, so that it can judge the rest.
  read_text "$1" >"$scratch/script"
  read_job_script
  ask_scheduler
  check_bytes "$1"
  check_shell_syntax
  check_paths "$1"
  check_script_modules
  report_absent
  if has_directives; then check_request && check_site_rules && check_use; fi
  print_script_findings "${1//[[:cntrl:]]/?}"
}

note_unread_site() { add_finding 0 warning "$1" "the site's own rules are unchecked: $2" "${@:3}"; }

check_bytes() {
  local line lenient=0
  [[ $(head -c 3 <"$1") != $'\xef\xbb\xbf' ]] ||
    add_finding 1 error shebang-missing 'the file starts with an invisible byte-order mark' 'Save it as UTF-8 with no BOM.'
  # Such a scheduler takes it for a blank, and the shell never sees it in a comment.
  if has_trait posix; then lenient=1; fi
  line=$(awk -v "lenient=$lenient" 'lenient && /^#[^!][^\r]*\r$/ { next } /\r$/ || NR == 1 && /\r/ { print NR; exit }' <"$1")
  [[ -z $line ]] || add_finding "$line" error dos-line-ends 'this line ends in a carriage return'
}

check_shell_syntax() {
  local said level=error
  [[ $(facts scheduler) == *"$FIELD"?(ba)sh"$FIELD" ]] || return 0
  # -n parses and runs nothing.
  ! said=$(run_with_timeout bash -O extglob -n "$scratch/script" 2>&1) && [[ $said =~ line\ ([0-9]+):\ ((syntax|unexpected)[^$'\n']*) ]] || return 0
  # The shell never reads what follows an exit, and without a #! line the shell is a guess.
  awk -v last="${BASH_REMATCH[1]}" 'NR == 1 && !/^#!/ || NR <= last && /^(exit|exec )/ { exit 1 }' <"$scratch/script" || level=warning
  add_finding "${BASH_REMATCH[1]}" "$level" script-syntax "${BASH_REMATCH[2]:0:200}"
}

# print_script_finding FILE LINE LEVEL KIND TEXT ADVICE...
print_script_finding() {
  printf '%s\n' "$1:$(($2 > 0 ? $2 : 1)): $3: $5 [$4]"
  conclude '    ' "$3" "$4" "${@:6}"
}

print_script_findings() {
  local place rest errors warnings title outcome
  each_record print_script_finding "$1" < <(while IFS=$FIELD read -r place rest; do
    [[ $place == [0-9]* ]] || place=${request_line[$place]-0}
    printf '%s\n' "$place$FIELD$rest"
  done <"$scratch/findings" | sort -s -n -t "$FIELD" -k 1,1 | sed -n "1,${MOST_FINDINGS}p")

  errors=$(findings_at '[a-z0-9]+' error | wc -l) warnings=$(findings_at '[a-z0-9]+' warning | wc -l) title=$(scheduler_says title) || true
  ((errors == 0)) || : >"$scratch/failed"
  case $title:${answer[trial]} in
    :*) outcome='It has no directives.' ;;
    *:accepted) outcome="$title accepts its request." ;;
    *:refused) outcome="$(refusal_of it)." ;;
    *) outcome="$title gave no verdict, so the site's own rules are unchecked." ;;
  esac
  if [[ ${answer[trial]} == none && -n ${answer[queues]} ]] && has_trait paper-trial; then
    outcome="$title has no trial run: the limits that it shows were checked, and the site's own rules were not."
  fi
  [[ -z $title ]] || scheduler_is_here || outcome="The queue, account and limits are unchecked: there is no $title here."
  say "$1: $(count_of "$errors" error), $(count_of "$warnings" warning). $outcome"
}

count_of() { if (($1 == 1)); then echo "1 $2"; else echo "$1 $2s"; fi; }
