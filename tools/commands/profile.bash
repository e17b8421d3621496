# make profile: as make run, under the best profiler that works on the node: nsys, ncu or nvprof; on the CPU runtime, counts memory traffic by line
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
  local name=$1 counts
  use_checked_build profile
  build_for_job "$name"
  require_good_build
  # The file gets its real name later, when the job has an id.
  counts=$(mktemp "$log_dir/.$name.traffic.XXXXXX")
  on_exit keep_counts "$counts"
  run_job "$name" "$(program_command "$name" "${kit}tools/node/profile" --count "$counts")"
  if ! read -r _ <"$counts"; then
    die "$name left no counts" 'It has no CUDA in it, or did not end by exit or a return from main.'
  fi
}

# keep_counts FILE: it runs at the exit, so the counts of a program that fails are kept too.
keep_counts() {
  local counts=$1 csv=$log_dir/${job[name]-}.${job[id]-}.traffic.csv
  if read -r _ <"$counts" && cat "$counts" >"$csv"; then
    say "the counts are in $(short_path "$csv")"
  fi
  rm -f "$counts"
}

read_command_line "$@"
prepare_programs
require_prog
refuse_executable_on_cpu
for key in ARRAY SWEEP; do
  if [[ ${setting[DEVICE]} != cpu || -z ${setting[$key]} ]]; then continue; fi
  setting_error "$key" "does not suit $(suggest profile) on the CPU runtime" \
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
