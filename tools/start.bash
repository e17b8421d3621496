# What every command starts with: the folders below the commands, and the steps that they share.

own_path=$(realpath "$0")
source "${BASH_SOURCE[0]%/*}/core/kit.bash"
for file in "${kit}tools"/{schedulers,cluster,building,job,diagnose}/*.bash; do source "$file"; done

# read_command_line KEY=value...: an option must suit this command, or another goal of the same make.
read_command_line() {
  local name command
  local -A takers=([CMD]='run shell sandbox' [SCRIPT]='doctor run' [SOURCE]='run sanitize profile doctor shell build jobs'
    [JOB]=explain [LOG]=explain [EXERCISE]='learn hint grade' [HANDINS]=grade [PREFIX]=install [DESTDIR]=install)
  read_typed_settings "$@"
  for name in "${!option[@]}"; do
    for command in ${takers[$name]}; do [[ " ${own_path##*/} $(make_goals) " != *" $command "* ]] || continue 2; done
    die "the command line: $name would be ignored here. It is for make ${takers[$name]// / and make }" 'make help lists the commands.'
  done
  if [[ -n ${option[SOURCE]+typed} ]]; then use_source; elif [[ -n $outputs && -n $(typed_value PROG) ]]; then advise_on "PROG=$(typed_value PROG | tail -n 1)"; fi
}

# As load_settings, for the commands that build or submit: drafts a missing site, and says which.
prepare_settings() {
  local account=()
  check_folders
  [[ ! -e local.conf.txt ]] || warn 'local.conf.txt is not read. To use it:  mv local.conf.txt local.conf'
  load_settings
  if [[ -z ${setting[SITE]} ]]; then
    say "no site file describes this cluster, so drafting one, as make site does"
    if is_typed ACCOUNT; then account=("ACCOUNT=${setting[ACCOUNT]}"); fi
    run_tool "${kit}tools/site" "${account[@]}"
    load_settings
    [[ -n ${setting[SITE]} ]] || die 'the drafted site is not detected here' 'Name it:  make SITE=name'
  fi
  say "site ${setting[SITE]} (${origin[SITE]})"
}

# The same, and it finds the programs.
prepare_site() {
  prepare_settings
  [[ ${setting[DEVICE]} != cpu ]] || say "using the CPU runtime, not a GPU (DEVICE = cpu: ${origin[DEVICE]})"
  find_own_programs
}
