# Checks that a job script's logs can be written.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

declare -A is_log_folder_checked=()

check_logs() {
  local default_log
  # With no scheduler, make run reads no directive.
  if [[ -n ${answer[submitting]-} ]] && ! scheduler_is_here; then return; fi
  each_fact log check_log
  default_log=$(scheduler_says default-log)
  if [[ -z ${request[log]-} && -n $default_log ]]; then check_log 0 "$default_log"; fi
}

check_log() {
  local line=$1 written=${2-} path
  if [[ $written == @(\$*|none|'') ]] || is_device_path "$written"; then return; fi
  path=${written//%u/$(id -un)}
  if [[ $path != /* && -n ${request[folder]-} ]]; then path=${request[folder]%/}/$path; fi
  if [[ -d $(located "$path") || $path == */ ]]; then
    if has_trait strict; then
      add_finding "$line" error output-path-unwritable \
        "$written is a folder, and the log needs a file's name"
      return
    fi
    if has_trait posix; then path=${path%/}/; fi
  fi
  check_log_folder "$line" "$(dirname -- "${path}x")"
}

check_log_folder() {
  local line=$1 folder=$2 place made=no advice
  # Only the scheduler can fill in a pattern.
  if [[ $folder == *[\$%]* || -n ${is_log_folder_checked[$folder]-} ]]; then return; fi
  is_log_folder_checked[$folder]=yes
  place=$(located "$folder")
  if has_fact makes-folders; then made=yes; fi
  advice="$(scheduler_says lost-log) Before you submit:  mkdir -p $(quote "$folder")"
  if [[ -e $place ]] || scheduler_finds_log_folder "$made"; then
    check_room_for_log "$line" "$folder" "$place"
  elif job_starts_here; then
    add_finding "$line" "$(level_here error "$place")" output-path-unwritable \
      "the log's folder $folder does not exist" "$advice"
  else
    note_absent "$line" warning "$folder/" "$advice"
  fi
}

check_room_for_log() {
  local line=$1 folder=$2 place=$3 level kind text
  IFS=$FIELD read -r level kind text < <(folder_fault "$place") || return 0
  if [[ -z ${answer[submitting]-} ]] && has_room_beside_script "$folder"; then return; fi
  add_finding "$line" "$(level_here "$level" "$place")" "$kind" "the log's folder $folder $text"
}
