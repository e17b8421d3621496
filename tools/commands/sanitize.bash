# make sanitize: as make run, under compute-sanitizer; on the CPU runtime, under a checker that sees every access
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# sanitize_command NAME CHECK...: the job launches the program once for each check, because an
# MPI rank can start only once. Only the last launch fails if the program alone does.
sanitize_command() {
  local name=$1 sanitize=${kit}tools/node/sanitize
  shift
  while (($# > 1)); do
    printf '%s && ' "$(program_command "$name" "$sanitize" --go-on "$1")"
    shift
  done
  program_command "$name" "$sanitize" "$1"
}

read_command_line "$@"
prepare_programs
require_prog
refuse_executable_on_cpu
warn_of_mistyped_headings
check_before_queue
take_standard_input

name=${setting[PROG]}
checks=(memcheck initcheck racecheck synccheck)
summary='both checks of memory, and both of threads'
if [[ ${setting[DEVICE]} == cpu ]]; then
  use_checked_build sanitize
  checks=(cpu)
  summary='both checks'
fi
prepare_for_job "$name"
run_job "$name" "$(sanitize_command "$name" "${checks[@]}")"
say "$name is clean under $summary"
