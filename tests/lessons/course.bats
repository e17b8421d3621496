#!/usr/bin/env bats
# The lessons heat, heat_live, libraries, sweep and saxpy_fortran. mpi_add is in mpi.bats.
# bats file_tags=cxx,slow

load ../helpers/kit

# A screen that no network reaches, with its pixels in $WORK/Xvfb_screen0.
start_display() {
  require Xvfb /usr/include/X11/Xlib.h
  Xvfb -displayfd 5 -nolisten tcp -screen 0 320x240x24 -fbdir "$WORK" 5>"$WORK/display" 3>&- &
  xvfb=$!
  within 20 test -s "$WORK/display"
  DISPLAY=:$(<"$WORK/display")
  export DISPLAY
}

teardown() {
  if [[ -n ${xvfb-} ]]; then kill "$xvfb"; fi
}

# The hottest cells are white, and their rims pass through many colours.
screen_glows() { (($(od -An -v -tx4 -w4 -j 8192 "$WORK/Xvfb_screen0" | sort -u | wc -l) > 50)); }

# finds_in_rpath PROGRAM LIBRARY...: with no help from LD_LIBRARY_PATH or the machine's own cache.
finds_in_rpath() {
  local loader library
  loader=$(readelf -l "$1" | sed -n 's/.*interpreter: \(.*\)]/\1/p')
  run -0 env -u LD_LIBRARY_PATH "$loader" --inhibit-cache --list "$1"
  for library in "${@:2}"; do [[ $output =~ lib$library\.so[.0-9]*\ =\>\ / ]] || return; done
}

# bats test_tags=lesson
@test "heat's steps agree with the CPU on a plate that divides nothing" {
  run_lesson heat ARGS=131
  ((status == 0))
  for step in 'global memory' 'constant weights' 'strips in registers' 'strips by texture'; do
    [[ $output =~ $step\ +correct ]]
  done
  has_line 'wrote heat.png: 200 steps, and the CPU agrees'
}

@test "heat's texture step is right on a GPU, from one cell up" {
  require gpu
  for side in 1 7 1001; do
    run_lesson heat "ARGS=$side"
    ((status == 0))
    [[ $output =~ strips\ by\ texture\ +correct ]]
  done
}

@test "on the CPU runtime heat draws the picture in the docs, and prints no speed" {
  enter_lesson_kit
  rm -f heat.png
  run -0 make run PROG=heat ARGS=1
  lacks 'GB/s'
  cmp heat.png "$ROOT/docs/course/heat.png"
}

@test "heat fails when it cannot write its picture" {
  enter_lesson_kit
  mkdir "$WORK/heat.png"
  run -1 env -C "$WORK" "$PWD/build/cpu/heat" 1
  contains 'cannot write heat.png'
}

@test "a broken kernel fails each lesson" {
  require gfortran
  new_kit heat sweep saxpy_fortran
  sed -i 's/if (top + row < to.side)/if (top + row < to.side - 1)/' src/heat/main.cu
  sed -i 's/if (i < n)/if (i < n - 1)/' src/sweep.cu src/saxpy_fortran/saxpy.cu
  make build/cpu/{heat,sweep,saxpy_fortran} NVCCFLAGS=-O0
  for name in heat sweep saxpy_fortran; do
    run -1 "build/cpu/$name" 33
    contains 'wrong answer'
  done
}

@test "a size that cannot be is refused" {
  require gfortran /usr/include/X11/Xlib.h
  enter_lesson_kit
  while read -r name size message; do
    run -1 "build/cpu/$name" "$size"
    contains "$message"
  done <<'ROWS'
heat 0 positive whole number
heat 65001 at most 65000 rows
heat_live 5000 give 1 to 4096
sweep 1e3 positive whole number
sweep 99999999999999 does not fit
saxpy_fortran -1 positive whole number
saxpy_fortran 99999999999999 does not fit in host memory
ROWS
}

@test "heat_live draws the glowing plate in a window" {
  enter_lesson_kit
  start_display
  run ! screen_glows
  make run PROG=heat_live ARGS=67 >"$WORK/out" 3>&- &
  within 20 screen_glows
  wait $!
  run cat "$WORK/out"
  as_shown_in docs/course/heat_live.md
}

@test "heat_live is skipped with no display" {
  require /usr/include/X11/Xlib.h
  enter_lesson_kit
  run ! env -u DISPLAY make run PROG=heat_live
  contains 'no display to draw on' 'heat_live exited with status 77'
}

@test "a C program can ask for x11" {
  new_kit add_cuda
  start_display
  cp "$ROOT/tests/fixtures/course/x11_width.c" src
  run -0 make run PROG=x11_width
  has_line 'the screen is 320 wide'
}

