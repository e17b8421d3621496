# Finds this folder's newest job, whether the kit submitted it or the user did.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Prints  SECONDS ID RECORD,  or nothing. SECONDS is its time since 1970, and RECORD may be empty.
newest_job() {
  local rows
  rows=$(recorded_jobs_here)
  # With no scheduler, nothing is submitted by hand.
  if [[ -z $rows || $(chosen_scheduler) != local ]]; then
    rows+=$'\n'$(scheduled_jobs_here && logs_here)
  fi
  kit_awk -v "now=$(date +%s)" -f "${kit}tools/job/newest.awk" <<<"$rows"
}

# Each of these prints rows for newest.awk.

recorded_jobs_here() {
  { printf '%s\n' "$log_dir"/*.record && listed_records_of_folder "$project_dir"; } | sort -u |
    { xargs -r -d '\n' grep -asHZ -m 1 '^SUBMITTED = ' || true; } |
    tr '\0' '\t' | sed 's/^/record\t/'
}

scheduled_jobs_here() {
  local task submitted folder own_id
  while IFS=$'\t' read -r task _ _ _ submitted folder own_id; do
    if [[ $folder == "$project_dir" || $folder -ef $project_dir ]]; then
      printf 'job\t%s\t%s\t%s\n' "${task%_*}" "$submitted" "$own_id"
    fi
  done < <(scheduler_own_jobs ended 2>/dev/null)
}

# These are the logs in LOG_DIR, and those to which the scheduler has given its default name.
logs_here() {
  local id='+([0-9])?(-+([0-9]))?(_+([0-9]))' default_names
  default_names=$(scheduler_says default-log-names)
  # shellcheck disable=SC2086 # These are patterns.
  printf '%s\0' "$log_dir"/*.$id.out ${default_names:+"$project_dir"/$default_names} |
    xargs -r -0 stat --printf 'log\t%W\t%Y\t%n\n' 2>/dev/null || true
}
