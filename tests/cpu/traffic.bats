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

# profile_once NAME SIZE: `run -0 make profile`, which the tests share. Sets $csv and $page.
profile_once() {
  local saved=$BATS_FILE_TMPDIR/$1-$2
  if [[ ! -d $saved ]]; then
    rm -f logs/*
    run -0 make profile "PROG=$1" "ARGS=$2"
    cp -r logs "$saved"
    echo "$output" >"$saved/said"
  fi
  run -0 cat "$saved/said"
  csv=$(echo "$saved/$1".*.traffic.csv)
  page=${csv%.csv}.html
}

# figure_of KERNEL HEADING: prints the page's first figure in that kernel with such a heading.
figure_of() {
  awk -v kernel=">$1</h2>" -v heading="</a>: $2" '
    /^<h2/ { is_in_kernel = index($0, kernel) }
    is_in_kernel && /^<figure/ && index($0, heading) { is_in_figure = 1 }
    is_in_figure { print }
    is_in_figure && /<\/figure>/ { exit }
  ' "$page"
}

# count_of TEXT: prints how often $output holds it.
count_of() { grep -oF -- "$1" <<<"$output" | wc -l; }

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
  contains "the counts are in logs/${csv##*/}" "open logs/${page##*/} in a web browser"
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

@test "two static arrays in one load are never taken for the same memory" {
  echo '__device__ int a, b, c, d;
    __global__ void k(int *p) { int *all[] = {&a, &b, &c, &d}; p[threadIdx.x] = *all[threadIdx.x % 4]; }
    int main() { int *p; cudaMalloc(&p, 128); k<<<1, 32>>>(p); }' >src/four.cu
  make profile PROG=four
  grep -qx 'k,src/four.cu,2,1,4,1,4,0,0' logs/four.*.traffic.csv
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

@test "long loops are counted whole, atomics only on the page, and also if the program fails" {
  cat >src/racy.cu <<'END'
__global__ void k(int *p) { for (int i = 0; i < 10000; i++) *(volatile int *)p = threadIdx.x; }
__device__ int first, second;
__global__ void tally(int *p) {
  __shared__ int bins[32];
  for (int i = 0; i < 5000; i++) atomicAdd(p, 1);
  atomicExch(&bins[threadIdx.x % 32 / 3], 1);
  if (threadIdx.x < 2) atomicAdd(threadIdx.x == 0 ? &first : &second, 1);
}
int main() { int *p; cudaMalloc(&p, 4); k<<<1, 64>>>(p); tally<<<1, 64>>>(p); return 3; }
END
  run ! make profile PROG=racy
  lacks tally
  [[ $(tail -n +2 logs/racy.*.traffic.csv) == k,src/racy.cu,1,0,0,20000,20000,0,0 ]]
  page=$(echo logs/racy.*.traffic.html)
  run -0 cat "$page"
  contains 'The lanes all store to the same address' 'in tally: it makes 320000.' \
    'global atomic</a>: 320000 atomics' 'shared atomic</a>: 64 atomics' \
    'It makes 320002 atomics in global memory. It makes 64 atomics in shared memory.'
  while IFS='|' read -r heading addresses boxes caption; do
    run -0 figure_of tally "$heading"
    contains ">$addresses address" "$caption"
    (($(grep -o "class='used'[^>]*" <<<"$output" | sort -u | wc -l) == boxes))
  done <<'END'
global atomic on <code>p<|1|32|All 32 active lanes use the same address
shared atomic on <code>bins<|11|32|Up to 3 of the 32 active lanes use the same address
global atomic on <code>several arrays<|2|2|Each of the 2 active lanes has an address of its own
END
}

@test "the pictures show the known patterns" {
  profile_once patterns 0
  # The bars are sectors or passes. The boxes are the distinct elements or words that are used.
  while IFS='|' read -r kernel heading bars boxes caption; do
    echo "$kernel: $heading"
    run -0 figure_of "$kernel" "$heading"
    (($(count_of "class='sector'") + $(count_of "class='pass'") == bars))
    (($(count_of "class='used'") == boxes))
    # No box hides another.
    [[ -z $(grep -o "class='used'[^>]*" <<<"$output" | sort | uniq -d) ]]
    contains "$caption"
  done <<'END'
offset|global load|5|32|start 12 bytes into a sector
stride|global load|32|32|to the next is 36 bytes
stride|global store|8|32|It uses 128 of their 256 bytes
broadcast|global load|1|1|Broadcast
two_dimensions|global store|12|32|mostly 400 bytes
one_field|global load|12|32|from a struct of 12 bytes
copy&#60;char&#62;|global load|1|32|The elements are narrow
copy&#60;float4&#62;|global store|16|32|The elements are wide
banks&#60;float, 4, 32, 1&#62;|shared load|32|32|takes 32 passes where 1 would do
banks&#60;float, 3, 33, 1&#62;|shared load|1|32|No bank conflict
banks&#60;float, 1, 1, 32&#62;|shared load|1|1|Broadcast
banks&#60;double, 2, 4, 1&#62;|shared load|8|32|takes 8 passes where 2 would do
banks&#60;float4, 1, 1, 2&#62;|shared load|2|16|No bank conflict
END
}

@test "the page shows a typical request, keeps text as text, and hides a source that has changed" {
  mkdir src/odd
  for name in edited removed; do
    echo "__global__ void $name(int *p) { *p = 1; } // old text" >"src/odd/$name.h"
  done
  {
    printf '\xef\xbb\xbf__global__ void k(int *p, int step) {\r\n'
    printf '\t// </pre><script>&lt; caf\xe9 caf\xc3\xa9 \x1b %%s %05000d\r\n' 0
    printf '  if (blockIdx.x > 0 || step == 1) p[threadIdx.x * step] = 1;\r\n}\r\n'
  } >'src/odd/<b>.h'
  cat >src/odd/main.cu <<'END'
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include "<b>.h"
#include "edited.h"
#include "removed.h"
template <int kNumber> void launch_many(int *p);
template <> void launch_many<0>(int *) {}
template <int kNumber> __global__ void many(int *p) { p[0] = p[1] + p[2]; }
template <int kNumber> void launch_many(int *p) {
  many<kNumber><<<1, 1>>>(p);
  launch_many<kNumber - 1>(p);
}
int main(int count, char **) {
  int *p;
  cudaMalloc(&p, 4096);
  k<<<1, 32>>>(p, 1);
  k<<<3, 32>>>(p, 8);
  k<<<1, 32>>>(p, 16);
  edited<<<9, 1>>>(p);
  removed<<<9, 1>>>(p);
  launch_many<50>(p);
  if (count == 1) return system("echo // new text >src/odd/edited.h; mv src/odd/removed.h .");
  // As on a disk that has room for the counts, but not for the page.
  const rlimit room = {50000, 50000};
  signal(SIGXFSZ, SIG_IGN);
  return setrlimit(RLIMIT_FSIZE, &room);
}
END
  run ! make profile PROG=odd ARGS=full
  contains 'the counts are in' 'the page of pictures could not be written'
  [[ -z $(find logs -name '*.html' -o -name '.odd.traffic*') ]]

  run -0 make profile PROG=odd
  page=$(echo logs/odd.*.traffic.html)
  run -0 figure_of k 'global store'
  contains '32 sectors of 32 bytes' 'warp 0 of block (1, 0, 0) in k.' 'this cost: 2 of 3.'
  run -0 figure_of edited 'global store'
  (($(count_of idle) == 31))
  run -0 cat "$page"
  contains '<i>1</i><code>__global__ void k(int *p, int step) {</code>' 'odd/&#60;b&#62;.h</h3>' \
    $'\t// &#60;/pre&#62;&#60;script&#62;&#38;lt; caf&#233; caf&#233; &#65533; %s 000' 'cut short'
  contains 'seems to have changed since the build' 'was not found' 'Of 53 kernels'
  lacks 'old text' 'new text' '<script' 'src=' '@import' '://'
  (($(count_of '<figure') == 100 && $(count_of '<h2') == 50))
  # Every link and every url() leads to a part of the page.
  (($(count_of 'url(') == $(count_of 'url(#stripes)')))
  ids=$(grep -o " id='[^']*" "$page" | sed "s/ id='/#/")
  links=$(grep -o "href='[^']*" "$page" | sed "s/href='//")
  run -1 grep -vxF "$ids" <<<"$links"
}

@test "a program with no CUDA in it, and an array, are refused and leave no file" {
  run ! make profile PROG=add_serial ARGS=10
  contains 'add_serial left no counts'
  run ! make profile ARRAY=2
  contains 'Count one run at a time'
  [[ -z $(find logs -name '*traffic*') ]]
}
