# Job scripts and sessions under PBS Professional and OpenPBS.
# ../contract.bash says what each function does.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# A job that runs again must add to its log. And a node's tasks need not be as many as its GPUs.
scheduler_update_template() {
  sed -e 's/exec >@LOG@/exec >>@LOG@/' -e "s/mpiprocs=@GPUS@/mpiprocs=$tasks_per_node/"
}

scheduler_log_pattern() { printf '%s\n' "$1"; }

# Within quotes, qsub knows no escapes.
scheduler_escape() { printf '%s\n' "$2" | sed "s/\"/\"'\"'\"/g"; }

# True at a site that takes no select, but amounts for the whole job.
pbs_takes_totals() {
  [[ ${setting[GPU_REQUEST]} == *ngpus=@TOTAL_GPUS@* && ${setting[GPU_REQUEST]} != *select=* ]]
}

scheduler_join_directives() {
  local script=$1 status=0 job_wide=''
  if pbs_takes_totals; then job_wide=yes; fi
  if [[ -n $job_wide ]] && ((setting[NODES] > 1)); then
    warn_once "this site's GPU_REQUEST has no select=, so the site chooses the number of nodes" \
      'The job asks only for the total amounts that all its nodes need.'
  fi
  awk -v "job_wide=$job_wide" -f "${kit}tools/schedulers/pbs/join.awk" <<<"$script" || status=$?
  if ((status == 3)); then
    setting_error ARRAY 'is not one range with equal steps, and PBS takes only such a range' \
      'Submit each range separately, as in  ARRAY=1-3  and then  ARRAY=10-50:10'
  elif ((status == 4)); then
    die 'a select with + cannot be combined with NODES, GPUS, CPUS and MEMORY' \
      "Put that directive in a job script of your own:  $(suggest run SCRIPT=job.sh)"
  fi
  return "$status"
}

scheduler_across_nodes() {
  echo "source $(quote "$1/tools/schedulers/pbs/node/mpi.bash") # Lets mpirun use all nodes."
}

scheduler_submit_command() { echo "qsub $1"; }

scheduler_on_each_node() { quote "${kit}tools/schedulers/pbs/node/each-node" "$log_dir" "$1"; }

# An interactive job's shell is always on the job's first node.
scheduler_allocation() { [[ -n ${PBS_JOBID-} ]] && echo "${PBS_JOBID%%.*}"; }

scheduler_session_environment() {
  if scheduler_allocation >/dev/null; then return; fi
  in_user_locale "${kit}tools/schedulers/pbs/node/environment"
  echo
}

# The program after -- is not looked for on PATH.
scheduler_session() {
  if ! scheduler_allocation >/dev/null; then printf '%s\n' qsub "${@:2}" -I -- /usr/bin/env; fi
}
