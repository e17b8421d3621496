#!/usr/bin/env bats
# The size argument that every lesson takes, through src/include/size.h.
# bats file_tags=cxx

load ../helpers/kit

setup_file() {
  new_kit add_serial
  make -s build/cpu/add_serial SITE=local
}

@test "a size that is no positive whole number is refused, and shown" {
  local size
  for size in 0 000 -1 +5 '' ' 5' 1.5 1e6 1,000 0x10 12abc %s; do
    run -1 build/cpu/add_serial "$size"
    [[ $output == "add_serial: the size must be a positive whole number, such as 1000, not '$size'" ]]
  done
}

@test "a size typed with spaces is not taken for its first part" {
  run -1 build/cpu/add_serial 1 000 000
  contains 'give one size'
}

@test "a size whose count of bytes would overflow is refused" {
  local size
  for size in 4611686018427387905 18446744073709551617 99999999999999999999999999; do
    run -1 build/cpu/add_serial "$size"
    contains "size $size does not fit"
  done
}

@test "arrays that fit one by one, but not together, are refused before they are filled" {
  local kilobytes
  kilobytes=$(awk '$1 == "MemTotal:" { print $2 }' /proc/meminfo)
  # The limit only protects this machine, should the check ever fail.
  run -1 bash -c "ulimit -v 500000; build/cpu/add_serial $((kilobytes * 1024 / 8))"
  contains 'does not fit in host memory: it needs' '[host-oom]'
}

@test "a job's memory limit counts, though it stands on a group above the job's own" {
  require namespaces
  run -1 unshare --map-root-user --mount bash -c '
    mount -t tmpfs none /sys/fs/cgroup && mkdir /sys/fs/cgroup/memory &&
      echo 100000000 | tee /sys/fs/cgroup/{memory.max,memory/memory.limit_in_bytes} &&
      build/cpu/add_serial 25000000'
  contains 'it needs 0.3 GB, and 0.1 GB is free [host-oom]'
}

@test "a failed malloc is reported" {
  run -1 bash -c 'ulimit -v 50000; build/cpu/add_serial 20000000'
  contains 'does not fit in host memory [host-oom]'
}

@test "a size that the host holds but the GPU does not is refused" {
  printf '#include "check.h"\nint main() { void *d_x; CHECK(cudaMalloc(&d_x, 1ULL << 45)); }\n' >src/greedy.cu
  make -s build/cpu/greedy SITE=local
  run -1 build/cpu/greedy
  contains "does not fit in the GPU's memory [device-oom]" 'make run PROG=greedy ARGS=1000' 'src/greedy.cu:2:'
}
