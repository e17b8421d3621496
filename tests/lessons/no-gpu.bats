#!/usr/bin/env bats
# With no usable GPU, a program built by nvcc says which case it is and what to type.
# bats file_tags=cxx

load ../helpers/kit

setup_file() {
  new_kit
  [[ -n $REAL_NVCC ]] || return 0
  use_nvcc
  make -s build/add_cuda SITE=local CUDA_ARCHS=80
}

# with_driver VERSION: runs add_cuda against a stand-in driver that has no GPU.
with_driver() {
  require nvcc
  gcc -shared -fPIC "-DVERSION=$1" "$ROOT/tests/fixtures/gpuless-driver.c" -o "$BATS_TEST_TMPDIR/libcuda.so.1"
  LD_LIBRARY_PATH=$BATS_TEST_TMPDIR run -1 --separate-stderr build/add_cuda
  only_errors
}

# There was no result; from here on, `output` is the errors.
only_errors() {
  [[ -z $output ]] || fail "it printed: $output" || return
  output=${stderr-}
}

@test "no driver: says so, and not that the driver is too old" {
  require nvcc
  # A library that does not load hides this machine's driver, if it has one.
  : >"$BATS_TEST_TMPDIR/libcuda.so.1"
  LD_LIBRARY_PATH=$BATS_TEST_TMPDIR run -1 --separate-stderr build/add_cuda
  only_errors
  has_line 'add_cuda: no GPU here: this machine has no NVIDIA driver [no-driver-on-node]'
  contains 'make run PROG=add_cuda SITE=local DEVICE=cpu'
  lacks insufficient
}

@test "the toolkit's stub library counts as no driver" {
  use_nvcc
  local stub
  stub=$(find "$(nvcc_variable TOP)" -path '*/stubs/libcuda.so' -print -quit)
  require "${stub:-/the-toolkits/stubs/libcuda.so}"
  ln -s "$stub" "$BATS_TEST_TMPDIR/libcuda.so.1"
  LD_LIBRARY_PATH=$BATS_TEST_TMPDIR run -1 --separate-stderr build/add_cuda
  only_errors
  contains "the toolkit's stub, not a driver [no-driver-on-node]" LD_LIBRARY_PATH
}

@test "an old driver: names the newest CUDA that it takes" {
  with_driver 10010
  contains 'driver supports only up to CUDA 10.1 [driver-older-than-toolkit]' 'Choose CUDA 10.1 or older'
}

@test "a driver but no GPU: says that none was granted" {
  with_driver 99000
  contains 'no GPU was granted [gpu-not-requested]' 'make run PROG=add_cuda'
}

@test "every lesson asks for a GPU before its first CUDA call" {
  local source first
  for source in "$ROOT"/src/{cuda_hello,add_cuda,add_block,saxpy,vector_add,add_fast,device_info,reduce,histogram,transpose,matmul,matmul_fast,monte_carlo,streams}.cu \
    "$ROOT"/src/{occupancy,convolution,scan,sort,sparse,graphs,softmax,attention}.cu; do
    first=$(sed -n '/^int main(int/,$p' "$source" | grep -m 1 -E 'require_gpu|CHECK|<<<|printf')
    [[ $first == '  require_gpu();' ]] || fail "$source starts with $first"
  done
}

@test "CUDA's error for a missing kernel image is explained with the architecture to build for" {
  printf '#include "check.h"\nint main() { CHECK(cudaErrorNoKernelImageForDevice); }\n' >src/other.cu
  make -s build/cpu/other SITE=local
  run -1 build/cpu/other
  contains '[binary-arch-mismatch]' 'make run PROG=other CUDA_ARCHS=80'
}

@test "on a GPU: a hidden GPU counts as not granted" {
  require gpu nvcc
  CUDA_VISIBLE_DEVICES='' run -1 build/add_cuda
  contains '[gpu-not-requested]'
}

@test "on a GPU: a build for another architecture says so" {
  require gpu nvcc
  use_real_device
  local other=80
  if nvidia-smi --query-gpu=compute_cap --format=csv,noheader | grep -q '^8'; then other=75; fi
  nvcc -Isrc/include -gencode "arch=compute_$other,code=sm_$other" src/add_cuda.cu -o "$BATS_TEST_TMPDIR/add_cuda"
  run -1 "$BATS_TEST_TMPDIR/add_cuda"
  contains '[binary-arch-mismatch]' CUDA_ARCHS=
  lacks 'is correct'
}
