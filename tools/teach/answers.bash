# Checks answers to exercises on the CPU runtime, here and now. make learn and make grade both come here.
# An answer is copied away from its neighbours, so that only its one file counts.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Under build/, since /tmp may not allow programs to run.
answers=$project_dir/${outputs}build/.answers.${scratch##*.}

# No site is needed, so that this works while the scheduler is away. One that was typed must exist.
begin_teaching() {
  check_folders
  if [[ -n $(typed_value SITE) ]]; then (load_settings) || exit; fi
  apply_user_layers
  require_writable_outputs
  on_exit rm -rf "$answers"
}

# stage_answer NAME FILE: takes a copy of FILE, and prints its id. Equal answers share one, and are checked once.
stage_answer() {
  local sum id kind=compile-error
  mkdir -p "$answers"
  if ! (read_text "$2") >"$scratch/answer" 2>"$scratch/unread"; then
    [[ ! -f $2 || ! -r $2 ]] || (($(wc -c <"$2") > MAX_FILE_BYTES)) || kind=source-not-utf8
    id=$1.unread.$BASHPID.$RANDOM
    { cat "$scratch/unread" && echo "check: it cannot be compiled [$kind]"; } >"$answers/$id.out"
  else
    sum=$(sha256sum <"$scratch/answer") id=$1.${sum:0:32}
    if [[ ! -e $answers/$id && ! -e $answers/$id.out ]]; then
      mkdir -p "$answers/$id/exercises/$1" && cp "$scratch/answer" "$answers/$id/exercises/$1/exercise.cu"
      printf '%s\0' "$answers/$id" >>"$scratch/staged"
    fi
  fi
  echo "$id"
}

# Of an answer's id, once it is judged.
has_passed() { [[ -e $answers/$1.passed ]]; }
kind_in() { sed -nE 's/.*(check|CPU runtime|error): .* \[([a-z][a-z0-9-]+)\]$/\2/p' "$answers/$1.out" | tail -n 1; }

# An answer is compiled in a folder of its own, so the paths of all other files come whole.
report_on() {
  local text
  text=$(sed '/^cuda-kit: running on the CPU runtime/d' "$answers/$1.out")
  printf '%s\n' "${text//"$project_dir/"/}"
}

# judge_answers NAME...: judges all that is staged, which is of those exercises.
# It takes the site's gcc if that is to be had, since a login node's own often has no AddressSanitizer.
judge_answers() {
  [[ -s $scratch/staged ]] || return 0
  if site_modules_load; then
    (
      load_site_modules &>/dev/null
      judge_staged "$@"
    )
  else
    (judge_staged "$@")
  fi
  rm -f "$scratch/staged"
  forget_refusal
}

load_site_modules() {
  set_timeouts 1 2
  load_settings
  [[ ${setting[BUILD_IN_JOB]} != yes ]] || return 1
  load_modules
}

site_modules_load() { cached attempt load_site_modules; }

judge_staged() {
  local name objects=() compiler cores host_cxx=${setting[HOST_CXX]}
  cores=$(env -u OMP_NUM_THREADS nproc)
  # A login node has many cores, and many users.
  ((cores <= 8)) || cores=8
  reset_settings MODULE_INIT BUILD_IN_JOB
  set_setting SITE local && set_setting DEVICE cpu
  build_dir=${outputs}build/cpu
  use_checked_build learn
  [[ -e ${outputs}build/cpu/.runtime/checker.o ]] || say 'building the checker, which takes a few seconds the first time'
  for name; do objects+=(".objects/$name.check.o"); done
  set_make_flags "-s -j$((cores + 1))"
  build_programs --keep-copies "${objects[@]}"
  build_succeeded || die 'the check could not be built, so nothing was checked'

  # A stub leaves its parameters unused, and nvcc lets a kernel compare threadIdx.x with an int.
  compiler=$(quote "$kit_dir/tools/cpu/nvcc" --runtime "$project_dir/${outputs}build/cpu/.runtime" "-I$kit_dir/src/include")
  compiler+=" -Xcompiler \"${setting[HOST_FLAGS]//,/\\,} -Wno-unused-parameter -Wno-sign-compare\""
  # The judge works in another folder.
  [[ $host_cxx != [[:alnum:]._]*/* ]] || host_cxx=$(quote "$project_dir")/$host_cxx
  xargs -0 -n 1 -P "$cores" "$kit_dir/tools/teach/judge" "$compiler ${host_cxx:+-ccbin $host_cxx}" \
    "$(own_copy_of "$build_dir/.objects")" <"$scratch/staged" || die 'the checks were cut short'
}

# judge_beside_solutions NAME...: the same, but stops unless their solutions pass, so that nobody is blamed for this machine.
judge_beside_solutions() {
  local name
  local -A id_of=()
  for name; do [[ ! -e exercises/$name/solution.cu ]] || id_of[$name]=$(stage_answer "$name" "exercises/$name/solution.cu"); done
  judge_answers "$@"
  for name; do
    [[ -z ${id_of[$name]-} ]] || has_passed "${id_of[$name]}" ||
      die "exercises/$name/solution.cu fails its own check, so no answer can be judged here. It gave:" "$(report_on "${id_of[$name]}")" \
        "If neither file was changed, try another compiler: load a gcc module, or set HOST_CXX."
  done
}
