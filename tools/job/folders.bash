# Before the queue: can the job write its log, and will its node see these folders?

require_log_dir() {
  [[ -e $log_dir || -w . || $log_dir != "$project_dir"/* ]] || require_writable "$project_dir"
  { mkdir -p "$log_dir" && [[ -w $log_dir ]]; } 2>/dev/null ||
    setting_fault output-path-unwritable LOG_DIR 'is not a folder that you can write to'
  require_writable "$log_dir" 'Choose another:  make run LOG_DIR=/path/to/scratch'
}

# is_within PATH FOLDER...: by their real paths, since a home often holds a link to scratch space.
is_within() {
  local path folder
  path=$(realpath -m -- "$1")/
  for folder in "${@:2}"; do
    folder=$(realpath -m -- "$folder")
    [[ $path != "${folder%/}"/* ]] || return 0
  done
  return 1
}

require_shared_folders() {
  local folder shared
  [[ ${setting[SCHEDULER]} != local ]] && ! scheduler_allocation >/dev/null || return 0
  read -ra shared <<<"${setting[JOB_FOLDERS]}"
  for folder in "$project_dir" "$log_dir"; do
    if ((${#shared[@]} > 0)); then
      is_within "$folder" "${shared[@]}" || die_of output-path-unwritable "the compute nodes cannot work in $folder" \
        "Use a folder under: ${shared[*]}   (JOB_FOLDERS: ${origin[JOB_FOLDERS]})"
    elif is_within "$folder" /tmp /var/tmp /dev/shm && ! scheduler_is_one_machine; then
      warn "$folder is probably on this machine's own disk, which the compute nodes cannot see" \
        'If the job leaves no log, work in your home or scratch folder.'
      return
    fi
  done
}
