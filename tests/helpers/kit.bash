# What every test file loads: a private copy of the kit, named skips, and a few assertions.

bats_require_minimum_version 1.8.0

ROOT=$(cd "${BASH_SOURCE[0]%/*}/../.." && pwd)
kit_dir=$ROOT
source "$ROOT/tools/cluster/installed.bash"
source "$ROOT/tools/schedulers/slurm/sandbox/cluster.bash"
use_installed_tools
source "$ROOT/tests/helpers/cluster.bash"

# The commits of the earlier releases.
VERSION_1=e94ebaf
VERSION_2=52658f6

# What the test files of one run share, and the process that this lasts as long as.
SHARED=${CUDA_KIT_TEST_SHARED:-$BATS_RUN_TMPDIR}
RUNNER=${CUDA_KIT_TEST_RUNNER:-$BATS_ROOT_PID}

# For helpers/bin/g++. Some tests play other users.
export CUDA_KIT_TEST_OBJECTS=$SHARED/objects
[[ -d $CUDA_KIT_TEST_OBJECTS ]] || install -d -m 777 "$CUDA_KIT_TEST_OBJECTS"
# A busy machine must not turn one of doctor's checks into "unchecked".
export CUDA_KIT_TEST_DOCTOR_SECONDS=100

# Noted before any test changes the environment.
export REAL_NVCC=${REAL_NVCC-$(command -v nvcc)} REAL_GPU=${REAL_GPU-$(nvidia-smi -L 2>/dev/null)}

# On a cluster's login node, no test may reach the real scheduler unless it was asked to.
if [[ -z ${CUDA_KIT_TEST_SITE-} && ${SLURM_CONF-} != "$SHARED"/* ]]; then export SLURM_CONF=/dev/null; fi

# require PART...: skips the test if a part is missing. In CI only a GPU may be.
require() {
  local part
  for part; do
    case $part in
      gpu) [[ $REAL_GPU == GPU* ]] || skip 'needs a GPU' ;;
      nvcc) [[ -n $REAL_NVCC ]] ;;
      slurm) command -v slurmctld && network_is_safe ;;
      lmod) find_lmod ;;
      environment-modules) [[ -f $ROOT/.deps/modules/init/bash ]] ;;
      namespaces) unshare --map-root-user --mount true ;;
      cudnn) nvcc_finds cudnn.h ;;
      history) git -C "$ROOT" cat-file -e "$VERSION_1" 2>&1 ;;
      untouched-exercises) (cd "$ROOT" && ! cksum exercises/*/exercise.* | grep -vxFf tools/teach/handed-out.txt) ;;
      solutions) [[ -e $ROOT/exercises/01-first-launch/solution.cu ]] ;;
      mpi) command -v mpicc ;;
      /*) [[ -e $part ]] ;;
      *) command -v "$part" ;;
    esac >/dev/null && continue
    [[ -z ${CI-} ]] || fail "CI must have $part"
    skip "needs $part, which make deps installs where it can"
  done
}

# in_kit CODE [ARGUMENT...]: runs it as a command would, with tools/ loaded. A bare function name gets the arguments.
in_kit() {
  local code=$1
  [[ $code == *' '* ]] || code+=' "$@"'
  bash -c 'source "$0/tools/start.bash"; enter_project "$0"; '"$code" "${KIT:-$ROOT}" "${@:2}"
}

# check_table FUNCTION <TABLE: tries every row in one process that has tools/ loaded.
# A row is  ARGUMENT|...|EXPECTED,  with escapes such as \n. The test file defines FUNCTION, which
# gets the arguments in a subshell. Its output must contain EXPECTED; after a leading =, equal it.
check_table() {
  local runner
  runner=$(<"$ROOT/tests/helpers/table.bash")
  in_kit "$(declare -f "$1"); $runner" "$1"
}

fail() {
  printf '%s\n' "$@" >&2
  return 1
}

# contains TEXT...: each is in the output of the last `run`.
contains() {
  local text
  for text; do [[ $output == *"$text"* ]] || fail "the output lacks: $text" || return; done
}

lacks() {
  local text
  for text; do [[ $output != *"$text"* ]] || fail "the output has: $text" || return; done
}

# has_line LINE...: each is a whole line of it.
has_line() {
  local text
  for text; do [[ $'\n'$output$'\n' == *$'\n'"$text"$'\n'* ]] || fail "the output has no line: $text" || return; done
}

# as_shown_in PAGE: the output is what the page's first block for this test file shows.
as_shown_in() {
  local expected
  awk -v mark="<!-- tested: tests/${BATS_TEST_FILENAME##*/tests/} -->" -v dir="$BATS_TEST_TMPDIR" \
    -f "$ROOT/tests/helpers/doc-blocks.awk" "$ROOT/$1"
  expected=("$BATS_TEST_TMPDIR"/.doc.*.expected)
  awk -f "$ROOT/tests/helpers/doc-match.awk" "${expected[0]}" - <<<"$output" || fail "$1 shows" "$(<"${expected[0]}")"
}

