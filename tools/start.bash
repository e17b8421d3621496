# Loads the parts of the kit that every command uses, and holds the steps that commands share.

source "${BASH_SOURCE[0]%/*}/core/kit.bash"
source "${BASH_SOURCE[0]%/*}/core/shared.bash"

for part in "$kit_dir/tools"/{schedulers,cluster,building,job,diagnose}/*.bash; do
  source "$part"
done

# read_command_line [KEY=value...] [-- WORD...]
read_command_line() {
  read_typed_settings "$@"
  if [[ -n ${option[SOURCE]+typed} && -n ${option[EXECUTABLE]+typed} ]]; then
    die "$COMMAND_LINE: give one of SOURCE and EXECUTABLE, and not both"
  fi
  if [[ -n ${option[SOURCE]+typed} ]]; then use_source; fi
  if [[ -n ${option[EXECUTABLE]+typed} ]]; then use_executable; fi
}

refuse_unknown_command() {
  local command=$1 files names meant
  files=("${kit}tools/commands"/*.bash)
  names=("${files[@]##*/}")
  meant=$(text_query closest "$command" all "${names[@]%.bash}")
  if [[ -f $command || (-d $command && -z $meant) ]]; then meant="run $(quote "$command")"; fi
  die "there is no command $command" \
    "${meant:+Did you mean  $(suggest "$meant")  ? }$(suggest help) lists the commands."
}

# Loads the settings for a command that builds or submits, and says which site this is.
prepare_settings() {
  check_folders
  if [[ -e local.conf.txt ]]; then
    warn 'local.conf.txt is not read. To use it:  mv local.conf.txt local.conf'
  fi
  warn_of_settings_above
  load_settings
  if [[ -z ${setting[SITE]} ]]; then draft_missing_site; fi
  say "site ${setting[SITE]} (${origin[SITE]})"
}

draft_missing_site() {
  local account=()
  say "no site file describes this cluster, so the kit is drafting one, as $(suggest site) does"
  if is_typed ACCOUNT; then account=("ACCOUNT=${setting[ACCOUNT]}"); fi
  "${invocation[entry]}" site "${account[@]}" </dev/null
  # The drafter may have added the account to local.conf.
  forget_settings_file local.conf
  forget_detected_site
  load_settings
  if [[ -z ${setting[SITE]} ]]; then
    die 'the kit has drafted a site file, but does not detect that site on this machine' \
      "Give the site's name yourself:  $(suggest_again build SITE=name)"
  fi
}

# As prepare_settings, and it also finds the programs.
prepare_programs() {
  prepare_settings
  if [[ ${setting[DEVICE]} == cpu && -z ${option[EXECUTABLE]-} ]]; then
    say "using the CPU runtime, not a GPU (DEVICE = cpu: ${origin[DEVICE]})"
  fi
  find_project_programs
}

# The CPU runtime's checker and counter are compiled into a program.
refuse_executable_on_cpu() {
  if [[ -z ${option[EXECUTABLE]-} || ${setting[DEVICE]} != cpu ]]; then return; fi
  die "$(suggest "${invocation[command]}") needs a GPU for a program that is already built" \
    "The CPU runtime is selected (DEVICE = cpu: ${origin[DEVICE]}), and it needs the source code."
}
