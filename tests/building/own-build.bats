#!/usr/bin/env bats
# A user's own Makefile or CMake project, and the executable that it builds.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit

setup() {
  new_kit add_cuda
  enter_own_folder
}

teardown() { cancel_jobs; }

@test "build -- runs here, with the site's modules, compilers and architectures" {
  shared_sandbox_cluster
  use_nvcc
  printf '%s\n' 'all:' $'\t@echo "$(LOADEDMODULES) $(NVCC) $(CUDACXX) $(CUDAARCHS) $(SLURM_JOB_ID)."' \
    $'\t@echo "$(CUDAHOSTCXX) $(CXX) $(TORCH_CUDA_ARCH_LIST) $(WORD)"; exit 1' >Makefile
  run -2 cuda-kit build DEVICE=gpu 'CUDA_ARCHS=80 90' HOST_CXX=/usr/bin/g++ -- make 'WORD=a  b'
  has_line "gcc/12:cuda/13.0:cuda-kit/sandbox $REAL_NVCC $REAL_NVCC 80;90 ." \
    '/usr/bin/g++ /usr/bin/g++ 8.0 9.0 a  b'
  run -0 cuda-kit build DEVICE=gpu -- printenv CXX
  [[ ${lines[-1]} == */*g++ ]]
}

@test "under BUILD_IN_JOB it runs as a job" {
  shared_sandbox_cluster
  run -0 cuda-kit build BUILD_IN_JOB=yes -- sh -c 'echo "$LOADEDMODULES in job $SLURM_JOB_ID"'
  [[ $output =~ cuda-kit/sandbox\ in\ job\ [0-9] ]]
}

@test "with no GPU, CMake gets NVIDIA's nvcc and the site's architectures, or is told why not" {
  require cmake
  printf '%s\n' 'cmake_minimum_required(VERSION 3.20)' 'project(mine NONE)' \
    'message("nvcc is $ENV{CUDACXX} for $ENV{CUDAARCHS}")' >CMakeLists.txt
  run -1 cuda-kit build NVCC=no-nvcc -- cmake -B build
  contains '[cmake-needs-nvcc]'
  use_nvcc
  run -0 cuda-kit build CUDA_ARCHS=90 -- cmake -B build
  contains 'CMake cannot build for the CPU runtime' "nvcc is $REAL_NVCC for 90"
  echo 'enable_language(CUDA)' >>CMakeLists.txt
  echo 'cmake -B other' >build.sh
  run -1 cuda-kit build -- sh build.sh
  contains 'not this one [cmake-needs-nvcc]'
}

@test "with no GPU, a Makefile that finds nvcc through CUDA_HOME gets the stand-in" {
  printf '%s\n' 'CUDA_HOME ?= /usr/local/cuda' 'all: ; $(CUDA_HOME)/bin/nvcc --version' >Makefile
  run -0 cuda-kit build -- make
  contains "this is the kit's stand-in"
}

@test "an executable runs where it is, with the modules, and a change before the start is reported" {
  shared_sandbox_cluster
  write_source mine.c 'printf("%d %s %s\n", N, argv[1], getenv("LOADEDMODULES"));'
  gcc -DN=1 mine.c -o 'my solver'
  start_command cuda-kit run 'my solver' DIRECTIVE=--hold -- 'a b'
  gcc -DN=2 mine.c -o 'my solver'
  scontrol release "$job"
  finish_run
  has_line '2 a b gcc/12:cuda/13.0:cuda-kit/sandbox'
  contains 'my solver has changed since the job was submitted'
  grep '^BINARY = my solver sha256:' "logs/my_solver.$job.record"
}

@test "sanitize takes an executable, but not on the CPU runtime; one that uses MPI gets the launcher" {
  write_source mine.c 'puts("ran");'
  echo 'int MPI_Init;' >>mine.c
  gcc mine.c -o mine
  write_command mpirun 'echo "mpirun $1 $2"; "${@:3}"'
  write_command compute-sanitizer '[[ $1 == --help ]] || "${@: -1}"'
  run -0 cuda-kit sanitize ./mine DEVICE=gpu GPUS=2
  has_line 'mpirun -n 2' ran
  contains 'is clean under'
  run -1 cuda-kit profile ./mine
  contains 'needs a GPU for a program that is already built'
}
