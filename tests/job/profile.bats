#!/usr/bin/env bats
# make profile. With no GPU the profilers are stand-ins, which print in the real ones' formats.
# shellcheck disable=SC2016 # The stand-ins expand their own variables.
load ../helpers/kit

setup() {
  plain_environment
  cd "$WORK" || return
  write_command trial ''
  write_command program 'echo "ran with $*" | tee -a "$WORK/runs"; exit "${1:-0}"'
}

# stand_in NAME SKIP TEXT: a profiler that runs what follows its first SKIP arguments, then prints.
stand_in() { write_command "$1" "\"\${@:$(($2 + 1))}\"; status=\$?; printf '%b\n' '$3'; exit \$status"; }

working_nsys() {
  stand_in nsys 5 '\r[1/6] [8%    ] nsys.nsys-rep\n  100.0  18,720  1  0.0  hello(unsigned int *)  '
}

working_nvprof() { stand_in nvprof 0 ' GPU activities:  100.00%  25.0us  1  25.0us  hello(unsigned int*)'; }

# ncu_writes FILE: a stand-in that leaves that as its --log-file.
ncu_writes() { write_command ncu "cp '$1' \"\${7//%%/%}\" && exec \"\${@:12}\""; }

profile_on_node() { run "$ROOT/tools/node/profile" "$WORK" trial program "$@"; }

@test "make profile runs the job under nsys first, and ARGS stay text" {
  new_kit add_cuda
  use_nvcc
  PATH=$BIN:$PATH
  working_nsys
  working_nvprof
  write_program cuda_hello ''
  write_program show 'puts(argv[1]);'
  run -0 make profile PROG=show DEVICE=gpu "ARGS='a; b'"
  contains "running show under nsys; its report will be in $KIT/logs/show.profile." '18,720'
  has_line 'a; b'
  lacks 'GPU activities' '[1/6]'
}

@test "an nsys that makes no report gives way to ncu, which shows where the time went" {
  stand_in nsys 5 'Unable to retrieve the importer version: skipping importation of the QDSTRM file.'
  ncu_writes "$ROOT/tests/fixtures/course/ncu.csv"
  profile_on_node
  ((status == 0))
  contains 'nsys does not work here' '  | Unable to retrieve the importer' 'running program under ncu'
  contains ' 75.0%      1.500         2        60.0%  add(const float *, float *)
 25.0%      0.500         1         0.0%  hello(unsigned int *)'
  [[ $(<"$WORK/runs") == 'ran with ' ]]
}

@test "refused counters are named, with what to ask the site for" {
  echo '==ERROR== ERR_NVGPUCTRPERM - The user does not have permission to access NVIDIA GPU Performance Counters' >refusal
  ncu_writes "$PWD/refusal"
  stand_in nvprof 0 '======== Warning: nvprof is not supported on devices with compute capability 8.0 and higher.'
  profile_on_node
  ((status == 1))
  contains 'nsys is not on PATH' '[gpu-counter-permission]' NVreg_RestrictProfilingToAdminUsers=0 \
    '[nvprof-unsupported-gpu]' 'no profiler works'
  [[ ! -e $WORK/runs ]]
}

@test "an old stack gets nvprof" {
  working_nvprof
  profile_on_node
  ((status == 0))
  contains 'running program under nvprof'
  grep -q 'GPU activities' "$WORK"/program.profile.*/nvprof.txt
}

@test "under each profiler a failing program fails, and runs once" {
  working_nsys
  ncu_writes "$ROOT/tests/fixtures/course/ncu.csv"
  working_nvprof
  for profiler in nsys ncu nvprof; do
    profile_on_node 3
    ((status == 3))
    contains "running program under $profiler"
    [[ $(<"$WORK/runs") == 'ran with 3' ]]
    rm "$BIN/$profiler" "$WORK/runs"
  done
}

@test "of an MPI program only rank 0 is profiled, and every rank runs" {
  working_nsys
  for variable in OMPI_COMM_WORLD_RANK PMI_RANK SLURM_PROCID; do
    run -0 env "$variable=1" "$ROOT/tools/node/profile" "$WORK" trial program
    [[ $output == 'ran with ' ]]
    # Under mpirun, Slurm's number is that of the node's daemon.
    run -0 env SLURM_PROCID=1 "$variable=0" "$ROOT/tools/node/profile" "$WORK" trial program
    contains 'under nsys'
  done
}

@test "on the CPU runtime only rank 0 writes the counts, and the program follows --count FILE" {
  write_command show 'echo "[${CUDA_KIT_TRAFFIC-unset}] $*"'
  run -0 env PMI_RANK=0 "$ROOT/tools/node/profile" --count counts show 7
  [[ $output == '[counts] 7' ]]
  run -0 env PMI_RANK=1 "$ROOT/tools/node/profile" --count counts show 7
  [[ $output == '[] 7' ]]
}

@test "with no usable GPU the trial says why, and no profiler is blamed" {
  working_nsys
  write_command trial 'echo "no GPU here" >&2; exit 1'
  profile_on_node
  ((status == 1))
  [[ $output == 'no GPU here' ]]
}

@test "on a GPU a real profiler times the kernel, and passes on a failure" {
  require gpu
  new_kit add_cuda
  use_real_device
  cp "$ROOT/src/cuda_hello.cu" src
  run -0 make profile ARGS=1001
  [[ $output =~ [0-9%]\ +add[a-z_]*\( ]]
  run ! make profile ARGS=0
  contains 'add_cuda exited with status 1'
}
