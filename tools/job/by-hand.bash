# A job that was submitted by hand runs build/NAME as that is when the job starts.
# So the kit warns when it rebuilds or removes a binary while such a job is queued.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Prints such jobs as rows of  ID NAME SCRIPT,  with tabs.
waiting_jobs_without_binaries() {
  local id rest
  scheduler_is_here || return 0
  while IFS=$'\t' read -r id rest; do
    if ! has_own_binaries "$id"; then printf '%s\t%s\n' "$id" "$rest"; fi
  done < <(set_timeouts 3 && scheduler_waiting_jobs | uniq)
}

warn_of_rebuilt_binaries() {
  local id name script file files archs=${setting[CUDA_ARCHS]}
  files=$(build_result rebuilt)
  if [[ -z $files ]]; then return; fi
  while IFS=$'\t' read -r id name script; do
    for file in $files; do
      if [[ $file == */.@(runtime|objects)/* ]]; then continue; fi
      if [[ $name == "${file##*/}" ]] || { [[ -f $script ]] && grep -qswF "$file" "$script"; }; then
        warn "$file has been rebuilt while job $id ($name) is queued." \
          'If that job uses this program, it will run the new code.' \
          ${archs:+"The new code is built for CUDA_ARCHS = $archs."}
        break
      fi
    done
  done < <(waiting_jobs_without_binaries)
}

warn_before_cleaning() {
  local id name
  while IFS=$'\t' read -r id name _; do
    if grep -qsF "${outputs}build/" "$log_dir/$name.$id.sh" "${outputs}jobs/$name.sh"; then
      warn "job $id ($name) is queued." \
        'If the job runs a program of this folder, build it again, or the job will fail.'
    fi
  done < <(waiting_jobs_without_binaries)
}
