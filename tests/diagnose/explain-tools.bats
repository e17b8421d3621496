#!/usr/bin/env bats
# make explain, on faults that the real compilers, linker, loader, shell and module systems are made to report.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit
load ../helpers/faults

setup() {
  plain_environment
  cd "$WORK" || return
  echo '__global__ void fill(int *x) { x[blockIdx.x] = 1; }' >kernel.cu
  echo 'int main(void) { return 0; }' >main.c
}

@test "nvcc: an architecture that is too old, too new, or native with no GPU" {
  use_nvcc
  reports arch-dropped-by-toolkit nvcc -arch=sm_20 -c kernel.cu
  reports toolkit-too-old-for-arch nvcc -gencode arch=compute_190,code=sm_190 -c kernel.cu
  reports arch-native-without-gpu nvcc -arch=native --dryrun -c kernel.cu
}

@test "nvcc: a gcc that claims to be too new" {
  use_nvcc
  reports host-compiler-too-new nvcc -Xcompiler -U__GNUC__,-D__GNUC__=99 -E -o /dev/null kernel.cu
}

@test "nvcc: an ordinary mistake, and a missing header" {
  use_nvcc
  echo 'int main() { return missing; }' >typo.cu
  explain_text < <(nvcc -ptx typo.cu 2>&1)
  finds compile-error
  contains 'typo.cu(1): error'
  echo '#include <nowhere.h>' >header.cu
  reports header-missing nvcc -c header.cu
}

@test "the CUDA runtime with no GPU to see" {
  use_nvcc
  printf '#include <cuda_runtime_api.h>\n#include <stdio.h>\n%s\n' \
    'int main(void) { int n; return !puts(cudaGetErrorString(cudaGetDeviceCount(&n))); }' >count.c
  nvcc --no-device-link count.c -o count
  explain_text < <(./count)
  contains 'This machine has no NVIDIA driver'
}

@test "gcc, in colour: a kernel in a .c file and in a .cpp file" {
  echo 'void fill(int *x) { x[blockIdx.x] = 1; }' >kernel.c
  LC_ALL=C.UTF-8 run -1 gcc -fdiagnostics-color=always -c kernel.c
  [[ $(in_kit name_fault <<<"$output") == cuda-source-not-dot-cu ]]
  reports cuda-source-not-dot-cu g++ -x c++ -c kernel.cu
}

@test "g++: a standard that it does not know" {
  reports host-compiler-too-old g++ -std=c++47 -c main.c
}

@test "ld: no libcuda, no CUDA runtime, and some other function" {
  reports libcuda-missing-at-link ld -nostdlib -lcuda
  echo 'int cudaFree(void *); int main(void) { return cudaFree(0); }' >host.c
  reports cudart-not-linked gcc host.c
  reports library-not-linked gcc -DcudaFree=mine host.c
}

@test "the loader: a library that has gone, and a binary for another CPU" {
  gcc -shared main.c -o libcudart.so
  gcc main.c -Wl,--no-as-needed -L. -lcudart -Wl,-soname,app -o app
  sed -i 's/libcudart\.so/libcudart.s9/' app
  reports build-and-job-env-differ bash -c './app; :'
  # Byte 18 of an ELF file names its CPU.
  printf '\377' | dd of=app bs=1 seek=18 conv=notrunc status=none
  reports cpu-arch-mismatch bash -c './app; :'
}

@test "the shell: an illegal instruction, a segmentation fault and a full disk" {
  reports cpu-arch-mismatch bash -c 'ulimit -c 0; sh -c "kill -ILL \$\$"; :'
  reports segmentation-fault bash -c 'ulimit -c 0; sh -c "kill -SEGV \$\$"; echo "cuda-kit: sh exited with status $?"'
  reports disk-full cp main.c /dev/full
}

@test "the shell and make: no module command, no nvcc, a fixed path, DOS line ends" {
  reports module-command-missing-in-job sh -c 'module load cuda'
  reports nvcc-not-on-path bash -c 'PATH=/nowhere; nvcc'
  reports hardcoded-cuda-path make -f <(echo 'all: ; /opt/cuda-0.1/bin/nvcc a.cu')
  printf '#!/bin/bash\r\n\r\n' >dos.sh
  reports dos-line-ends bash dos.sh
}

@test "gcc and nvcc: a compiler that is killed or crashes, and a device function in another file" {
  use_nvcc
  for row in KILL:compiler-killed SEGV:compiler-internal-error; do
    write_command cc1 "ulimit -c 0; kill -${row%:*} \$\$"
    reports "${row#*:}" gcc "-B$BIN" -c main.c
  done
  echo '__device__ int other(); __global__ void fill(int *x) { *x = other(); }' >calls.cu
  reports separate-compilation nvcc -cubin calls.cu
}

@test "Open MPI: more ranks than slots" {
  require mpi
  OMPI_MCA_plm_rsh_agent=false OMPI_MCA_oob_tcp_if_include=lo reports mpi-not-enough-slots mpirun --allow-run-as-root --host localhost:1 -np 2 true
}

@test "the shell: a script that may not be run, and no conda" {
  echo true >start.sh
  reports not-executable bash -c './start.sh; :'
  echo 'PATH=/nowhere; conda activate' >job.sh
  reports conda-activate-in-batch bash job.sh
}

module_faults() {
  write_module gcc/12
  write_module intel/19 'conflict gcc'
  write_module cuda/12 'prereq nowhere'
  write_module broken/1 'no-such-command'
  reports module-unknown module load cuda/99
  reports module-conflict bash -c 'module load gcc/12; module load intel/19'
  reports module-hierarchy module load cuda/12
  reports module-broken module load broken/1
}

@test "Lmod: an unknown module, a conflict, a missing prerequisite, a broken file and a hierarchy" {
  use_lmod
  module_faults
  write_module ../compiled/toolkit/12
  write_module gcc/13 "prepend-path MODULEPATH $WORK/compiled"
  LMOD_TERM_WIDTH=50 reports module-hierarchy module load toolkit/12
}

@test "Environment Modules: an unknown module, a conflict, a missing prerequisite and a broken file" {
  use_environment_modules
  export MODULES_AUTO_HANDLING=0 MODULES_COLOR=always
  module_faults
}
