# make bench: times the tuned kernels beside NVIDIA's libraries, as a job; writes a CSV into logs/
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

read_command_line "$@"
prepare_programs
use_program bench
if [[ ${setting[DEVICE]} != gpu ]]; then
  die 'the benchmark needs a real GPU, and this would be the CPU runtime' \
    'Run it on a machine or a cluster that has one. docs/benchmark.md has the figures of an H100.'
fi
if [[ -n ${setting[ARRAY]} ]]; then
  setting_error ARRAY 'does not suit the benchmark, which is one job'
fi
add_benchmark
warn_of_mistyped_headings
check_before_queue
build_for_job bench
require_good_build

csv=$log_dir/bench.$(date +%Y%m%d-%H%M%S).$$.csv
run_job bench "$(program_command bench env "BENCH_CSV=$csv")"
