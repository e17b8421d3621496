#!/usr/bin/env bats
# make: the pattern rules, their flags and their failures. rebuild.bats has when they run.
# bats file_tags=slow
# shellcheck disable=SC2016

load ../helpers/kit

setup() { new_kit add_cuda; }

@test "the real nvcc builds a lesson and a C program with no warning, and a second make builds nothing" {
  use_nvcc
  cp "$ROOT"/src/{add_serial.c,libraries.cu} src
  run -0 --separate-stderr make -j2 DEVICE=gpu CUDA_ARCHS=90
  [[ -z $stderr ]]
  contains '-Xcompiler "-Wall -Wextra"' 'Next:'
  for name in add_serial add_cuda; do
    [[ -x build/$name && -x jobs/$name.sh ]]
  done
  [[ ! -e build/libraries ]]
  run -0 make DEVICE=gpu CUDA_ARCHS=90
  lacks ' -o '
}

@test "a file dropped in src/ is built and gets a job script" {
  rm src/add_cuda.cu
  echo '__global__ void mine() {} int main() { mine<<<1, 1>>>(); return cudaDeviceSynchronize(); }' >src/mine.cu
  run -0 make
  run -0 bash jobs/mine.sh
  has_line 'cuda-kit: mine exited with status 0'
}

@test "nvcc builds a folder of .cu, .cpp and .c files into one program, with commas in HOST_FLAGS" {
  use_nvcc
  mkdir src/many
  echo '__device__ int twice(int); __global__ void k(int *x) { *x = twice(*x); } int more(); int main() { return more(); }' >src/many/main.cu
  echo '__device__ int twice(int x) { return 2 * x; }' >src/many/twice.cu
  echo 'extern "C" int seven(); int more() { return seven() + MORE; }' >src/many/more.cpp
  echo 'int seven(void) { return 7; }' >src/many/seven.c
  run -0 --separate-stderr make -j2 build/many CUDA_ARCHS=90 'HOST_FLAGS=-Wp,-DMORE=2'
  [[ -z $stderr && -x jobs/many.sh ]]
  run -9 build/many
  rm src/many/seven.c
  run -2 make build/many CUDA_ARCHS=90 'HOST_FLAGS=-Wp,-DMORE=2'
  contains 'undefined reference'
}

@test "a typo in a .cu file is called that, and not a wrong ending or a missing feature" {
  for typo in threadidx.x cudaMemcpyHostTodevice; do
    echo "__global__ void mine(int *x) { *x = $typo; } int main() {}" >src/mine.cu
    run -2 make build/cpu/mine
    [[ $(grep -m 1 '^\[' <<<"$output") == '[compile-error]'* ]]
    lacks 'Rename the file'
  done
}

@test "a source saved as UTF-16 is named as that" {
  iconv -t UTF-16 <<<'int main() {}' >src/mine.cu
  run -2 make build/cpu/mine
  contains '[source-not-utf8]'
}

@test "the default is every major architecture, and other spellings of a list are taken" {
  use_recording_nvcc
  run -0 make build/add_cuda
  contains code=sm_80 code=sm_90
  lacks sm_86
  run -0 make build/add_cuda 'CUDA_ARCHS=9.0;sm_86'
  contains code=sm_86 code=sm_90 code=compute_90
  lacks sm_80
}

@test "on site local, the visible GPU decides the device and the architecture" {
  use_recording_nvcc
  write_command nvidia-smi 'echo 8.6'
  unset CUDA_VISIBLE_DEVICES
  run -0 make
  contains code=sm_86 ' -o build/add_cuda'
  lacks sm_90
}

@test "an architecture that the toolkit lacks is named, with those that it has" {
  use_nvcc
  run -2 make build/add_cuda CUDA_ARCHS=30
  contains '[arch-dropped-by-toolkit]' 'the command line' 'This nvcc can build for:'
  run -2 make build/add_cuda CUDA_ARCHS=990
  contains '[toolkit-too-old-for-arch]'
}

@test "a stand-in for CUDA 9.2 with gcc 4 gets only flags that it has" {
  write_command g++-4 'echo "#define __cplusplus 199711L"'
  write_command nvcc "for word; do
      case \$word in
        --help) echo \"'sm_30','sm_35','sm_37','sm_50','sm_60','sm_70','sm_72'\" && exit ;;
        --version | -ccbin | --dryrun | -E | -x | -M | -MT | -O2 | -lineinfo | -Xcompiler | '-Wall -Wextra' | -I* | -gencode | -std=c++11 | -Xlinker | --trace) ;;
        -o) : >\"\${*: -1}\" ;;
        -*) echo \"nvcc fatal: Unknown option \$word\" >&2 && exit 1 ;;
      esac
    done"
  run -0 make build/add_cuda HOST_CXX=g++-4
  contains -std=c++11 code=sm_30 code=sm_70
}

