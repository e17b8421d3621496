# Check the set-up, or a job script, before you submit
#
# It checks the settings, the modules, the compilers and what the job asks for.
# If you name a job script, it checks that script. It submits nothing.
#
# Settings: SITE MINUTES GPUS CPUS MEMORY QUEUE ACCOUNT
# Example: make doctor
# Example: make doctor SCRIPT=job.sh
# Example: cuda-kit doctor
# Example: cuda-kit doctor job.sh
# Manual: docs/work/doctor.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools/check"/*.bash; do source "$part"; done

typed_words=("$@")

read_all_settings() { read_command_line "${typed_words[@]}" && load_settings; }

settings_have_loaded() { [[ -e $scratch/settings-loaded ]]; }

# load_and_check LOADER CHECK...: runs both in a subshell, so that doctor outlives a bad setting.
# Refused settings are no failure here: ask settings_have_loaded afterwards.
load_and_check() {
  local loader=$1 status
  # `|| status=$?` would turn set -e off inside the subshell too.
  set +e
  (
    set -e
    "$loader" 2>"$scratch/settings-warnings"
    : >"$scratch/settings-loaded"
    if [[ -s $scratch/settings-warnings ]]; then cat "$scratch/settings-warnings" >&2; fi
    "${@:2}"
  )
  status=$?
  set -e
  if ((status == 0)); then return; fi
  if settings_have_loaded; then exit "$status"; fi
  has_refused || die "the settings did not load: $(tail -n 1 "$scratch/settings-warnings")"
}

examine_script() {
  local script=$1
  if [[ -z $script ]]; then
    die 'the command line: SCRIPT is empty' "Name a job script:  $(suggest doctor SCRIPT=job.sh)"
  fi
  load_and_check load_settings check_script "$script"
  if settings_have_loaded; then return; fi
  with_refusal note_unread_site
  reset_settings
  check_script "$script"
}

examine_chain() {
  local script
  load_and_check read_all_settings check_chain
  if ! settings_have_loaded; then report_refused_settings; fi
  if found_an_error; then
    say "fix the errors above, then:  $(suggest doctor)"
  else
    say 'nothing was found that will fail'
  fi
  for script in "${outputs}"jobs/*.sh; do
    if is_unedited "$script"; then continue; fi
    say "doctor did not check $script, which you have edited"
    say "to check it:  $(suggest doctor "SCRIPT=$script")"
  done
}

warn_of_settings_above
start_doctors_clock
if invocation_has SCRIPT; then
  read_command_line "$@"
  examine_script "${option[SCRIPT]}"
else
  examine_chain
fi
if found_an_error; then exit 1; fi
