# Prints what make explain has to say.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# An explanation says this whenever a job has passed in spite of an error. run looks for it.
SCRIPT_GOES_ON='script goes on after a command has failed'

quote_lines() { printable | sed '/^ *$/d; s/^ */  > /'; }

# lines_marked MARK: those of the findings.
lines_marked() { sed -n "s/ *\$//; s/^$1 [^ ]* //p" <<<"$findings"; }

# print_section HEADING LINES [SHOWN]: each line once, but for those already shown; with none, not even the heading.
print_section() {
  local lines
  if [[ -z $2 ]]; then return; fi
  lines=$(grep -avxF -e "${3-}" <<<"$2" | awk '!seen[$0]++') || true
  [[ -z $lines ]] || { echo "$1" && quote_lines <<<"$lines"; }
}

# The first certain kind, and the lines of any others.
print_finding() {
  local kind line description
  read -r _ kind line <<<"$certain"
  description=$(describe_fault "$kind")
  line+=$'\n'$(lines_marked support)
  print_section "${description%%$'\n'*}" "$line"
  echo "${description#*$'\n'}"
  print_section 'Earlier in the log, and perhaps the first cause:' "$(lines_marked earlier)" "$line"
  print_section 'Later in the log, perhaps as a result:' "$(lines_marked certain | head -n 4 && lines_marked later)" "$line"
}

# With no name in brackets, since the log does not tell them apart.
print_possible_causes() {
  local kind tell
  [[ -z $possible ]] || echo 'Such a line can have these causes, among others:'
  while read -r _ kind _; do
    [[ -n $kind ]] || continue
    echo "- $(fault_field "$kind" cause)"
    if tell=$(fault_field "$kind" tell); then echo "  It is this one if: $tell"; fi
    fault_field "$kind" fix | sed 's/^/  /'
  done < <(head -n 3 <<<"$possible")
}

