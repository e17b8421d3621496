# Builds programs: loads the site's modules, and starts make's second pass with rules.mk.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The build runs in a subshell, so that the modules do not stay loaded. It leaves its results here:
#   built       NAME PATH for each program that is ready
#   left-out    NAME REASON for each program whose needs cannot be met
#   rebuilt     each file that was written
#   command.*   the command of each compile step
#   facts.*     why each target is up to date: see up-to-date.bash
#   copies/     this build's own copies of its outputs
#   modules     the modules that were loaded
#   errors      what the build printed on standard error
#   succeeded   exists if the whole build succeeded
BUILD_RESULTS=$scratch/build

# The settings that hold compilers' flags, and all the settings that can change what is built.
FLAG_SETTINGS=(NVCCFLAGS HOST_FLAGS LDLIBS)
BUILD_SETTINGS=(DEVICE CUDA_ARCHS NVCC HOST_CXX CC FC "${FLAG_SETTINGS[@]}")

compiler_flags() {
  local key
  for key in "${FLAG_SETTINGS[@]}"; do printf '%s ' "${setting[$key]}"; done
}

# The options of the last build.
build_options=''
has_build_option() { [[ $build_options == *" $1 "* ]]; }

# build_programs [--if-possible] [--keep-copies] NAME...
# With --if-possible, a program whose needs cannot be met is left out, and is no failure.
# Ask build_succeeded afterwards. A call inside a condition would turn set -e off for the build.
build_programs() {
  build_options=''
  while [[ $1 == --* ]]; do
    build_options+=" $1 "
    shift
  done
  clear_build_results
  if [[ ${setting[BUILD_IN_JOB]} == yes ]]; then
    say "the job will do the compiling (BUILD_IN_JOB: ${origin[BUILD_IN_JOB]})"
    printf '%s\n' "$@" >"$BUILD_RESULTS/built"
    : >"$BUILD_RESULTS/succeeded"
    return
  fi
  make_has_flag n || require_writable_outputs
  run_saving_stderr "$BUILD_RESULTS/errors" build_all_groups "$@"
  modules_have_loaded ||
    warn "the modules did not load. Check their names and versions in $(site_modulefile)"
}

build_all_groups() {
  for_each_group build_group "$@"
  : >"$BUILD_RESULTS/succeeded"
}

clear_build_results() {
  if [[ -e $BUILD_RESULTS ]]; then rm -r "$BUILD_RESULTS"; fi
  mkdir "$BUILD_RESULTS"
  : >"$BUILD_RESULTS/built"
  : >"$BUILD_RESULTS/left-out"
  : >"$BUILD_RESULTS/rebuilt"
}

build_succeeded() { [[ -e $BUILD_RESULTS/succeeded ]]; }
modules_have_loaded() { [[ -e $BUILD_RESULTS/modules ]]; }

# build_result NAME: prints that file of the last build's results, if it is there.
build_result() {
  local file=$BUILD_RESULTS/$1
  if [[ -s $file ]]; then printf '%s\n' "$(<"$file")"; fi
}

built_programs() {
  local name
  while read -r name _; do echo "$name"; done < <(build_result built)
}

# own_copy_of PATH: prints where the last build has kept its own copy of that output.
own_copy_of() { printf '%s\n' "$BUILD_RESULTS/copies/$1"; }

# Prints the commands that produce the last build's programs, whether or not they had to run.
compile_commands() {
  local file word words
  for file in "$BUILD_RESULTS"/command.*; do
    if [[ $file == *%.runtime%* ]]; then continue; fi
    words=()
    while IFS= read -rd '' word; do words+=("$word"); done <"$file"
    as_typed "${words[@]}"
  done
}

# has_own_build_settings NAME: true if the program's heading may change its build.
has_own_build_settings() {
  local keys="QUEUE MODULE_INIT ${BUILD_SETTINGS[*]}"
  has_heading "PROG=$1" "${keys// /|}"
}

# for_each_group FUNCTION NAME...: calls FUNCTION NAME... for each group of programs that one pass
# of make can build. It runs in a subshell that has the settings of that group.
for_each_group() {
  local callback=$1 name group groups=() names
  local -A members=()
  while read -r name group; do
    if has_own_build_settings "$name"; then group="program $name"; fi
    if [[ -z ${members[$group]-} ]]; then groups+=("$group"); fi
    members[$group]+=" $name"
  done < <(for name in "${@:2}"; do printf '%s ' "$name" && source_pattern "$name"; done)
  for group in "${groups[@]}"; do
    read -ra names <<<"${members[$group]}"
    if has_own_build_settings "${names[0]}" || has_own_build_settings "${setting[PROG]}"; then
      for_program "${names[0]}" "$callback" "${names[@]}"
    else
      ("$callback" "${names[@]}")
    fi
  done
}

