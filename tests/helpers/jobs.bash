# For the tests of jobs that are left alone. Load it after helpers/kit.

source "$ROOT/tests/helpers/lsf.bash"
source "$ROOT/tests/helpers/pbs.bash"

# use_site_of SCHEDULER: from now on, cuda-kit submits there.
use_site_of() {
  case $1 in
    local) export CUDA_KIT_SITE=local ;;
    slurm) shared_sandbox_cluster && export CUDA_KIT_SITE=sandbox ;;
    lsf) cd "$KIT" && new_lsf_site && cd - >/dev/null && export CUDA_KIT_SITE=stand-in ;;
    pbs) new_pbs_site && export CUDA_KIT_SITE=head ;;
  esac
}

# submit WORD...: leaves the job's id in $job.
submit() { job=$(cuda-kit submit "$@" 2>"$WORK/submit.err" 3>&-) || fail "$(<"$WORK/submit.err")"; }

has_started() { grep -qs 'STARTED = ' logs/*."$job".record; }

end_local_jobs() {
  local id
  while read -r _ id scheduler _; do
    if [[ $scheduler != local ]] || ! grep -qsazx "$id" "/proc/${id#*-}/cmdline"; then continue; fi
    kill "${id#*-}"
    within 10 has_ended "${id#*-}"
  done < <(cat "$HOME/.local/state/cuda-kit/jobs" 2>/dev/null)
}

end_all_jobs() { end_local_jobs && cancel_jobs && end_lsf && end_pbs; }
