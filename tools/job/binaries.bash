# Gives a job binaries of its own, which later builds and make clean leave alone until it has ended.
#
# The job runs build/.jobs/KEY/NAME. That is a link to build/.NAME.CHECKSUM, which jobs with the
# same binary share. The file stands beside build/NAME, so that an rpath with $ORIGIN still works.
# build/.jobs/KEY/.job says which job the folder is for. Each rerun of it adds a .job.ID there.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

JOB_FOLDERS_PATH=build/.jobs

make_job_folder() {
  if [[ -n ${job[folder]} ]]; then return; fi
  require_writable "$outputs$JOB_FOLDERS_PATH"
  job[folder]=$(mktemp -d "$outputs$JOB_FOLDERS_PATH/XXXXXX")
  on_exit remove_unsubmitted_folder
}

remove_unsubmitted_folder() {
  if [[ -z ${job[id]-}${job[may_be_queued]-} ]]; then remove_job_folder "${job[folder]}"; fi
}

# keep_for_job FILE PATH: the job's folder gets a link, named as PATH is, to a copy of FILE.
keep_for_job() {
  local file=$1 folder=${2%/*} name=${2##*/} new checksum kept
  new=$(new_output)
  on_exit rm -f "$new"
  cp -- "$file" "$new" || die_of disk-full "cannot copy $name for the job"
  checksum=$(sha256sum <"$new")
  kept=$folder/.${name#.}.${checksum:0:16}
  # The link comes first, so that make clean never sees the copy unused.
  ln -s "../../${kept#"${outputs}build/"}" "${job[folder]}/$name"
  # A running job may have the same file open, which a rename would break on NFS.
  if ! is_own_output "$kept"; then install_output "$new" "$kept"; fi
}

# build_for_job [--if-possible] NAME...: as build_programs, and the job gets what this build made.
build_for_job() {
  build_programs --keep-copies "$@"
  if ! build_succeeded; then return; fi
  if ! template_has @COMMAND@; then
    share_binaries_with_job "$@"
  elif [[ ${setting[BUILD_IN_JOB]} == yes ]]; then
    keep_sources_for_job "$@"
  else
    keep_binaries_for_job
  fi
}

# Loading them here also finds a broken module before the queue.
note_modules_of_executable() {
  local modules
  if [[ ${setting[BUILD_IN_JOB]} == yes ]]; then return; fi
  modules=$(load_modules && echo "${LOADEDMODULES-}") ||
    die "the modules did not load. Check their names and versions in $(site_modulefile)"
  record MODULES "$modules"
}

record_executable() {
  record EXECUTABLE "$1"
  record_binary "${1##*/}" "$1"
}

keep_binaries_for_job() {
  local name path
  make_job_folder
  while read -r name path; do
    keep_for_job "$(own_copy_of "$path")" "$path"
    record_binary "$name" "$(own_copy_of "$path")"
  done < <(build_result built)
  record COMPILE "$(compile_commands)"
  record MODULES "$(build_result modules)"
}

# A site's template may name build/NAME itself.
share_binaries_with_job() {
  warn 'the template has no @COMMAND@, so the job does not get its own copy of the program' \
    "The job will run the binary that is in $build_dir/ when the job starts."
  if [[ ${setting[BUILD_IN_JOB]} != yes ]]; then return; fi
  if [[ $1 == --if-possible ]]; then set -- all; fi
  job[setup]=$(make_line "$project_dir" "$@")
}

# keep_sources_for_job [--if-possible] NAME...: under BUILD_IN_JOB, the job compiles a snapshot.
keep_sources_for_job() {
  if [[ $1 == --if-possible ]]; then shift; fi
  make_job_folder
  for_each_group snapshot_group "$@" >"$scratch/setup"
  job[setup]=$(<"$scratch/setup")
  ln -s ".sources$project_dir" "${job[folder]}/.project"
  # From the snapshot, make needs a path to the kit that has no spaces.
  ln -s "$kit_dir" "${job[folder]}/.project/.kit"
}

# snapshot_group NAME...: takes the snapshot, and prints the line with which the job compiles it.
snapshot_group() {
  local name key words=("$kit_dir/tools/build-in-job" "$project_dir/${job[folder]}" "$build_dir")
  take_snapshot "${job[folder]}/.sources" "$@"
  if has_build_option --if-possible; then words+=(--if-possible); fi
  for key in "${BUILD_SETTINGS[@]}"; do
    if ! has_default_value "$key"; then words+=("$key=${setting[$key]}"); fi
  done
  words+=(--)
  for name; do
    words+=("$name=$(relative_paths "$(source_path "$name")")")
    ln -s ".project/$build_dir/$name" "${job[folder]}/$name"
  done
  echo "$(quote "${words[@]}") || exit"
}

# Notes in the job's folder which job it is for, once that is known.
label_job_folder() {
  local label=${job[folder]}/.job
  if [[ -z ${job[folder]} ]]; then return; fi
  if [[ -e $label ]]; then label+=.${job[id]}; fi
  {
    grep -E '^(ID|SCHEDULER|CLUSTER) = ' "${job[record]}"
    echo "RECORD = ${job[record]}"
  } >"$label" || true
}

# has_own_binaries ID: true if the kit submitted that job from this project, with its binaries.
has_own_binaries() {
  grep -qsxF "ID = $1" "$outputs$JOB_FOLDERS_PATH"/*/.job* </dev/null
}

# jobs_using_folder FOLDER: prints the ids of its jobs, but for those that are known to have ended.
jobs_using_folder() {
  local label
  for label in "$1"/.job*; do
    if ! labelled_job_has_ended "$label"; then record_values "$label" ID; fi
  done
}

labelled_job_has_ended() (
  local label=$1 id scheduler cluster verdict
  id=$(record_values "$label" ID)
  scheduler=$(record_values "$label" SCHEDULER)
  cluster=$(record_values "$label" CLUSTER)
  verdict=$(last_record_value "$(record_values "$label" RECORD)" VERDICT)
  if [[ -n $verdict && $verdict != unknown ]]; then
    ! is_queued_again "$id" "$scheduler" "$cluster"
    exit
  fi
  use_scheduler "$scheduler"
  scheduler_reach "$cluster" || exit
  expect_tasks "$id"
  poll_tasks "$id"
  job_has_ended
)

# is_queued_again ID SCHEDULER CLUSTER: one question serves for all the jobs that have a verdict.
is_queued_again() {
  local id=$1 rows
  rows=$(cached jobs_of_place "$2" "$3") || return 1
  grep -qE "^$id(_[0-9]+)?"$'\t(pending|running)' <<<"$rows"
}

# True for a folder whose job is being submitted, unless that was cut short long ago.
is_new_job_folder() { [[ ! -e $1/.job ]] && (($(date +%s) - $(stat -c %Y "$1") < 86400)); }

remove_job_folder() {
  local folder=$1 file
  for file in "$folder"/* "$folder"/.{input,project}; do
    if [[ -L $file ]]; then rm "$file"; fi
  done
  rm -rf "$folder"/.{sources,job*}
  remove_empty_folders "$folder"
}

# Removes the folders of the jobs that have ended. Prints the files that the other jobs still need.
release_ended_jobs() {
  local folder link target id ids
  for folder in "$outputs$JOB_FOLDERS_PATH"/??????; do
    # In this order, since a new folder may get its label at any moment.
    if ! is_new_job_folder "$folder"; then
      ids=$(jobs_using_folder "$folder")
      if [[ -z $ids ]]; then remove_job_folder "$folder"; fi
      for id in $ids; do
        warn "kept the files that job $id needs, since that job may not have ended"
      done
    fi
    for link in "$folder"/* "$folder/.input"; do
      if target=$(readlink "$link"); then echo "${outputs}build/${target#../../}"; fi
    done
  done
}
