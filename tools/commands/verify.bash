# Check each GPU of a job, by running the lessons on it
#
# It prints a verdict for each lesson, and writes the results as JUnit XML.
#
# Settings: NODES GPUS MINUTES QUEUE ACCOUNT
# Example: make verify GPUS=4
# Example: cuda-kit verify GPUS=4
# Manual: docs/site/verify.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

MOST_FAULTS_SHOWN=3

# True if the log shows a missing GPU, or a program that neither passed nor was skipped.
a_program_has_failed() {
  awk '{ sub(/^@[^ ]+ /, "") }
    /^verify-missing/ || (/^verify-result/ && $3 != "0" && $3 != "77") { found = 1 }
    END { exit !found }' "$scratch/log"
}

# Each program is looked at alone, so that one program's error is not taken for another's cause.
explain_failed_programs() {
  local name kind
  while read -r name; do
    failure_of "$name" "$scratch/table" | name_fault
  done < <(awk '$2 == "FAILED" { print $1 }' "$scratch/table") >"$scratch/kinds"
  while read -r kind; do
    describe_fault "$kind" >&2
  done < <(awk -v most="$MOST_FAULTS_SHOWN" '!seen[$0]++ && ++count <= most' "$scratch/kinds")
  warn "to look into one lesson:  $(suggest run PROG=name)"
}

read_command_line "$@"
prepare_programs
# Staff may type it in any folder.
if ((${#programs[@]} == 0)); then find_programs "${kit}src"; fi
if [[ -n ${setting[ARRAY]} ]]; then
  setting_error ARRAY "cannot be used with $(suggest verify), which is a single job"
fi
if ((setting[GPUS] == 0)); then setting_error GPUS "leaves $(suggest verify) no GPU to check"; fi
warn_of_mistyped_headings "${programs[@]}"
ask_for_most_memory
on_exit report_early_failure
check_before_queue

build_for_job --if-possible "${programs[@]}"
report_build
if ! build_succeeded && modules_have_loaded; then build_one_by_one; fi
build_succeeded || exit 1
[[ -n $(built_programs) ]] || die 'no program could be built here'

submit_job verify "$(verify_command)"
require_submitted
wait_for_job explain_endless_wait
verify_log >"$scratch/log"
judge_job

job_itself_failed=no
if [[ ${job[verdict]} != passed ]] && ! a_program_has_failed; then
  job_itself_failed=yes
  echo "verify-failure job it ended as ${job[state]:-unknown}, but no lesson failed" \
    >>"$scratch/log"
fi
single=$(built_programs_that single | xargs)
mpi=$(built_programs_that mpi | xargs)
if verify_report "${job[id]}" "$single" "$mpi" <"$scratch/log" | tee "$scratch/table"; then exit; fi

if [[ ${job[verdict]} == passed ]]; then record VERDICT failed; fi
if [[ $job_itself_failed == yes ]]; then explain_submitted_job; else explain_failed_programs; fi
exit 1
