# Starts make's second pass, with the site's modules loaded and every setting filled in.

# What the last failed build or submission said, for make explain.
LAST_FAILURE=${outputs}build/last-failure.out

# build_programs [--if-possible] NAME...: builds them into $build_dir. Its errors are shown, and kept in $scratch/errors.
# With --if-possible, a program whose needs cannot be met is left out.
build_programs() {
  local output status=0
  tee "$scratch"/{built,left-out,rebuilt} </dev/null
  if [[ ${setting[BUILD_IN_JOB]} == yes ]]; then
    say "the job will do the compiling (BUILD_IN_JOB: ${origin[BUILD_IN_JOB]})"
    printf '%s\n' "$@" | grep -v '^--' >"$scratch/built"
    return
  fi
  make_has_flag n || require_writable "$WRITTEN"
  exec {output}>&1
  (build_in_groups "$@") 2>&1 1>&"$output" | tee "$scratch/errors" >&2 || status=$?
  exec {output}>&-
  modules_have_loaded || warn "the modules did not load; $(site_modulefile) pins them"
  return "$status"
}

# use_checked_build COMMAND: on the CPU runtime, programs are from now on built to report every access.
use_checked_build() {
  [[ ${setting[BUILD_IN_JOB]} != yes ]] ||
    setting_error BUILD_IN_JOB "does not suit make $1 on the CPU runtime" "That needs no queue:  make $1 SITE=local DEVICE=cpu"
  # A folder of its own, so that make run keeps its faster binaries.
  build_dir+=/.checked
  set_setting HOST_FLAGS "${setting[HOST_FLAGS]} -fsanitize=address -g"
}

# Of the last build, one to a line: the programs that are ready, those left out (each with its reason), and the files written.
built_programs() { cat "$scratch/built"; }
left_out_programs() { cat "$scratch/left-out"; }
rebuilt_files() { cat "$scratch/rebuilt"; }
modules_have_loaded() { [[ -e $scratch/modules-loaded ]]; }

BUILD_SETTINGS='QUEUE|DEVICE|MODULE_INIT|CUDA_ARCHS|NVCC|HOST_CXX|CC|FC|NVCCFLAGS|HOST_FLAGS|LDLIBS'

# A program whose heading may change its build gets a pass of its own.
build_in_groups() {
  local name plain=() if_possible=''
  if [[ $1 == --if-possible ]]; then if_possible=yes && shift; fi
  for name; do
    if has_heading "PROG=$name" "$BUILD_SETTINGS"; then for_program "$name" second_pass "$name" || return; else plain+=("$name"); fi
  done
  ((${#plain[@]} > 0)) || return 0
  if is_program "${plain[0]}" && has_heading "PROG=${setting[PROG]}" "$BUILD_SETTINGS"; then use_program "${plain[0]}"; fi
  second_pass "${plain[@]}"
}

second_pass() {
  local name flags names=() variables=()
  load_modules
  : >"$scratch/modules-loaded"
  inspect_toolchain
  for name; do
    if flags=$(flags_for_needs "$name"); then
      [[ -z $flags ]] || mapfile -t -O "${#variables[@]}" variables <<<"$flags"
      echo "$name" >>"$scratch/built"
      names+=("$name")
      ! has_outside_source "$name" || variables+=("SOURCE_$name=$(source_path "$name")")
    else
      [[ -n $if_possible ]] || die "cannot build $name: $flags"
      say "left out $name: $flags"
      echo "$name $flags" >>"$scratch/left-out"
    fi
  done
  make_has_flag n || adopt_version_1
  MAKEFLAGS=$(make_flags) CUDA_KIT_ALWAYS=$(make_has_flag B && echo yes) CUDA_KIT_SILENT=$(make_has_flag s && echo yes) \
  CUDA_KIT_REBUILT=$scratch/rebuilt CUDA_KIT_TOOLCHAIN=${toolchain[identity]} \
    with_rules command "PROGRAMS=${names[*]}" "${variables[@]}" programs
}

# with_rules RUNNER ARGUMENT...: make, with the kit's rules. Call inspect_toolchain first.
with_rules() {
  local key variables=("CUDA_ARCHS=${toolchain[archs]}" "OLD_NVCC_FLAGS=${toolchain[nvcc_flags]}" "OLD_CC_FLAGS=${toolchain[cc_flags]}")
  for key in DEVICE NVCC HOST_CXX CC FC NVCCFLAGS HOST_FLAGS LDLIBS; do variables+=("$key=${setting[$key]}"); done
  variables+=("BUILD_FOLDER=$build_dir" "CUDA_KIT=$kit" "CUDA_KIT_OUTPUTS=$outputs" "CUDA_KIT_MK=${kit}tools/building/rules.mk" "${@:2}")
  # Doubling each $ gets a value through make to the shell as it was written.
  "$1" make --always-make --no-print-directory -f "${kit}Makefile" "${variables[@]//\$/\$\$}"
}