@test "a C compiler whose default is C89 is told to take C99, unless the user names a standard" {
  write_command old-cc 'exec gcc -std=gnu89 "$@"'
  write_program mine 'for (int i = 0; i < 1; i++) printf("%ld", __STDC_VERSION__);'
  make build/cpu/mine CC=old-cc
  [[ $(build/cpu/mine) == 199901 ]]
  make build/cpu/mine CC=old-cc HOST_FLAGS=-std=c11
  [[ $(build/cpu/mine) == 201112 ]]
}

@test "a folder of the user's called bench is not taken for the benchmark" {
  write_program bench 'puts("mine");'
  mkdir src/bench && mv src/bench.c src/bench
  run -0 make run PROG=bench
  has_line mine
}

@test "a code setting reaches the shell as it was written" {
  write_program mine ''
  echo "LDLIBS = -Wl,-rpath,'\$ORIGIN/#lib'" >local.conf
  run -0 make build/cpu/mine
  grep -qF '$ORIGIN/#lib' build/cpu/mine
}

@test "make -j runs compilers side by side, and make -n runs nothing" {
  write_command slow-cc "[[ \$* != *' -o '* ]] || { : >'$WORK/'\$\$.started; until [[ \$(ls '$WORK'/*.started | wc -l) == 2 ]]; do sleep 0.1; done; }
    exec gcc \"\$@\""
  write_program one ''
  write_program two ''
  run -0 make -n build/cpu/one run CC=slow-cc
  contains src/one.c
  [[ ! -e build/cpu/one && ! -e logs ]]
  run -0 timeout 60 make -j2 build/cpu/one build/cpu/two CC=slow-cc
  lacks jobserver
}

@test "a CUDA Fortran file goes to nvfortran, here a stand-in, or is left out" {
  use_recording_nvcc
  echo 'end' >src/mine.cuf
  run -0 make all DEVICE=gpu CUDA_ARCHS=90
  contains 'left out mine' nvfortran
  write_command nvfortran ': >"${*: -1}"'
  run -0 make build/mine CUDA_ARCHS=90
  contains 'nvfortran -cuda -gpu=cc90' src/mine.cuf
}

@test "needs: by-name keeps a program out of a plain make, but not out of make all" {
  write_program later ''
  echo '// needs: by-name' >>src/later.c
  make
  [[ ! -e build/cpu/later ]]
  make all
  [[ -x build/cpu/later ]]
}

@test "needs: sm_90a takes the place of sm_90, for that program alone" {
  use_recording_nvcc
  echo '// needs: sm_90a' >src/special.cu
  make build/special build/add_cuda CUDA_ARCHS='80 90'
  run grep src/special.cu "$WORK/nvcc.log"
  contains 'code=sm_80 ' 'code=sm_90a '
  lacks 'code=sm_90 '
  run grep src/add_cuda.cu "$WORK/nvcc.log"
  lacks 90a
  run -0 make build/special CUDA_ARCHS=80
  lacks sm_90
}

@test "a file that make cannot take, or that no rule compiles, is named, and does not stop the rest" {
  rm src/add_cuda.cu
  mkdir -p src/many/sub/deeper
  echo 'int main(void) { return 0; }' >src/many/main.c
  touch 'src/add_cuda - Copy.cu' 'src/a$(b).cu' src/mine.cpp
  touch src/many/sub/deeper/more.cu src/many/other.cc src/many/sub/fine.h
  run -0 make
  contains 'src/add_cuda - Copy.cu is not built' 'src/a$(b).cu is not built' 'src/mine.cpp is not built'
  contains 'src/many/sub/deeper/more.cu is not compiled' 'src/many/other.cc is not compiled'
  lacks fine.h
}

@test "names that would clash are refused" {
  for name in add_cuda.c cpu.c include.cu; do
    : >"src/$name"
    run -2 make
    contains "src/$name"
    rm "src/$name"
  done
  run -2 make build/nothing
  contains 'no src/nothing.cu'
}

@test "with no nvcc, a GPU build says so and offers the CPU" {
  run -2 make build/add_cuda NVCC=no-such-nvcc
  contains '[nvcc-not-on-path]' DEVICE=cpu
}
