# Build programs, and write their job scripts
#
# If you name no program, it builds each program in src/ that needs only the
# compiler. "all" also builds the other programs, if their needs are met here.
# It can also run your own build command, with the site's modules loaded.
#
# Settings: DEVICE CUDA_ARCHS NVCCFLAGS HOST_FLAGS LDLIBS
# Example: make
# Example: make all
# Example: make build/saxpy
# Example: make build CMD='cmake --build out'
# Example: cuda-kit build mine.cu
# Example: cuda-kit build -- cmake --build out
# Example: cuda-kit all
# Manual: docs/work/own-build.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The words before the settings are make's goals: all, or build/NAME.
goals=()
while [[ ${1-} == @(all|build/*) ]]; do
  goals+=("$1")
  shift
done

# has_goal PATTERN
has_goal() { [[ " ${goals[*]} " == *\ $1\ * ]]; }

# add_goal GOAL: adds its program to `wanted`.
add_goal() {
  local goal=$1 name=${1#build/}
  name=${name#cpu/}
  add_by_name "$name"
  if [[ $name == bench ]]; then add_benchmark; fi
  if [[ $name == cuda_hello ]]; then add_hello; fi
  if ! is_program "$name"; then
    die "there is no source for $goal: no src/$name.cu, src/$name.c or src/$name/" \
      "The programs are: ${programs[*]}"
  fi
  if ! suits_device "$goal"; then
    die "$goal cannot be built with DEVICE = ${setting[DEVICE]}" 'Build for one device at a time.'
  fi
  wanted+=("$name")
}

# With DEVICE=cpu typed, build/NAME will do for build/cpu/NAME, unless the goals mix the two.
suits_device() {
  if [[ $1 == build/cpu/* ]]; then
    [[ ${setting[DEVICE]} == cpu ]]
  else
    [[ ${setting[DEVICE]} == gpu ]] || ! has_goal 'build/cpu/*'
  fi
}

say_what_is_next() {
  local next=${setting[PROG]} submit prog=''
  if [[ " ${built[*]} " != *" $next "* ]]; then next=${built[0]}; fi
  if [[ $next != add_cuda || -n $outputs ]]; then prog=PROG=$next; fi
  submit=$(scheduler_submit_command "${outputs}jobs/$next.sh")
  say "ready. Next:  $submit   or:  $(suggest_again run "$prog")"
}

# run_own_build_as_job LINE: the job runs this same command, on a node that has the modules.
run_own_build_as_job() {
  local line=$1 key words=("$kit_dir/tools/cuda-kit" build BUILD_IN_JOB=no "SITE=${setting[SITE]}")
  say "the build runs as a job (BUILD_IN_JOB: ${origin[BUILD_IN_JOB]})"
  for key in QUEUE "${BUILD_SETTINGS[@]}" MODULE_INIT; do
    if is_typed "$key"; then words+=("$key=${setting[$key]}"); fi
  done
  job[kind]='command'
  reset_settings ARRAY NODES
  check_before_queue
  run_job build "$(as_typed "${words[@]}" "CMD=$line")" </dev/null
}

# build_with_own_command LINE
build_with_own_command() {
  local line=$1 key
  [[ $line == *[![:space:]]* ]] || die "$COMMAND_LINE: CMD is empty"
  if ((${#goals[@]} > 0)) || [[ -n ${option[SOURCE]-} ]] || [[ -n $(typed_value PROG) ]]; then
    die 'give a build command, or something for the kit to build, and not both'
  fi
  prepare_settings
  for key in "${FLAG_SETTINGS[@]}"; do
    if is_typed "$key"; then setting_error "$key" 'would not reach your own build command' \
      "Give the option to that command itself."; fi
  done
  if [[ ${setting[BUILD_IN_JOB]} == yes ]]; then
    run_own_build_as_job "$line"
    return
  fi
  run_saving_stderr "$scratch/build-errors" run_own_build "$line"
  if has_refused; then exit 1; fi
  report_own_build "$saved_status" "$scratch/build-errors"
  exit "$saved_status"
}

# A goal names its device by its folder. A DEVICE on the command line comes later, and so wins.
if has_goal 'build/cpu/*'; then
  read_typed_settings DEVICE=cpu
elif has_goal 'build/*'; then
  read_typed_settings DEVICE=gpu
fi
read_command_line "$@"
if [[ -n ${option[CMD]+typed} ]]; then
  build_with_own_command "${option[CMD]}"
  exit
fi
prepare_programs
if has_goal all && ((${#programs[@]} == 0)); then find_programs "${kit}src"; fi

wanted=()
if ! has_goal all; then
  for goal in "${goals[@]}"; do add_goal "$goal"; done
fi
require_prog
warn_of_mistyped_headings "${programs[@]}"
load_template
if has_goal all; then
  wanted=(--if-possible "${programs[@]}")
elif ((${#goals[@]} == 0)); then
  for name in "${programs[@]}"; do
    if [[ $name == "${setting[PROG]}" ]] || ! program_needs "$name"; then wanted+=("$name"); fi
  done
fi
build_programs "${wanted[@]}"
require_good_build

# make -n only shows the commands.
if make_has_flag n; then exit; fi
# A job that compiles its own program must leave the scripts as the user had them rendered.
if is_typed BUILD_IN_JOB && ((${#goals[@]} > 0)) && is_in_allocation; then exit; fi
mapfile -t built < <(built_programs)
((${#built[@]} > 0)) || die 'no program could be built here'
# In a clone, jobs/ is for the programs of src/.
if [[ -n ${option[SOURCE]-} && -z $outputs ]]; then
  say "built $build_dir/${built[0]}"
  exit
fi
write_job_scripts "${built[@]}"
require_account
if [[ -n ${setting[JOB_FOLDERS]} ]]; then require_shared_folders; fi
say_what_is_next
