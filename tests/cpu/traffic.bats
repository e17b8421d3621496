#!/usr/bin/env bats
# make profile on the CPU runtime. tests/cpu/traffic/PROG-ARGS.csv has what ncu counted on a GPU.
# bats file_tags=cxx,slow

load ../helpers/kit

setup_file() {
  new_kit add_serial reduce transpose
  cp "$ROOT"/tests/cpu/{patterns.cu,expect.h} src
}

setup() {
  plain_environment
  cd "$KIT" || return
  rm -f logs/*
}

by_kernel() { awk -f "$ROOT/tests/helpers/traffic.awk" "$@"; }

# profile_once NAME SIZE: `run -0 make profile`, which the tests share. Sets $csv to its counts.
profile_once() {
  local saved=$BATS_FILE_TMPDIR/$1-$2
  if [[ ! -d $saved ]]; then
    run -0 make profile "PROG=$1" "ARGS=$2"
    cp -r logs "$saved"
    echo "$output" >"$saved/said"
  fi
  run -0 cat "$saved/said"
  csv=$saved/${lines[-1]##*/}
}

@test "the counts equal ncu's, on textbook patterns and on every step of transpose and reduce" {
  for recorded in "$ROOT"/tests/cpu/traffic/*.csv; do
    IFS=-. read -r name size _ <<<"${recorded##*/}"
    profile_once "$name" "$size"
    by_kernel "$csv" | diff "$recorded" -
  done
}

@test "on a GPU ncu counts what was recorded" {
  require gpu
  use_real_device
  require ncu
  for recorded in "$ROOT"/tests/cpu/traffic/*.csv; do
    IFS=-. read -r name size _ <<<"${recorded##*/}"
    make "build/$name"
    # The first launch of each kernel: on a GPU the lessons launch again, to take the time.
    ncu --clock-control none --csv --page raw --print-units base --kernel-name-base demangled --kernel-id :::1 \
      --metrics "$(by_kernel -v metrics=1)" "build/$name" "$size" | by_kernel | diff "$recorded" -
  done
}

@test "each line is shown, the worst has a sentence, and the CSV is named after the job" {
  profile_once transpose 512
  as_shown_in docs/profile.md
  [[ $csv == */transpose.*.traffic.csv && -f ${csv%.traffic.csv}.out ]]
  run -0 cat "$csv"
  [[ ${lines[0]} == kernel,file,line,load_requests,load_sectors,store_requests,store_sectors,shared_load_passes,shared_store_passes ]]
  has_line "transpose_naive,src/transpose.cu,$(grep -n 'out\[column \* n' src/transpose.cu | cut -d: -f1),8192,32768,8192,262144,0,0"
}

@test "a kernel that wastes nothing is not blamed, and a name with a comma stays one field" {
  run -0 make profile ARGS=1001
  contains 'No line costs'
  profile_once patterns 0
  contains 'in stride: each load costs 32 sectors, where 4 would do'
  grep -q '^"banks<float, 1, 2, 1>",src/patterns.cu,' "$csv"
}

@test "a broadcast beside a coalesced load is no waste, and straying past the end is counted" {
  echo '__global__ void k(int *p, int *s) { p[threadIdx.x] = p[threadIdx.x] * s[0]; }
    int main() { int *p, *s; cudaMalloc(&p, 4000); cudaMalloc(&s, 4); k<<<1, 1024>>>(p, s); }' >src/scale.cu
  run -0 make profile PROG=scale
  contains 'No line costs'
  grep -qx 'k,src/scale.cu,1,64,160,32,128,0,0' logs/scale.*.traffic.csv
}

@test "an asynchronous copy is one global load and one shared store, and zeros are not loaded" {
  cat >src/fetch.cu <<'END'
#include <cuda_pipeline.h>
__global__ void k(const float *p) {
  __shared__ struct { float values[256]; } tile;
  const int t = threadIdx.x;
  __pipeline_memcpy_async(&tile.values[4 * t], &p[4 * t], 16, t < 39 ? 0 : t == 39 ? 4 : 16);
  __pipeline_commit();
  __pipeline_wait_prior(0);
}
int main() { float *p; cudaMalloc(&p, 159 * sizeof(float)); k<<<1, 64>>>(p); }
END
  run -0 make profile PROG=fetch
  [[ $(tail -n +2 logs/fetch.*.traffic.csv) == k,src/fetch.cu,5,2,20,0,0,0,8 ]]
}

@test "a long loop is counted whole, and a program that races or fails keeps its counts" {
  echo '__global__ void k(int *p) { for (int i = 0; i < 10000; i++) *(volatile int *)p = threadIdx.x; }
    int main() { int *p; cudaMalloc(&p, 4); k<<<1, 64>>>(p); return 3; }' >src/racy.cu
  run ! make profile PROG=racy
  grep -qx 'k,src/racy.cu,1,0,0,20000,20000,0,0' logs/racy.*.traffic.csv
}

@test "a program with no CUDA in it, and an array, are refused and leave no file" {
  run ! make profile PROG=add_serial ARGS=10
  contains 'add_serial left no counts'
  run ! make profile ARRAY=2
  contains 'Count one run at a time'
  [[ -z $(find logs -name '*traffic*') ]]
}
