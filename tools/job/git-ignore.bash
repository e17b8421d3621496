# Keeps the kit's logs out of git status, with a .gitignore of the kit's own in the log folder.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

IGNORE_HEADING='# cuda-kit keeps its own logs out of git status with this file.'

# hide_logs_from_git NAME...: the patterns name each job, since the user may keep files there too.
hide_logs_from_git() {
  local file=$log_dir/.gitignore text='' name pattern patterns lines=()
  # The project's own .gitignore is the user's to write.
  if [[ $log_dir -ef $project_dir ]]; then return; fi
  if [[ -e $file || -L $file ]]; then
    IFS= read -rd '' text 2>/dev/null <"$file" || true
    if [[ $text != "$IGNORE_HEADING"$'\n'* ]]; then return; fi
  else
    # The last pattern is for the logs that PBS names itself.
    lines=("$IGNORE_HEADING" /.gitignore '/[0-9]*.OU')
  fi
  for name; do
    patterns=("/.$name.*" "/$name.profile.*/")
    patterns+=("/$name.[0-9]*."{out,sh,record,sweep.csv,traffic.csv,traffic.html})
    for pattern in "${patterns[@]}"; do
      if [[ $text != *$'\n'"$pattern"$'\n'* ]]; then lines+=("$pattern"); fi
    done
  done
  if ((${#lines[@]} > 0)); then printf '%s\n' "${lines[@]}" 2>/dev/null >>"$file" || true; fi
}