print_lines_that_matter() {
  local first last
  first=$trouble$'\n'$(lines_marked possible | head -n 3)
  # Only what comes after those lines.
  last=$(first=$first awk 'BEGIN { for (n = split(ENVIRON["first"], lines, "\n"); n > 0; n--) is_shown[lines[n]] }
    $0 in is_shown { rest = ""; next } /[A-Za-z0-9]/ { rest = rest $0 "\n" } END { printf "%s", rest }' <<<"$ending" | tail -n 6)
  print_section 'What looks like the error:' "$first"
  print_section 'How it ends:' "$last"
  print_section "The scheduler's record:" "$record" "$first"
}

# The script that is kept beside the log tells.
is_users_command() { grep -qsF "$OWN_ENVIRONMENT_COMMENT" "${log%%?(_+([0-9])).out}.sh"; }

print_next_steps() {
  local name
  if [[ -z $id$status && $ending =~ ld\ returned|errors?\ detected\ in|make[^$'\n']*\*\*\* ]]; then
    echo 'It was a build that failed: begin with its first error.'
    echo "If it builds elsewhere, check the cluster:  $(suggest doctor)"
    return
  fi
  # The job script ran to its end, and what failed was neither a missing command nor killed from outside.
  if [[ $ending =~ cuda-kit:\ ([^ ]+)\ exited\ with\ status\ $status($|[^0-9]) ]] &&
    ((status > 0 && (status < 124 || status >= 132 && status <= 136))); then
    name=$(printable <<<"${BASH_REMATCH[1]}")
    echo "The job itself ran, and it was $name that failed, so look for a mistake in that first."
    if is_users_command; then
      echo "To try it by hand on a node:  $(suggest shell)"
    elif grep -qa '^sanitize: AddressSanitizer' "$log"; then
      echo 'If the checks above show nothing, look at its arithmetic and its logic.'
    else
      echo "  $(suggest_again sanitize "DEVICE=cpu PROG=$name")"
      echo "If it works elsewhere, check the cluster:  $(suggest doctor)"
    fi
    return
  fi
  if [[ $trouble =~ [a-z]Error:\  ]]; then
    echo 'It was the program that raised that error, so look there first.'
    echo "To try it by hand on a node:  $(suggest shell)"
    return
  fi
  echo 'To see which command fails, put the line  set -x  before the commands of the job script.'
  echo "For a support ticket, send the lines above, the job script, the output of $(suggest doctor), and:"
  printf '  %-8s %s\n' when: "$(date '+%F %T %Z')" who: "$(id -un) on $(uname -n)${setting[SITE]:+, site ${setting[SITE]}}" \
    job: "${id:-give its id}" log: "${log:+$(realpath -- "$log")}" folder: "$project_dir" \
    modules: "${LOADEDMODULES:-none in this shell}" | printable
}

print_unknown() {
  if [[ $phase == pending ]]; then
    echo 'Why it waits is not certain. The scheduler says:'
    quote_lines <<<"${record%%$'\n'*}"
    print_possible_causes
    return
  fi
  if [[ $outcome == failed || -n $id ]]; then
    echo 'The cause is not known.'
  elif [[ $outcome == well ]]; then
    echo 'The log does not give the status of the job. Its last words sound like a success.'
  else
    echo 'The log does not say how the job ended. If it failed, the cause is not known.'
  fi
  print_lines_that_matter
  [[ $outcome == well ]] || print_possible_causes
  if [[ $outcome == failed || -n $id ]]; then
    print_next_steps
  else
    echo "The scheduler may know more:  $(suggest explain JOB=id)"
  fi
}

last_attempt() {
  if ((first_line == 1)); then
    job_output "$log"
  else
    job_output "$log" | tail -n "+$first_line"
  fi
}

log_text() {
  last_attempt
  echo
  job_report "$log"
  if [[ -n $error_log ]]; then cat <"$error_log"; fi
}

last_lines_of_logs() {
  if has_report "$log"; then job_report "$log" | last_lines; fi
  last_attempt | last_lines
  if [[ -n $error_log ]]; then last_lines <"$error_log"; fi
}

# print_explanation LOG [ERROR_LOG ID PHASE STATE RECORD]: any may be empty. RECORD is the scheduler's account.
print_explanation() {
  local log=$1 error_log=${2-} id=${3-} phase=${4-} state=${5-} record=${6-}
  local first_line=1 suspects='' ending='' trouble='' status='' outcome=unknown
  local findings certain possible about=${3:+job $3${5:+ is $5}}
  if [[ -n $log ]]; then
    about+="${about:+; }reading $(short_path "$log")${error_log:+ and $(short_path "$error_log")}"
    first_line=$(last_attempt_start "$log")
    suspects=$(log_text | suspect_lines) status=$(log_status "$log")
    ending=$(last_lines_of_logs)
  fi
  # A log is read with no site, so it alone tells whose advice fits.
  [[ -n ${setting[SCHEDULER]-} ]] || set_setting SCHEDULER "$(sole_scheduler_in "$suspects"$'\n'"$ending")" 'the log'
  printable <<<"cuda-kit: $about"

  if [[ $phase == running ]]; then
    outcome='the job is still running'
  elif [[ $status == 77 && $phase != pending ]] && ! is_users_command; then
    outcome='the program was skipped, since it cannot run here (status 77)'
  elif [[ $phase == @(pending|failed) || ${status:-0} != 0 ]]; then
    outcome=failed
  elif [[ $status == 0 || $phase == succeeded ]]; then
    outcome='the job succeeded'
  fi

  findings=$(rank_faults "$outcome" <<<"$suspects"$'\n'"$ending${record:+$'\n'$record}")
  outcome=$(sed -n 's/^ending //p' <<<"$findings")
  certain=$(grep -a '^certain ' <<<"$findings") possible=$(grep -a '^possible ' <<<"$findings") || true
  if [[ -n $certain ]]; then
    # What the scheduler's record says, such as that it lost the log, is no command's failure.
    if [[ $outcome != @(failed|unknown) && $record != *"${certain#* * }"* ]]; then
      echo "A $SCRIPT_GOES_ON, as this one did:"
    fi
    print_finding
  elif [[ $outcome == 'the job succeeded' && -n $(lines_marked stray) ]]; then
    print_section "The status of the job is 0. But a $SCRIPT_GOES_ON, and this looks like an error:" \
      "$(lines_marked stray)"
    echo 'To have the job fail there, put the line  set -e  before the commands of its script.'
  elif [[ $outcome != @(failed|unknown|well) ]]; then
    echo "No fault found: $outcome."
  elif [[ -n $log && ! -s $log && -z $id ]]; then
    echo "The cause is not known: the log is empty. The scheduler may know more:  $(suggest explain JOB=id)"
  else
    if [[ -n $log ]]; then trouble=$(log_text | error_lines); fi
    print_unknown
  fi
}
