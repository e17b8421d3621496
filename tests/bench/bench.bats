#!/usr/bin/env bats
# make bench, and the page that shows its figures. No test judges a speed.

load ../helpers/kit

setup_file() { new_kit; }

@test "the docs' charts are the ones that the committed CSV gives" {
  awk -f tests/bench/svg.awk -f tests/bench/chart.awk "$ROOT/docs/benchmark.csv" | diff - "$ROOT/docs/benchmark.svg"
  awk -f tests/bench/svg.awk -f tests/bench/roofline.awk "$ROOT/docs/benchmark.csv" | diff - "$ROOT/docs/figures/roofline.svg"
}

@test "the docs' table is the one that the committed CSV gives" {
  sed -n '/^| Job | Code/,/^$/p' "$ROOT/docs/benchmark.md" |
    diff - <(awk -f tests/bench/table.awk "$ROOT/docs/benchmark.csv" && echo)
}

@test "make bench refuses the CPU runtime, and submits nothing" {
  run ! make bench SITE=local
  contains 'the benchmark needs a real GPU'
  lacks submitted
}

# bats test_tags=slow
@test "make bench builds tests/bench/bench.cu, and runs it as a job that is told where its CSV goes" {
  new_kit add_cuda
  use_nvcc
  # Thrust is slow to compile, and make lint builds the benchmark itself.
  printf '%s\n' '#include <stdio.h>' '#include <stdlib.h>' 'int main() { puts(getenv("BENCH_CSV")); return 3; }' >tests/bench/bench.cu
  run ! make bench SITE=local DEVICE=gpu CUDA_ARCHS=80
  contains "$KIT/logs/bench." .csv 'bench exited with status 3'
}

@test "on a GPU: every job is timed beside a peer, in the table and in the CSV" {
  require gpu nvcc
  use_real_device
  run -0 make bench SITE=local ARGS=1000003
  contains thrust::transform cublasSaxpy cub::DeviceReduce cublasSgeam 'the two uploads alone' cub::DeviceHistogram cublasSgemm
  contains cub::DeviceScan cub::DeviceRadixSort cusparseSpMV 'a plain copy'
  [[ $(head -n 1 logs/bench.*.csv) == "$(head -n 1 "$ROOT/docs/benchmark.csv")" ]]
  output=$(awk -F, '$4 > 0 && $10 == 1000003 { print $1 " " $3 }' logs/bench.*.csv)
  has_line {add,saxpy,sum,{uniform,skewed}' histogram',transpose,'host to host','FP32 matmul '{250,500}}' '{lesson,peer}
  has_line {convolution,scan,sort,'sparse product',softmax}' '{lesson,peer}
}