# build_group NAME...
build_group() {
  local name names variables
  load_modules
  echo "${LOADEDMODULES-}" >"$BUILD_RESULTS/modules"
  inspect_toolchain
  : >"$scratch/buildable"
  : >"$scratch/variables"
  for name; do add_if_buildable "$name"; done
  mapfile -t names <"$scratch/buildable"
  if ((${#names[@]} == 0)); then return; fi

  source_variables "${names[@]}" >>"$scratch/variables"
  mapfile -t variables <"$scratch/variables"
  run_pass_unless_current "$(facts_file "${names[@]}")" "${variables[@]}"
  for name in "${names[@]}"; do echo "$name $build_dir/$name"; done >>"$BUILD_RESULTS/built"
}

# add_if_buildable NAME: if its needs can be met, adds it and its make variables to those two files.
add_if_buildable() {
  local name=$1 variables_or_reason reason
  if program_needs "$name"; then
    if ! variables_or_reason=$(flags_for_needs "$name"); then
      reason=$variables_or_reason
      has_build_option --if-possible || die "cannot build $name: $reason"
      say "left out $name: $reason"
      echo "$name $reason" >>"$BUILD_RESULTS/left-out"
      return
    fi
    printf '%s\n' "$variables_or_reason" >>"$scratch/variables"
  fi
  echo "$name" >>"$scratch/buildable"
}

# run_pass_unless_current FACTS_FILE VARIABLE...
run_pass_unless_current() {
  local facts=$1 description
  shift
  if ! may_skip_pass || ! description=$(describe_pass "$@"); then
    run_pass "$@"
  elif ! pass_is_up_to_date "$facts" "$description"; then
    run_pass "$@"
    save_facts "$facts" "$description"
  fi
}

# Only the compile steps can make the build's own copies, and heed make's -n and -B.
may_skip_pass() { ! has_build_option --keep-copies && ! make_has_flag n && ! make_has_flag B; }

# run_pass VARIABLE...
run_pass() {
  local step
  mapfile -t step < <(step_variables)
  MAKEFLAGS=$(make_flags) with_rules command "$@" "${step[@]}" programs
}

# Prints the make variables that set up the compile step, one on each line.
step_variables() {
  local options=("--outputs=$outputs" "--results=$BUILD_RESULTS" "--toolchain=${toolchain[id]}")
  if make_has_flag B; then options+=(--always); fi
  if make_has_flag s; then options+=(--silent); fi
  printf STEP_OPTIONS=
  quote "${options[@]}"
  if has_build_option --keep-copies; then
    echo "COPIED_PROGRAMS=$(printf '%s ' "${programs[@]/#/$build_dir/}")"
  fi
  # make -n then shows the compilers' own commands.
  if make_has_flag n; then echo COMPILER_LAUNCHER=; fi
}

# with_rules RUNNER ARGUMENT...: runs make with the kit's rules. Call inspect_toolchain first.
with_rules() {
  local runner=$1 key variables=()
  for key in "${BUILD_SETTINGS[@]}"; do variables+=("$key=${setting[$key]}"); done
  variables+=(
    "CUDA_ARCHS=${toolchain[archs]}"
    "OLD_NVCC_FLAGS=${toolchain[nvcc_flags]}"
    "OLD_CC_FLAGS=${toolchain[cc_flags]}"
    "BUILD_FOLDER=$build_dir"
    "KIT=$kit"
    "OUTPUTS=$outputs"
    "KIT_RULES=${kit}tools/building/rules.mk"
    "${@:2}"
  )
  # Doubling each $ gets a value through make to the shell as it was written.
  "$runner" make --always-make --no-print-directory -f "${kit}Makefile" "${variables[@]//\$/\$\$}"
}

# use_checked_build COMMAND: on the CPU runtime, builds programs that report every access.
use_checked_build() {
  local command=$1 changes='SITE=local DEVICE=cpu BUILD_IN_JOB=no'
  if [[ ${setting[BUILD_IN_JOB]} == yes ]]; then
    setting_error BUILD_IN_JOB "does not work with $(suggest "$command") on the CPU runtime" \
      "The CPU runtime needs no queue, so run it here:  $(suggest_again "$command" "$changes")"
  fi
  # They get a folder of their own, so that make run keeps its faster binaries.
  build_dir+=/.checked
  set_setting HOST_FLAGS "${setting[HOST_FLAGS]} -fsanitize=address -g"
}
