#!/usr/bin/env bats
# The directives that the kit writes for PBS. Nothing is submitted.

load ../helpers/kit
load ../helpers/pbs

setup() {
  new_kit add_cuda
  write_pbs_site
  echo 'SITE = head' >local.conf
}

# directives SETTING...: leaves those of jobs/add_cuda.sh in `output`, less their prefix and the log's.
directives() {
  run -0 tools/from-make jobs "$@"
  run -0 sed -n '/ -o /d; s/^#PBS //p' jobs/add_cuda.sh
}

@test "what each node needs stands in one select" {
  directives
  has_line '-l select=1:mpiprocs=1:ngpus=1' '-l walltime=00:15:00' '-q gpu'
  lacks place -A -J
  directives NODES=2 GPUS=4 CPUS=3 MEMORY=16G MINUTES=1501 ACCOUNT=lab
  has_line '-l select=2:mpiprocs=4:ncpus=12:ngpus=4:mem=16GB' '-l place=scatter' '-l walltime=25:01:00' '-A lab'
  [[ $(grep -c 'select\|ncpus\|mem=' <<<"$output") == 1 ]]
}

@test "a request gives the same select however a site words it" {
  for words in '-l ngpus=@GPUS@,ncpus=8' '-lselect=1:ngpus=@GPUS@:ncpus=8' '-l select=ngpus=@GPUS@ -l ncpus=8'; do
    directives NODES=2 "GPU_REQUEST=$words"
    has_line '-l select=2:mpiprocs=1:ncpus=8:ngpus=1'
  done
}

@test "a later directive overrules an earlier, though PBS would keep the first" {
  directives NODES=2 'DIRECTIVE=-m n -l walltime=1:00:00,place=excl,select=3:gpu_type=a100,wd'
  has_line '-l walltime=1:00:00' '-l place=scatter:excl' '-l select=3:mpiprocs=1:ncpus=1:ngpus=1:gpu_type=a100' '-m n' '-l wd'
  lacks 00:15:00
  printf '%s\n' 'DIRECTIVE = -l ncpus=64' 'DIRECTIVE = -l mem=32GB' >>jobs/sites/head.conf
  directives CPUS=2 MEMORY=1G
  has_line '-l select=1:mpiprocs=1:ncpus=2:ngpus=1:mem=1GB'
}

@test "a site that counts the whole job's GPUs gets amounts for the whole job, and no select" {
  directives 'GPU_REQUEST=-l ngpus=@TOTAL_GPUS@' NODES=2 GPUS=4 CPUS=12 MEMORY=16G
  has_line '-l ncpus=96,ngpus=8,mem=32GB'
  lacks select place mpiprocs
}

@test "a select of two kinds of chunk is refused, with the way that works" {
  run -1 tools/from-make jobs 'DIRECTIVE=-l select=1:ngpus=1+2:ncpus=4'
  contains 'a select with +' 'make run SCRIPT='
}

@test "an array becomes the one range that PBS takes, or is refused" {
  for pair in 10=1-10 1=1-2:2 0-0=0-1:2 0-9%2=0-9%2 0-90:10=0-90:10 3,7=3-7:4 1-3,4,5%2=1-5%2; do
    directives "ARRAY=${pair%=*}"
    has_line "-r y -J ${pair#*=}"
  done
  run -1 tools/from-make jobs ARRAY=1,2,9
  contains 'ARRAY = 1,2,9 is not one even run' 'Submit each run by itself'
}

@test "a site words the account in its own way, and with none the line is left out" {
  directives 'ACCOUNT_REQUEST=-W group_list=@ACCOUNT@' 'ACCOUNT=my lab'
  has_line '-W group_list="my lab"'
  lacks -A
  directives 'ACCOUNT_REQUEST=-P @ACCOUNT@'
  lacks -P
  run -1 tools/from-make jobs ACCOUNT_REQUEST=-P
  contains 'has no placeholder for the account'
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
  directives
  PBS_JOBID=7.head run -0 bash jobs/add_cuda.sh
  has_line 'array sum is correct'
}
