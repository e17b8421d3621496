# Prints what make explain has to say.

quote_lines() { printable | sed '/^ *$/d; s/^ */  > /'; }

# print_finding KIND RIVALS LINE
print_finding() {
  local description tell
  description=$(describe_fault "$1")
  echo "${description%%$'\n'*}"
  # A line that names its own kind has been read already, unless it also says where in the source.
  if [[ $3 != *"[$1]"* || $3 == 'CPU runtime: '* ]]; then quote_lines <<<"$3"; fi
  if (($2 > 0)) && tell=$(fault_field "$1" tell); then echo "  It is this one if: $tell"; fi
  echo "${description#*$'\n'}"
}

# The script that is kept beside the log tells.
is_users_command() { grep -qsF "$(own_environment_lines | sed -n 1p)" "${log%%?(_+([0-9])).out}.sh"; }

print_unknown() {
  local name
  echo 'The cause is not known: nothing here matches a known fault. The lines that matter:'
  { echo "$record" && sed -n 1,6p <<<"$trouble" && tail -n 4 <<<"$ending"; } | awk '!seen[$0]++' | quote_lines
  # The job script ran to its end, and what failed was neither a missing command nor killed from outside.
  if [[ $ending =~ cuda-kit:\ ([^ ]+)\ exited\ with\ status\ $status($|[^0-9]) ]] &&
    ((status > 0 && (status < 124 || status >= 132 && status <= 136))); then
    name=$(printable <<<"${BASH_REMATCH[1]}")
    echo "The job itself ran, and it was $name that failed, so look for a mistake in that first."
    if is_users_command; then
      echo 'To try it by hand on a node:  make shell'
    elif grep -qa '^sanitize: AddressSanitizer' "$log"; then
      echo 'If the checks above show nothing, look at its arithmetic and its logic.'
    else
      echo "  make sanitize DEVICE=cpu $(program_words "$name")"
      echo 'If it works elsewhere, check the cluster:  make doctor'
    fi
    return
  fi
  echo 'For a support ticket, send the lines above, the job script, the output of make doctor, and:'
  printf '  %-8s %s\n' when: "$(date '+%F %T %Z')" who: "$(id -un) on $(uname -n)${setting[SITE]:+, site ${setting[SITE]}}" \
    job: "${id:-give its id}" log: "${log:+$(realpath -- "$log")}" folder: "$project_dir" \
    modules: "${LOADEDMODULES:-none in this shell}" | printable
}

log_text() { job_output "$log" && echo && job_report "$log" && cat <"${error_log:-/dev/null}"; }

# print_explanation LOG [ERROR_LOG ID PHASE STATE RECORD]: any may be empty. RECORD is the scheduler's account.
print_explanation() {
  local log=$1 error_log=${2-} id=${3-} phase=${4-} state=${5-} record=${6-}
  local suspects='' ending='' trouble='' status='' outcome=unknown findings kind rivals line about=${3:+job $3${5:+ is $5}}
  if [[ -n $log ]]; then
    about+="${about:+; }reading $(shown "$log")${error_log:+ and $(shown "$error_log")}"
    suspects=$(log_text | suspect_lines) status=$(log_status "$log")
    ending=$(job_report "$log" | last_lines && job_output "$log" | last_lines && last_lines <"${error_log:-/dev/null}")
  fi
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

  findings=$(rank_faults "$outcome" <<<"$suspects"$'\n'"$ending"$'\n'"$record")
  if [[ -n $findings ]]; then
    while read -r kind rivals line; do print_finding "$kind" "$rivals" "$line"; done <<<"$findings"
    return
  fi

  if [[ -n $log && $outcome == @(failed|unknown) ]]; then trouble=$(log_text | trouble_lines); fi
  if [[ $outcome == unknown && -n $trouble ]]; then echo 'The log does not say how the job ended, so it may have succeeded.'; fi
  if [[ $outcome == failed || -n $trouble || ($outcome == unknown && -n $id) ]]; then
    print_unknown | as_advice
  elif [[ $outcome != unknown ]]; then
    echo "No fault found: $outcome."
  elif [[ -s $log ]]; then
    as_advice 'No fault found, but the log does not say how the job ended. The scheduler may:  make explain JOB=id'
  else
    as_advice 'No fault found: the log is empty. The scheduler may know more:  make explain JOB=id'
  fi
}
