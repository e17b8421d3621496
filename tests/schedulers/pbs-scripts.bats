#!/usr/bin/env bats
# The scripts that make jobs writes for PBS. tests/unit/directives.bats has their directives.

load ../helpers/kit
load ../helpers/pbs

setup() {
  new_kit add_cuda
  write_pbs_site
  echo 'SITE = head' >local.conf
}

@test "a launcher is given the counts of GPUs, and the kit then leaves the nodes to it" {
  require mpi
  cp "$ROOT/src/mpi_add.cu" src
  run -0 tools/from-make jobs NODES=2 GPUS=4 'MPI_LAUNCHER=mpiexec -n @TOTAL_GPUS@ --ppn @GPUS@'
  run -0 cat jobs/mpi_add.sh
  contains 'mpiexec -n 8 --ppn 4 build/cpu/mpi_add'
  lacks mpi.bash
}

@test "run by hand, the script prints where it is run" {
  tools/from-make jobs
  PBS_JOBID=7.head run -0 bash jobs/add_cuda.sh
  has_line 'array sum is correct'
}
