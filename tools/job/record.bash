# A job's record: logs/NAME.ID.record, with one KEY = value on each line. docs/records.md lists
# the keys. Lines are only ever added: by this command, and by tools/node/supervise in the job.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The job that this command submits:
#   name, id   the id is known once the job is submitted
#   kind       program (the kit builds it), command (the user's own), or script (the user's own)
#   record     the record's path. Until there is an id, it is a draft in the scratch folder
#   folder     holds the job's own binaries and input: see binaries.bash
#   setup      shell lines to run before the command
#   input      the file that is the command's standard input
#   files      the fingerprints of the files that the command names: see inputs.bash
#   tasks      what the scheduler has said of each task: see tasks.bash
#   progress   how far its logs have got: see output.bash
#   outcomes   how each task ended: see outcome.bash
#   status, verdict   how the whole job ended
job=([kind]=program [record]="$scratch/record" [folder]='' [setup]='' [input]='' [files]='')

is_own_command() { [[ ${job[kind]} == command ]]; }
is_own_script() { [[ ${job[kind]} == script ]]; }

# record KEY VALUE: adds a line for each line of VALUE. An empty value adds none.
record() {
  local key=$1 line
  while IFS= read -r line; do
    if [[ -n $line ]]; then printf '%s = %s\n' "$key" "$line"; fi
  done <<<"$2" >>"${job[record]}"
}

# record_values FILE KEY: prints each value of that key.
record_values() { sed -n "s/^$2 = //p" "$1" 2>/dev/null || true; }

timestamp() { printf '%(%FT%T%z)T\n' -1; }

# Notes what the user asked for.
record_request() {
  local key line
  record COMMAND "${invocation[line]}"
  record FOLDER "$project_dir"
  record SITE "${setting[SITE]}"
  for key in "${setting_names[@]}"; do
    if [[ $key == @(SITE|DETECT|SCHEDULER) ]] || has_default_value "$key"; then continue; fi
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
  local draft=${job[record]} path=$log_dir/${job[name]}.${job[id]}.record
  # Another cluster may have used the same id.
  if is_old_file "$path"; then mv --backup=numbered "$path" "$path~"; fi
  job[record]=$scratch/whole-record
  record NAME "${job[name]}"
  record ID "${job[id]}"
  record SCHEDULER "$(chosen_scheduler)"
  record CLUSTER "$(scheduler_job_cluster)"
  record SUBMITTED "$(timestamp)"
  record_request
  cat "$draft" >>"${job[record]}"
  # The job may have started already, and added lines of its own.
  if cat "${job[record]}" >>"$path"; then
    job[record]=$path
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
