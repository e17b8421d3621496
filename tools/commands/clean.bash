# Remove what the kit has built
#
# It also removes the job scripts that you have not edited. It keeps the logs,
# your own files, and the programs that queued jobs still need.
#
# Example: make clean
# Example: cuda-kit clean
# Manual: docs/reference/rebuilds.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

read_command_line "$@"
# Cleaning must work even where the settings do not load.
(load_settings 2>/dev/null && warn_before_cleaning) || true
apply_layers
still_needed=$(release_ended_jobs)
remove_all_outputs "$still_needed"

for script in "${outputs}"jobs/*.sh; do
  if is_unedited "$script"; then
    rm "$script"
  else
    say "kept $script, because you wrote it or edited it"
  fi
done
if [[ -n $outputs && -d $outputs ]]; then
  rmdir "${outputs}jobs" 2>/dev/null || true
  if [[ $(ls -A "$outputs") == .gitignore ]]; then rm "${outputs}.gitignore"; fi
  rmdir "$outputs" 2>/dev/null || true
fi
if [[ -z $still_needed && -n $(ls -A "${outputs}build/" 2>/dev/null) ]]; then
  say "kept the rest of ${outputs}build/, which the kit did not write"
fi
