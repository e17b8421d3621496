# One list for each user points to the records of their jobs, so that a job can be found from any
# folder. It has a line for each job, with tabs:  SECONDS ID SCHEDULER CLUSTER NAME FOLDER RECORD
# SECONDS is the time of the submission, since 1970. CLUSTER is - if it is not known.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

JOB_LIST=${XDG_STATE_HOME:-${HOME-}/.local/state}/cuda-kit/jobs

# add_to_job_list CLUSTER: a list that cannot be written stops no job.
add_to_job_list() {
  local cluster=${1:--} line
  printf -v line '%(%s)T' -1
  printf -v line '%s\t' "$line" "${job[id]}" "$(chosen_scheduler)" "$cluster" "${job[name]}" \
    "$project_dir"
  if ! append_to_job_list "$line${job[record]}" 2>/dev/null; then
    warn "cannot write $JOB_LIST, so this job can be found only from this folder"
  fi
}

append_to_job_list() (
  local line=$1
  umask 077
  make_folder "${JOB_LIST%/*}" || exit
  exec 9>>"$JOB_LIST" || exit
  # On NFS, two login nodes that append at the same moment can lose a line.
  flock -w 5 9 || true
  # A full disk may have cut the last line short.
  if [[ -n $(tail -c 1 "$JOB_LIST") ]]; then line=$'\n'$line; fi
  printf '%s\n' "$line" >&9
)

# listed_jobs [FIELD VALUE]: prints the list's undamaged lines, or those with this value in that field.
listed_jobs() {
  if [[ ! -r $JOB_LIST ]]; then return; fi
  tr -d '\0' <"$JOB_LIST" | value=${2-} awk -F '\t' -v "field=${1-0}" '
    NF != 7 || $1 !~ /^[0-9]+$/ || $2 !~ /^[0-9]+(-[0-9]+)?$/ || $7 !~ /^\/.*\.record$/ { next }
    !field || $field "" == ENVIRON["value"]'
}

# Each of these prints the records' paths, the newest last.
listed_records_with_id() { listed_jobs 2 "$1" | cut -f 7; }
listed_records_of_folder() { listed_jobs 6 "$1" | cut -f 7; }