# A plain machine: its own HOME, and no nvcc, GPU, modules or scheduler. $BIN leads its PATH.
plain_environment() {
  local dir dirs path=''
  WORK=${BATS_TEST_TMPDIR:-$BATS_FILE_TMPDIR}
  IFS=: read -ra dirs <<<"$PATH"
  for dir in "${dirs[@]}"; do
    if [[ $dir == ?(/usr)/bin || $dir == "$ROOT"/tests/* ]] || [[ ! -e $dir/nvcc && ! -e $dir/bsub && ! -e $dir/qsub ]]; then path+=:$dir; fi
  done
  [[ $path == *:"$ROOT/tests/helpers/bin":* ]] || path=:$ROOT/tests/helpers/bin$path
  export WORK BIN=$WORK/bin HOME=$WORK/home PATH=$WORK/bin$path CUDA_VISIBLE_DEVICES=-1 USER=${USER:-$(id -un)}
  mkdir -p "$BIN" "$HOME"
  unset XDG_CONFIG_HOME XDG_STATE_HOME DESTDIR CUDA_KIT_SITE BASH_ENV MODULEPATH MODULESHOME LOADEDMODULES _LMFILES_ "${!LMOD_@}" "${!_ModuleTable@}"
  unset "${!SBATCH_@}" "${!SLURM_JOB@}" "${!NVCC_@}" "${!LSB_@}" PBS_JOBID NCAR_HOST LIBRARY_PATH TACC_SYSTEM NERSC_HOST CC_CLUSTER
  unset -f module ml
}

use_nvcc() {
  require nvcc
  PATH=${REAL_NVCC%/*}:$PATH
}

# Lets the kit see this machine's nvcc and GPU, if it has them.
use_real_device() {
  unset CUDA_VISIBLE_DEVICES
  if [[ -n $REAL_NVCC ]]; then use_nvcc; fi
}

# copy_kit DIR: the kit as a fresh clone has it.
copy_kit() {
  mkdir -p "$1"
  tar -C "$ROOT" -c Makefile VERSION exercises jobs/lessons.conf jobs/sites jobs/templates modules src tests/bench tools | tar -C "$1" -x
}

# copy_release DIR: all that a release is made of, with no lesson but add_cuda.
copy_release() {
  mkdir -p "$1"
  (cd "$ROOT" && source tools/release/files.bash && tar -c "${RELEASE_PATHS[@]}") | tar -x -C "$1"
  find "$1/src" -mindepth 1 -maxdepth 1 ! -name include ! -name add_cuda.cu -exec rm -r {} +
  # Most of the files are the tests' own, which only slow an install down.
  find "$1/tests" -mindepth 1 -maxdepth 1 ! -name helpers -exec rm -r {} +
}

# clone_seed FOLDER: copies it to $KIT. No test edits a file of tools/, so those are hard links.
clone_seed() {
  mkdir -p "$KIT"
  cp -al "$1/tools" "$KIT"
  GLOBIGNORE=$1/tools
  cp -a "$1"/* "$KIT"
  unset GLOBIGNORE
}

# A test's kit has no exercises, unless the test adds them.
add_exercises() { cp -r "$ROOT/exercises" .; }

# enter_copy_of NAME GOAL...: enters $KIT, a copy on a plain machine. The goals are built once for all the test files.
# What that build printed is in $SHARED/NAME.log.
enter_copy_of() {
  local seed=$SHARED/$1
  plain_environment
  [[ -e $seed.ready ]] || (
    flock 9
    if [[ -e $seed.ready ]]; then exit; fi
    copy_kit "$seed"
    make -C "$seed" -j2 "${@:2}" SITE=local &>"$seed.log" || fail "$(<"$seed.log")"
    rm -r "$seed"/{jobs/*.sh,logs,exercises}
    : >"$seed.ready"
  ) 9>"$seed.lock"
  export KIT=$WORK/kit
  clone_seed "$seed"
  [[ ! -d $ROOT/.deps ]] || ln -s "$ROOT/.deps" "$KIT/.deps"
  cd "$KIT" || return
}

# With every lesson built for the CPU runtime.
new_built_kit() { enter_copy_of lessons all; }

# new_kit [PROGRAM...]: with add_cuda built for the CPU runtime. If programs are named, src/ holds only
# add_cuda and those. Works in setup_file too.
new_kit() {
  local name
  enter_copy_of seed build/cpu/add_cuda
  (($# > 0)) || return 0
  GLOBIGNORE=src/include:src/add_cuda.cu
  for name; do GLOBIGNORE+=":src/$name:src/$name.*"; done
  rm -r src/*
  unset GLOBIGNORE
}

# The test file's one kit for running lessons.
enter_lesson_kit() {
  [[ -d $BATS_FILE_TMPDIR/lessons/kit ]] || (BATS_TEST_TMPDIR=$BATS_FILE_TMPDIR/lessons new_built_kit)
  plain_environment
  cd "$BATS_FILE_TMPDIR/lessons/kit" || return
}

# A folder that is not the kit's, with cuda-kit on PATH.
enter_own_folder() {
  ln -s "$KIT/tools/cuda-kit" "$BIN"
  mkdir "$WORK/my project" && cd "$WORK/my project" || return
}

write_program() { write_source "src/$1.c" "$2"; }

# write_source FILE BODY: a C program, which builds in an instant.
write_source() {
  printf '#include <%s.h>\n' signal stdio stdlib unistd >"$1"
  printf 'int main(int argc, char **argv) { (void)argc, (void)argv; %s return 0; }\n' "$2" >>"$1"
}

# write_command NAME BODY: a Bash script on the test's PATH.
write_command() {
  printf '#!/bin/bash\n%s\n' "$2" >"$BIN/$1"
  chmod +x "$BIN/$1"
}

# run_lesson NAME [SETTING...]: `run make run`, in the file's one kit and on the best device here.
# Under make test SITE=name it runs in the real tree, as a job on that site: tag such tests `lesson`.
run_lesson() {
  if [[ -n ${CUDA_KIT_TEST_SITE-} ]]; then
    run bash -c "make -C \"\$0\" run $CUDA_KIT_TEST_SITE \"\$@\"" "$ROOT" "PROG=$1" "${@:2}"
    return
  fi
  enter_lesson_kit
  use_real_device
  run make run SITE=local "PROG=$1" "${@:2}"
}

# An nvcc that answers questions as the real one does, but only writes down what it is told to build.
use_recording_nvcc() {
  require nvcc
  write_command nvcc "${1-}
    case \" \$* \" in
      *' -o '*) echo \"\$*\" >>'$WORK/nvcc.log' && : >\"\${*: -1}\" ;;
      *' -M '*) ;;
      *) exec '$REAL_NVCC' \"\$@\" ;;
    esac"
}
