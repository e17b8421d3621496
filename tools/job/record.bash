# A job's record: logs/NAME.ID.record, with one KEY = value on each line. docs/reference/records.md
# lists the keys. Lines are only ever added: by this command, and by tools/node/supervise in the
# job.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The job that this command submits, or that it has opened (see open.bash):
#   name, id   the id is known once the job is submitted
#   kind       program (the kit builds it), or the user's own executable, command or script
#   made_by    the kit's command that made the job, such as run
#   record     the record's path. Until there is an id, it is a draft in the scratch folder
#   unsaved    lines that are shown as if the record had them, but that may not last
#   folder     holds the job's own binaries and input: see binaries.bash
#   setup      shell lines to run before the command
#   input      the file that is the command's standard input
#   files      the fingerprints of the files that the command names: see inputs.bash
#   mpi        is set if the command starts its own tasks
#   numbers    an array's task numbers, one on each line, and
#   at_once    how many of them may run together
#   renumbered is set if the scheduler knows those tasks as 1 to N: see rerun-tasks.bash
#   tasks      what the scheduler has said of each task: see tasks.bash
#   progress   how far its logs have got: see output.bash
#   outcomes   how each task ended: see outcome.bash
#   status, verdict   how the whole job ended
job=([kind]=program [made_by]='' [folder]='' [setup]='' [input]='' [files]='' [mpi]='')
job+=([numbers]='' [renumbered]='' [record]="$scratch/record" [unsaved]='')

# After a job has been opened, this makes way for a new job with the same settings.
start_new_job() {
  unset 'job[id]' 'job[opened]'
  job+=([record]="$scratch/record" [unsaved]='')
  set_job_logs
}

is_own_command() { [[ ${job[kind]} == command ]]; }
is_own_script() { [[ ${job[kind]} == script ]]; }

# record KEY VALUE: adds a line for each line of VALUE. An empty value adds none.
# A record that cannot be written must not hide how the job has ended.
record() {
  local key=$1 line
  if [[ -z $2 ]]; then return; fi
  while IFS= read -r line; do
    if [[ -n $line ]]; then printf '%s = %s\n' "$key" "$line"; fi
  done <<<"$2" 2>/dev/null >>"${job[record]}" || record_in_memory "$@"
}

record_once() { grep -qsxF "$1 = $2" "${job[record]}" || record "$@"; }

# record_in_memory KEY VALUE: only this command sees the line.
record_in_memory() { if [[ -n $2 ]]; then job[unsaved]+="$1 = $2"$'\n'; fi; }

whole_record() {
  tr -d '\0\r' 2>/dev/null <"${job[record]}" || true
  printf '\n%s' "${job[unsaved]}"
}

# record_awk ARGUMENT...: awk, with the functions of record.awk.
record_awk() { kit_awk -f "${kit}tools/job/record.awk" "$@"; }

# record_values FILE KEY: prints each value of that key.
record_values() { sed -n "s/^$2 = //p" "$1" 2>/dev/null || true; }

last_record_value() { record_values "$@" | tail -n 1; }

# Passes on lines of a record, but not those of a task that this job does not have.
only_lines_of_tasks() {
  awk -F _ -v "numbers=${job[numbers]//$'\n'/ }" '
    BEGIN { for (n = split(numbers, list, " "); n > 0; n--) is_wanted[list[n]] }
    !/^TASK_[0-9]/ || $2 in is_wanted'
}

timestamp() { printf '%(%FT%T%z)T\n' -1; }