# bats test_tags=lesson
@test "libraries gets every job right on a GPU" {
  require gpu
  run_lesson libraries ARGS=1001
  ((status == 0))
  for job in 'Thrust add' 'Thrust sum' 'cuBLAS saxpy' 'cuBLAS transpose' 'cuFFT heat'; do
    [[ $output =~ $job\ +correct ]]
  done
}

@test "a program with the needs of libraries finds cuBLAS and cuFFT when it runs" {
  new_kit add_cuda
  require nvcc
  # Thrust is slow to compile, and make lint builds the lesson itself.
  grep -E 'needs:|include <cu' "$ROOT/src/libraries.cu" | cat - src/add_cuda.cu >src/libraries.cu
  echo 'void *used[] = {(void *)cublasCreate, (void *)cufftPlan2d};' >>src/libraries.cu
  # A wrapper, so that nothing can be guessed from where nvcc stands.
  write_command nvcc "exec '$REAL_NVCC' \"\$@\""
  run -0 make build/libraries CUDA_ARCHS=80
  lacks warning
  finds_in_rpath build/libraries cublas cufft
  run -1 env -u LD_LIBRARY_PATH build/libraries
  contains 'no GPU here'
}

@test "one needs: line links cuDNN" {
  new_kit add_cuda
  use_nvcc
  # As a site's cuDNN module would, where the toolkit's folder has none.
  export CPATH=$ROOT/.deps/cudnn/include LIBRARY_PATH=$ROOT/.deps/cudnn/lib
  require cudnn
  cp "$ROOT/tests/fixtures/course/cudnn_version.cu" src
  make build/cudnn_version CUDA_ARCHS=80
  finds_in_rpath build/cudnn_version cudnn
  run -0 env -u LD_LIBRARY_PATH build/cudnn_version
  [[ $output =~ ^cuDNN\ [1-9][0-9]{3,}$ ]]
}

@test "make all leaves out, with one line each, the lessons whose parts are missing" {
  new_kit heat_live libraries mpi_add saxpy_fortran
  write_command mpicc 'exit 127'
  mkdir -p "$WORK/include/X11"
  echo '#error not installed' >"$WORK/include/X11/Xlib.h"
  run -0 env "CPATH=$WORK/include" make all FC=no-such-fortran
  for lesson in heat_live:X11 libraries:cufft mpi_add:MPI saxpy_fortran:Fortran; do
    [[ $(grep -F "${lesson%:*}" <<<"$output") =~ ^'cuda-kit: left out '[^$'\n']*${lesson#*:}[^$'\n']*$ ]]
    [[ ! -e build/cpu/${lesson%:*} ]]
  done
  [[ -x build/cpu/add_cuda ]]
}

# bats test_tags=lesson
@test "sweep runs as task 1 outside an array" {
  run_lesson sweep ARGS=257
  ((status == 0))
  contains 'Not in a job array' 'task 1: n = 257 '
}

@test "sweep takes its size from either scheduler's task number" {
  enter_lesson_kit
  while read -r variable expected text; do
    run "-$expected" env -u LSB_JOBINDEX -u SLURM_ARRAY_TASK_ID "$variable" build/cpu/sweep 7
    contains "$text"
  done <<'ROWS'
SLURM_ARRAY_TASK_ID=3 0 task 3: n = 700
LSB_JOBINDEX=2 0 task 2: n = 70
LSB_JOBINDEX=0 0 Not in a job array
SLURM_ARRAY_TASK_ID=0 1 tasks 1 to 15
SLURM_ARRAY_TASK_ID=2x 1 tasks 1 to 15
SLURM_ARRAY_TASK_ID=15 1 does not fit
ROWS
}

@test "sweep as a job array on Slurm gives one size a task" {
  require slurm lmod
  enter_lesson_kit
  use_real_device
  run -0 make sandbox 'CMD=make run PROG=sweep ARRAY=3'
  # The tasks run side by side, so their logs come in any order.
  contains 'task 1: n = 1000 '
  contains 'task 2: n = 10000 '
  contains 'task 3: n = 100000 '
  lacks 'Not in a job array'
}

# bats test_tags=lesson
@test "saxpy_fortran's kernel gives the exact answer" {
  require gfortran
  run_lesson saxpy_fortran ARGS=1001
  ((status == 0))
  has_line 'Max error: 0.000000'
}

@test "nvcc links saxpy_fortran's two languages" {
  require gfortran
  new_kit saxpy_fortran
  use_nvcc
  run -0 make build/saxpy_fortran CUDA_ARCHS=80
  run -1 build/saxpy_fortran 10
  contains 'no GPU here'
}
