# Find a kernel's memory errors and races
#
# On a GPU, it runs the program under NVIDIA's compute-sanitizer. On the CPU
# runtime, it runs the program under the kit's own checker.
#
# Settings: PROG ARGS DEVICE MINUTES GPUS CPUS MEMORY QUEUE ACCOUNT SWEEP
# Example: make sanitize PROG=reduce
# Example: cuda-kit sanitize mine.cu -- 1000
# Manual: docs/work/sanitize.md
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
summary='memcheck, initcheck, racecheck and synccheck'
if [[ ${setting[DEVICE]} == cpu ]]; then
  use_checked_build sanitize
  checks=(cpu)
  summary='both checks'
fi
prepare_for_job "$name"
run_job "$name" "$(sanitize_command "$name" "${checks[@]}")"
say "$name is clean under $summary"