# Notes what the user asked for.
record_request() {
  local key line
  record COMMAND "${invocation[line]}"
  record FOLDER "$project_dir"
  record OUTPUTS "$outputs"
  record KIND "${job[kind]}"
  record SITE "${setting[SITE]}"
  for key in "${setting_names[@]}"; do
    if [[ $key == @(SITE|DETECT) ]] || has_default_value "$key"; then continue; fi
    while IFS= read -r line; do record SETTING "$key=$line"; done <<<"${setting[$key]}"
  done
  # Suggested commands are built from these parts.
  record TYPED_CALLER "${invocation[caller]}"
  record TYPED_COMMAND "${invocation[command]}"
  record TYPED_SETTING "${invocation[settings]}"
  record TYPED_ARGUMENTS "${invocation[arguments]}"
  record TYPED_INPUT "${invocation[input]}"
}

# record_commit [FILE...]: a file that the job uses counts as a change even if it is untracked.
record_commit() {
  local commit changes file
  if ! have git || ! commit=$(git rev-parse --verify --quiet HEAD 2>/dev/null); then return; fi
  record COMMIT "$commit"
  changes=$(git_status --untracked-files=no) || return 0
  for file; do
    if [[ -n $changes ]]; then break; fi
    # git refuses a path outside the repository.
    changes=$(git_status --untracked-files=all -- "$file") || true
  done
  if [[ -n $changes ]]; then record UNCOMMITTED yes; else record UNCOMMITTED no; fi
}

git_status() {
  GIT_OPTIONAL_LOCKS=0 run_with_timeout -t 10 git status --porcelain "$@" 2>/dev/null
}

# record_binary NAME FILE
record_binary() {
  local name=$1 checksum
  checksum=$(sha256sum <"$2")
  record BINARY "$name sha256:${checksum%% *}"
}

# Moves the draft to its place beside the log, now that the job has an id.
publish_record() {
  local cluster draft=${job[record]} path=$log_dir/${job[name]}.${job[id]}.record
  # Another cluster may have used the same id.
  if is_old_file "$path"; then mv --backup=numbered "$path" "$path~"; fi
  job[record]=$scratch/whole-record
  record NAME "${job[name]}"
  record ID "${job[id]}"
  record SCHEDULER "$(chosen_scheduler)"
  cluster=$(scheduler_job_cluster)
  record CLUSTER "$cluster"
  record SUBMITTED "$(timestamp)"
  record_request
  record TASKS "${job[numbers]//$'\n'/ }"
  cat "$draft" >>"${job[record]}"
  # The job may have started already, and added lines of its own.
  if cat "${job[record]}" >>"$path"; then
    job[record]=$path
    add_to_job_list "$cluster"
  else
    warn "cannot write the job's record, $(short_path "$path")"
  fi
}

# record_of_log LOG: prints the path of the record that belongs to one of the kit's logs, or fails.
record_of_log() {
  local record=${1%%?(_+([0-9])).out}.record
  [[ -f $record && -r $record ]] && printf '%s\n' "$record"
}

# adopt_invocation RECORD: from now on, suggested commands repeat that job.
adopt_invocation() {
  local record=$1 line key value
  if ! grep -qs '^TYPED_CALLER = .' "$record"; then return; fi
  invocation+=([settings]='' [arguments]='' [input]='')
  reset_settings MINUTES MEMORY CPUS BUILD_IN_JOB
  while IFS= read -r line; do
    key=${line%% = *} value=${line#* = }
    case $key in
      COMMAND) invocation[line]=$value ;;
      KIND) if [[ $value == command ]]; then invocation[subject]='command'; fi ;;
      TYPED_CALLER) invocation[caller]=$value ;;
      TYPED_COMMAND) invocation[command]=$value ;;
      TYPED_SETTING) invocation[settings]+=$value$'\n' ;;
      TYPED_ARGUMENTS) invocation[arguments]=$value ;;
      TYPED_INPUT) invocation[input]=$value ;;
      SETTING)
        # Only these settings shape a suggestion.
        if [[ $value == @(@(MINUTES|MEMORY|CPUS)=+([0-9])?([MG])|BUILD_IN_JOB=yes) ]]; then
          set_setting "${value%%=*}" "${value#*=}" "the job's record"
        fi
        ;;
    esac
  done <"$record"
}
