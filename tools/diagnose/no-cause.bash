# Says what can be said of a failure for which the catalogue has no certain cause.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

has_surely_failed() { [[ ${failure[outcome]} == failed || -n ${failure[id]} ]]; }

may_have_other_cause() { [[ $'\n'$(lines_marked possible)$'\n' == *$'\n'"$1"$'\n'* ]]; }

print_without_cause() {
  if [[ ${failure[phase]} == pending ]]; then
    echo 'The kit cannot tell for certain why the job waits. The scheduler says:'
    sed -n '1s/^pending //p' <<<"${failure[report]}" | quote_lines
    print_possible_causes
  elif has_mark own && ! may_have_other_cause "$(lines_marked own)"; then
    print_own_error
  elif [[ -n ${failure[log]} && ! -s ${failure[log]} && -z ${failure[id]} ]]; then
    echo "The cause is not known: the log is empty. The scheduler may know more:  $(suggest explain JOB=id)"
  elif has_surely_failed; then
    echo 'The cause is not known.'
    print_lines_that_matter
    print_possible_causes
    print_next_steps
  else
    print_unknown_ending
  fi
}

print_unknown_ending() {
  if [[ ${failure[outcome]} == well ]]; then
    echo 'The log does not give the status of the job. Its last lines sound like a success.'
    print_lines_that_matter
  else
    echo 'The log does not say how the job ended. If it failed, the cause is not known.'
    print_lines_that_matter
    print_possible_causes
  fi
  echo "The scheduler may know more:  $(suggest explain JOB=id)"
}

# They get no name in brackets, since the log does not tell them apart.
print_possible_causes() {
  local kind line tell
  has_mark possible || return 0
  name_cuda_error "$(lines_marked possible)"
  echo 'This message can have several causes. Here are some of them:'
  while read -r _ kind line; do
    echo "- $(fault_field "$kind" cause "$line")"
    if tell=$(fault_field "$kind" tell); then echo "  How to recognise it: $tell"; fi
    fault_field "$kind" fix "$line" | sed 's/^/  /'
  done < <(grep -a -m 3 '^possible ' <<<"${failure[findings]}")
}

# lines_after LINES: prints what comes after the last of them, at the end of the log.
lines_after() {
  shown=$1 awk '
    BEGIN { for (n = split(ENVIRON["shown"], lines, "\n"); n > 0; n--) is_shown[lines[n]] = 1 }
    /[A-Za-z0-9]/ { rest = rest $0 "\n" }
    $0 in is_shown { rest = "" }
    END { printf "%s", rest }' <<<"${failure[ending]}"
}

print_lines_that_matter() {
  local errors=''
  if [[ -n ${failure[log]} ]]; then errors=$(log_text | error_lines); fi
  errors+=$'\n'$(lines_marked possible | sed -n 1,3p)
  print_section 'What looks like the error:' "$errors"
  print_section 'How the log ends:' "$(lines_after "$errors" | tail -n 6)" "$errors"
  print_section "The scheduler's record:" "${failure[report]}" "$errors"
}

# with_its_place LINE: prints an error, with the lines round it that say where and why.
with_its_place() {
  local line=$1 nearby
  nearby=$(log_text | short_lines | grep -aF -m 1 -B 80 -A 1 -e "$line") || true
  # In a traceback, the user's own file says more than a library's.
  line=$line awk '
    index($0, ENVIRON["line"]) { is_past = 1; next }
    is_past { if (/what\(\)/) reason = $0; next }
    /Traceback \(/ { place = "" }
    /File ".*", line [0-9]|^ *At line [0-9]+ of file/ {
      if (place == "" || !/(site|dist)-packages|\/lib\/python/) place = $0
    }
    END { print place "\n" ENVIRON["line"] "\n" reason }' <<<"$nearby"
}

print_own_error() {
  local line shown
  line=$(lines_marked own)
  shown=$(with_its_place "$line")
  print_section 'The program stopped with an error of its own:' "$shown"
  echo "The program itself raised that error, so first check the program's code and its input."
  print_section "$EARLIER_HEADING" \
    "$(lines_marked possible | grep -avE 'CANCELLED|Killed|Aborted' | sed -n 1,2p)" "$shown"
  if [[ -n ${failure[id]} ]]; then echo "To try the program on a node:  $(suggest shell)"; fi
}

# Prints the program's name if the job script has run to its end, and what failed was neither a
# missing command nor killed from outside.
program_that_failed() {
  local status=${failure[status]}
  local verdict_line="cuda-kit: ([A-Za-z0-9_.+-]+) exited with status $status(\$|[^0-9])"
  [[ ${failure[ending]} =~ $verdict_line ]] || return 1
  ((status > 0 && (status < 124 || status >= 132 && status <= 136))) || return 1
  echo "${BASH_REMATCH[1]}"
}

is_failed_build() {
  local signs=$'ld returned|errors? detected in|make[^\n]*\\*\\*\\*'
  [[ -z ${failure[id]}${failure[status]} && ${failure[ending]} =~ $signs ]]
}

is_failed_submission() { [[ -z ${failure[id]}${failure[status]} ]] && has_mark refusal; }

has_exception() { [[ $(lines_marked stray) =~ [a-z](Error|Exception):\  ]]; }

print_next_steps() {
  local name
  if is_failed_build; then
    echo 'A build has failed. Fix its first error, which often causes the later errors.'
    echo "If the program builds elsewhere, check the cluster:  $(suggest doctor)"
  elif is_failed_submission; then
    echo "The job was not accepted, so its script has not run. Read the scheduler's message."
    print_ticket
  elif has_exception; then
    echo 'Such an exception can come from the program, from its libraries or from the node.'
    echo "To find out which, try the program on a node:  $(suggest shell)"
  elif name=$(program_that_failed); then
    print_steps_for_program "$name"
  else
    if script_has_run; then
      echo 'To see which command fails, put the line  set -x  before the commands of the job script.'
    fi
    print_ticket
  fi
}

script_has_run() { [[ -s ${failure[log]} && ! ${failure[log]} -ef $(last_failure_file) ]]; }

print_steps_for_program() {
  local name=$1 sanitize
  if has_mark possible; then
    echo "If none of those causes fits, look for a mistake in the program $name."
  else
    echo "The job itself ran, but $name failed. So look for a mistake in that program first."
  fi
  if grep -qa '^sanitize: AddressSanitizer' "${failure[log]}"; then
    echo "If the checks above show nothing, look at the program's arithmetic and logic."
  elif ! is_users_command && sanitize=$(advise_again sanitize "DEVICE=cpu PROG=$name"); then
    echo "  $sanitize"
    echo "If the program works elsewhere, check the cluster:  $(suggest doctor)"
  else
    echo "To try the program on a node:  $(suggest shell)"
  fi
}

print_ticket() {
  local log=${failure[log]:+$(realpath -- "${failure[log]}")}
  echo "For a support ticket, send the lines above, the job script, the output of $(suggest doctor), and:"
  printf '  %-8s %s\n' when: "$(date '+%F %T %Z')" \
    who: "$(id -un) on $(uname -n)${setting[SITE]:+, site ${setting[SITE]}}" \
    job: "${failure[id]:-(add the job id)}" log: "$log" folder: "$project_dir" \
    modules: "${LOADEDMODULES:-none in this shell}" | printable
}
