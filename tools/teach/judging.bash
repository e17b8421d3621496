# Builds the checks, and runs tools/teach/judge on each answer that answers.bash has staged.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
source "${BASH_SOURCE[0]%/*}/answers.bash"

# A login node has many cores, and many users.
MOST_CORES=8

# run_judges [--alone] LABEL ID...: judges those that have no verdict yet. With --alone, it judges
# one at a time. Unless LABEL is empty, it shows how far it has got.
run_judges() {
  local cores label id ids=()
  cores=$(env -u OMP_NUM_THREADS nproc)
  if ((cores > MOST_CORES)); then cores=$MOST_CORES; fi
  if [[ $1 == --alone ]]; then
    cores=1
    shift
  fi
  label=$1
  for id in $(printf '%s\n' "${@:2}" | sort -u); do
    if ! has_verdict "$id"; then ids+=("$id"); fi
  done
  if ((${#ids[@]} == 0)); then return; fi
  (judge_with_best_compiler "$cores" "$label" "${ids[@]}")
  forget_refusal
}

load_site_modules() {
  set_timeouts 1 2
  load_settings
  [[ ${setting[BUILD_IN_JOB]} != yes ]] || return 1
  load_modules
}

can_load_site_modules() { cached attempt load_site_modules; }

# judge_with_best_compiler CORES LABEL ID...: it changes the settings, so call it in a subshell.
judge_with_best_compiler() {
  local cores=$1 label=$2 ids=("${@:3}") id name objects=() compiler='' built=''
  for name in $(printf '%s\n' "${ids[@]%.*}" | uniq); do
    if ! is_script_exercise "$name"; then objects+=(".objects/$name.check.o"); fi
  done
  if ((${#objects[@]} > 0)); then
    # A login node's own gcc often has no AddressSanitizer.
    if can_load_site_modules; then load_site_modules &>/dev/null; fi
    build_checks "$cores" "${objects[@]}"
    compiler=$(answer_compiler)
    built=$(own_copy_of "$build_dir/.objects")
  fi
  for id in "${ids[@]}"; do printf '%s\0' "$answers/$id"; done |
    xargs -0 -n 1 -P "$cores" "$kit_dir/tools/teach/judge" "$project_dir" "$compiler" "$built" |
    show_count "$label" "${#ids[@]}" || die 'the checks stopped before they had finished'
}

# build_checks CORES OBJECT...
build_checks() {
  local cores=$1
  reset_settings MODULE_INIT BUILD_IN_JOB
  set_setting SITE local
  set_setting DEVICE cpu
  build_dir=${outputs}build/cpu
  use_checked_build learn
  if [[ ! -e ${outputs}build/cpu/.runtime/checker.o ]]; then
    say 'building the checker, which takes a few seconds the first time'
  fi
  set_make_flags "-s -j$((cores + 1))"
  build_programs --keep-copies "${@:2}"
  build_succeeded || die 'the check could not be built, so nothing was checked'
}

# Prints the command that compiles an answer, quoted for a shell.
answer_compiler() {
  local host_cxx=${setting[HOST_CXX]} runtime=$project_dir/${outputs}build/cpu/.runtime command
  # A stub leaves its parameters unused, and nvcc lets a kernel compare threadIdx.x with an int.
  local host_flags="${setting[HOST_FLAGS]//,/\\,} -Wno-unused-parameter -Wno-sign-compare"
  # The judge works in another folder.
  if [[ $host_cxx == [[:alnum:]._]*/* ]]; then host_cxx=$(quote "$project_dir")/$host_cxx; fi
  command=$(quote "$kit_dir/tools/cpu/nvcc" --runtime "$runtime" "-I$kit_dir/src/include")
  printf '%s\n' "$command -Xcompiler \"$host_flags\" ${host_cxx:+-ccbin $host_cxx}"
}

# show_count LABEL TOTAL <LINES: counts the lines. It speaks at each tenth, or after 10 s.
show_count() {
  local label=$1 total=$2 count=0 step=$((($2 + 9) / 10)) last_time=$SECONDS
  while read -r _; do
    count=$((count + 1))
    if [[ -z $label ]]; then continue; fi
    if ((count % step == 0 || count == total || SECONDS - last_time >= 10)); then
      say "checked $count of $total $label"
      last_time=$SECONDS
    fi
  done
}
