# make doctor: checks the whole chain before the queue; with SCRIPT=file, anybody's job script
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools/check"/*.bash; do source "$part"; done

read_settings() { read_command_line "$@" && load_settings; }

start_doctors_clock
if invocation_has SCRIPT; then
  read_command_line "$@"
  if [[ -z ${option[SCRIPT]} ]]; then
    die 'the command line: SCRIPT is empty' "Name a job script:  $(suggest doctor SCRIPT=job.sh)"
  fi
  check_script "${option[SCRIPT]}"
else
  check_chain read_settings "$@"
  for script in "${outputs}"jobs/*.sh; do
    if is_unedited "$script"; then continue; fi
    say "this did not check $script, which you have edited"
    say "to check it:  $(suggest doctor "SCRIPT=$script")"
  done
fi
if found_an_error; then exit 1; fi
