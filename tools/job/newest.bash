# Finds this folder's newest job, whether the kit submitted it or the user did.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Prints  SECONDS ID RECORD,  or nothing. SECONDS is its time since 1970, and RECORD may be empty.
newest_job() {
  { recorded_jobs_here && scheduled_jobs_here && logs_here; } |
    kit_awk -v "now=$(date +%s)" -f "${kit}tools/job/newest.awk"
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

logs_here() {
  local id='+([0-9])?(-+([0-9]))?(_+([0-9]))'
  # shellcheck disable=SC2086 # It is a pattern.
  printf '%s\0' "$log_dir"/*.$id.out "$project_dir"/{[a-z]*-$id.out,*.o+([0-9])} |
    xargs -r -0 stat --printf 'log\t%W\t%Y\t%n\n' 2>/dev/null || true
}
