#!/usr/bin/env bats
# The Makefile, copied by itself beside a src/.

load ../helpers/kit

setup() {
  plain_environment
  mkdir -p "$WORK/alone/src" && cd "$WORK/alone" && cp "$ROOT/Makefile" . || return
  echo '__global__ void k() {} int main() { return 4; }' >src/one.cu
}

@test "it builds each .cu with the kit's default flags, and then nothing" {
  use_nvcc
  cp -r "$ROOT"/src/{include,mpi_add.cu} src
  : >src/include/own.h
  echo '#include "own.h"' >>src/one.cu
  run -0 make -j2
  while IFS=$'\t' read -r _ _ default _; do contains "$default"; done < <(grep -E '^(NVCC|NVCCFLAGS|HOST_FLAGS)\b' "$ROOT/tools/core/settings.tsv")
  run -4 build/one
  [[ ! -e build/mpi_add ]]
  run -0 make
  lacks ' -o '
}

@test "it takes CUDA_ARCHS, HOST_FLAGS and NVCC, and builds again when a flag or a header changes" {
  use_recording_nvcc
  mv "$BIN/nvcc" "$BIN/my-nvcc"
  flags=(NVCC=my-nvcc 'CUDA_ARCHS=80 90' 'HOST_FLAGS=-Wp,-DX')
  make "${flags[@]}"
  output=$(<"$WORK/nvcc.log")
  contains code=sm_80 code=sm_90 code=compute_90 '-Xcompiler -Wp\,-DX'
  run -0 make "${flags[@]}" CUDA_ARCHS=86
  contains code=sm_86
  mkdir -p src/include/below
  for header in new.h new.hpp include/below/new.cuh; do
    touch -d '1 minute' "src/$header"
    run -0 make "${flags[@]}" CUDA_ARCHS=86
    contains src/one.cu
    rm "src/$header"
  done
}

@test "an unknown goal, a source that does not compile and an empty src/ each fail" {
  for goal in run nonsense build/two; do run -2 make "$goal"; done
  run -2 make NVCC=false
  rm src/one.cu
  run -2 make
  contains 'no src/NAME.cu'
}

@test "in the kit it leaves the environment of a job as it was" {
  new_kit add_cuda
  unset "${!CUDA_KIT_TEST_@}" # set by whoever started the suite, not by the kit
  names=(CC NVCC NVCCFLAGS HOST_FLAGS LDLIBS LIBS BUILD KIT PROJECT SCRATCH)
  run -0 env "${names[@]/%/=theirs}" make shell CMD=env
  has_line "${names[@]/%/=theirs}"
  lacks CUDA_KIT_
}
