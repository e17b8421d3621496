# Time the tuned kernels beside NVIDIA's libraries
#
# The benchmark runs as a job and needs a real GPU. It writes its results to a
# CSV file in logs/.
#
# Settings: MINUTES QUEUE ACCOUNT CUDA_ARCHS
# Example: make bench MINUTES=30
# Example: cuda-kit bench MINUTES=30
# Manual: docs/benchmark.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

read_command_line "$@"
prepare_programs
use_program bench
if [[ ${setting[DEVICE]} != gpu ]]; then
  die 'the benchmark needs a real GPU, but these settings choose the CPU runtime' \
    'Run it on a machine or a cluster that has a GPU. docs/benchmark.md has figures for an H100.'
fi
if [[ -n ${setting[ARRAY]} ]]; then
  setting_error ARRAY 'cannot be used with the benchmark, which is a single job'
fi
add_benchmark
warn_of_mistyped_headings
check_before_queue
build_for_job bench
require_good_build

csv=$log_dir/bench.$(date +%Y%m%d-%H%M%S).$$.csv
run_job bench "$(program_command bench env "BENCH_CSV=$csv")"
