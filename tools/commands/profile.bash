# Find out why a kernel is slow
#
# On a GPU, it runs the program under the first profiler that works there: nsys,
# ncu or nvprof. On the CPU runtime, it counts and draws the memory accesses of
# each line.
#
# Settings: PROG ARGS DEVICE MINUTES GPUS CPUS MEMORY QUEUE ACCOUNT SWEEP
# Example: make profile PROG=transpose
# Example: cuda-kit profile mine.cu -- 1000
# Manual: docs/profile.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

profile_on_gpu() {
  local name=$1 names=("$1")
  add_hello
  if ! is_program cuda_hello; then
    die "$(suggest profile) tries each profiler on src/cuda_hello.cu, which is missing" \
      'Put it back from a fresh copy of the kit.'
  fi
  if [[ $name != cuda_hello ]]; then names+=(cuda_hello); fi
  prepare_for_job "${names[@]}"
  local hello=${job[folder]:-$build_dir}/cuda_hello
  run_job "$name" "$(program_command "$name" "${kit}tools/node/profile" "$log_dir" "$hello")"
}

count_on_cpu() {
  local name=$1 counts page build_start wrapper
  use_checked_build profile
  # The files get their real names later, when the job has an id.
  counts=$(mktemp "$log_dir/.$name.traffic.XXXXXX")
  page=$(mktemp "$log_dir/.$name.traffic.XXXXXX")
  on_exit keep_counts "$counts" "$page"
  # A file server's clock may differ from this machine's, so take the time from a file.
  build_start=$(date -r "$counts" +%s%N)
  build_for_job "$name"
  require_good_build
  # The page leaves out the text of a source that has changed since the build's start.
  wrapper=(env "CUDA_KIT_TRAFFIC_PAGE=$page" "CUDA_KIT_BUILD_START=$build_start")
  wrapper+=("${kit}tools/node/profile" --count "$counts")
  run_job "$name" "$(program_command "$name" "${wrapper[@]}")"
  if ! read -r _ <"$counts"; then
    die "$name left no counts" \
      'Either it has no CUDA code, or it did not end by calling exit or by returning from main.'
  fi
}

# keep_counts COUNTS PAGE: it runs at the exit, so the counts of a program that fails are kept too.
keep_counts() {
  local counts=$1 page=$2 stem=$log_dir/${job[name]-}.${job[id]-}.traffic
  if read -r _ <"$counts"; then
    if cat "$counts" >"$stem.csv"; then say "the counts are in $(short_path "$stem.csv")"; fi
    keep_page "$page" "$stem.html"
  fi
  rm -f "$counts" "$page"
}

# keep_page PAGE NEW_NAME
keep_page() {
  local page=$1 kept=$2
  if [[ $(tail -n 1 "$page") == '</html>' ]] && cat "$page" >"$kept"; then
    say "to see the accesses as pictures, open $(short_path "$kept") in a web browser"
  else
    rm -f "$kept"
    warn 'the page of pictures could not be written' \
      "If the disk is full, name another folder:  $(suggest_again profile LOG_DIR=/path/to/scratch)"
  fi
}

read_command_line "$@"
prepare_programs
require_prog
refuse_executable_on_cpu
for key in ARRAY SWEEP; do
  if [[ ${setting[DEVICE]} != cpu || -z ${setting[$key]} ]]; then continue; fi
  setting_error "$key" "cannot be used with $(suggest profile) on the CPU runtime" \
    "Count one run at a time:  $(suggest_again profile "$key=")"
done
warn_of_mistyped_headings
check_before_queue
take_standard_input
if [[ ${setting[DEVICE]} == cpu ]]; then
  count_on_cpu "${setting[PROG]}"
else
  profile_on_gpu "${setting[PROG]}"
fi
