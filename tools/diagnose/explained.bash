# The steps of a build and of a job, each followed by an explanation if it fails.

# Keeps the failure for a later make explain. The kit's own refusals have said it all.
explain_failure() {
  local file=$LAST_FAILURE
  (write_output "$file" <"$scratch/errors") 2>/dev/null || file=$scratch/errors
  [[ $1 == refusal ]] || (explain_log "$file") >&2 || true
  return 1
}

# build_or_explain [--if-possible] NAME...
build_or_explain() {
  local status=0
  build_programs "$@" || status=$?
  warn_of_waiting_jobs
  ((status != 0)) || { remove_output "$LAST_FAILURE" && return; }
  ! compgen -G 'jobs/*.sh' >/dev/null || warn 'until make succeeds, a job script may run the code as it was last built'
  explain_failure "$(has_refused && echo refusal)"
}

explain_own_job() { (explain_job "${job[id]}") >&2 || true; }

explain_endless_wait() {
  never_clears "$1" || return 0
  explain_own_job
  warn "job ${job[id]} will not start as it is; Ctrl-C cancels it"
}

# submit_and_wait NAME [COMMAND [GOAL...]]: after prepare_job.
submit_and_wait() {
  submit_job "$@" || explain_failure '' || exit
  wait_for_job explain_endless_wait
}

# run_job NAME [COMMAND [GOAL...]]: the whole life. Exits unless the job succeeded.
run_job() {
  local status
  submit_and_wait "$@"
  show_logs
  status=$(job_status)
  case $status in
    0) return ;;
    77) warn "$1 was skipped: it cannot run here" ;;
    # The checker's finding has said where, why and how to mend it.
    *) logs_have '^CPU runtime: .+:[1-9][0-9]*: .* \[[a-z-]+\]$' || explain_own_job ;;
  esac
  exit "$status"
}
