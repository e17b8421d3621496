#!/usr/bin/env bats
# The directives that the kit writes for PBS and LSF.
# shellcheck disable=SC2016,SC2329 # check_table calls the functions.

load ../helpers/kit

setup() {
  plain_environment
  mkdir -p "$WORK/jobs/sites"
  cd "$WORK/jobs/sites" || return
  printf '%s\n' 'SCHEDULER = pbs' 'QUEUE = gpu' 'GPU_REQUEST = -l ngpus=@GPUS@' >pbs.conf
  printf '%s\n' 'SCHEDULER = lsf' 'QUEUE = gpu' 'GPU_REQUEST = -gpu "num=@GPUS@"' >lsf.conf
}

# directives SITE SETTING...: prints them on one line, without those for the name and the log.
directives() {
  local script
  enter_project "$WORK"
  read_command_line "SITE=$1" "${@:2}"
  load_settings
  load_template
  script=$(render add_cuda :)
  sed -nE '/ -o | add_cuda$/d; s/^#(PBS|BSUB|SBATCH) //p' <<<"$script" | paste -sd ';'
}

@test "PBS: what each node needs stands in one select" {
  check_table directives <<'TABLE'
pbs|=-l select=1:mpiprocs=1:ngpus=1;-l walltime=00:15:00;-q gpu
pbs|NODES=2|GPUS=4|CPUS=3|MEMORY=16G|MINUTES=1501|ACCOUNT=lab|=-l select=2:mpiprocs=4:ncpus=12:ngpus=4:mem=16GB;-l place=scatter;-l walltime=25:01:00;-q gpu;-A lab
TABLE
}

@test "TASKS_PER_NODE and GPUS=0 change the tasks, the cores and the request for GPUs" {
  check_table directives <<'TABLE'
pbs|NODES=2|GPUS=4|TASKS_PER_NODE=1|CPUS=8|-l select=2:mpiprocs=1:ncpus=8:ngpus=4;
pbs|GPUS=0|QUEUE=gpu|=-l select=1:mpiprocs=1;-l walltime=00:15:00;-q gpu
lsf|NODES=2|GPUS=1|TASKS_PER_NODE=3|=-n 6;-R "span[ptile=3]";-W 15;-q gpu;-gpu "num=1"
lsf|GPUS=0|QUEUE=cpu|=-n 1;-W 15;-q cpu
perlmutter|GPUS=4|TASKS_PER_NODE=2|--gpus-per-task=2;
perlmutter|GPUS=4|TASKS_PER_NODE=3|must divide GPUS = 4
TABLE
}

launcher() {
  read_command_line "MPI_LAUNCHER=$1" NODES=2 GPUS=4 TASKS_PER_NODE=3
  apply_layers
  mpi_launcher
}

@test "a launcher counts tasks, also where a site file counts them by the GPUs" {
  check_table launcher <<'TABLE'
|=mpirun -n 6
mpiexec -n @TOTAL_GPUS@ --ppn @GPUS@|=mpiexec -n 6 --ppn 3
srun -n @TASKS@ --gpus-per-node=@GPUS@|=srun -n 6 --gpus-per-node=4
TABLE
}

# for_cores SITE COMMAND SETTING...: prints the variables that the job sets for its launcher.
for_cores() {
  enter_project "$WORK"
  read_command_line "SITE=$1" "${@:3}"
  load_settings
  load_template
  render mpi_add "$2" | { grep -oE '(OMPI|SRUN)_[A-Za-z_]*=[^ ]*' || true; } | paste -sd ' '
}

@test "each rank gets its cores, unless the launcher's own options see to that" {
  check_table for_cores <<'TABLE'
h200|mpirun -n 2 a|CPUS=8|=OMPI_MCA_hwloc_base_binding_policy=none
h200|srun a|CPUS=8|=SRUN_CPUS_PER_TASK=8
lsf|mpirun -n 4 a|CPUS=8|NODES=2|GPUS=2|=OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_rmaps_base_mapping_policy=ppr:2:node
h200|mpirun --map-by slot:PE=8 a|CPUS=8|=
h200|mpirun -n 2 ./binder dtype=bf16|CPUS=8|=OMPI_MCA_hwloc_base_binding_policy=none
h200|/usr/bin/srun a|CPUS=8|=SRUN_CPUS_PER_TASK=8
h200|mpirun -n 2 a|CPUS=1|=
h200|build/a|CPUS=8|=
TABLE
}

@test "a site's larger jobs get the queue and the cores that it wants for them" {
  check_table directives <<'TABLE'
perlmutter|GPUS=2|--constraint=gpu;--qos=shared;--cpus-per-task=32
perlmutter|GPUS=4|--gpus-per-task=1;--constraint=gpu;--qos=regular;--cpus-per-task=32
perlmutter|NODES=2|--gpus-per-task=1;--constraint=gpu;--qos=regular;--cpus-per-task=32
dtu|GPUS=2|-n 8;-R "span[ptile=8]";
polaris|NODES=2|-q debug;
polaris|NODES=3|-q debug-scaling;
polaris|NODES=11|-q prod;
polaris|NODES=11|QUEUE=preemptable|-q preemptable;
derecho|NODES=3|-q main
vista|NODES=9|--partition=gh
TABLE
}

# array_check LIMITS SETTING
array_check() {
  local rows=$1
  read_command_line "$2"
  apply_layers
  scheduler_array_limits() { echo "$rows"; }
  require_array_fits
}

@test "an array is held against the highest number, the count, and an old PBS's lack of %" {
  check_table array_check <<'TABLE'
highest 1000 MaxArraySize|ARRAY=2000,2001|goes up to task 2001, and the limit here is 1000 (MaxArraySize) [array-too-large]
highest 1000 MaxArraySize|ARRAY=0-1000|=
count 10 max_array_tasks|ARRAY=2000,2001|=
count 10 max_array_tasks|ARRAY=0-10|has 11 tasks, and the limit here is 10
throttle 0 PBS 20.0.1|ARRAY=1-9%2|which PBS 20.0.1 cannot do
throttle 0 PBS 20.0.1|ARRAY=1-9|=
TABLE
}

@test "PBS: a request gives the same select however a site words it" {
  check_table directives <<'TABLE'
pbs|NODES=2|GPU_REQUEST=-l ngpus=@GPUS@,ncpus=8|-l select=2:mpiprocs=1:ncpus=8:ngpus=1;
pbs|NODES=2|GPU_REQUEST=-lselect=1:ngpus=@GPUS@:ncpus=8|-l select=2:mpiprocs=1:ncpus=8:ngpus=1;
pbs|NODES=2|GPU_REQUEST=-l select=ngpus=@GPUS@ -l ncpus=8|-l select=2:mpiprocs=1:ncpus=8:ngpus=1;
TABLE
}

@test "PBS: a later directive overrules an earlier, though PBS would keep the first" {
  printf '%s\n' 'DIRECTIVE = -l ncpus=64' 'DIRECTIVE = -l mem=32GB' | cat pbs.conf - >large.conf
  check_table directives <<'TABLE'
pbs|NODES=2|DIRECTIVE=-m n -l walltime=1:00:00,place=excl,select=3:gpu_type=a100,wd|=-l select=3:mpiprocs=1:ncpus=1:ngpus=1:gpu_type=a100;-l place=scatter:excl;-l walltime=1:00:00;-q gpu;-m n;-l wd
large|CPUS=2|MEMORY=1G|-l select=1:mpiprocs=1:ncpus=2:ngpus=1:mem=1GB;
TABLE
}

@test "PBS: a site that counts the whole job's GPUs gets amounts for the whole job, and no select" {
  export -f directives
  run -0 --separate-stderr in_kit directives pbs 'GPU_REQUEST=-l ngpus=@TOTAL_GPUS@' NODES=2 GPUS=4 CPUS=12 MEMORY=16G
  contains '-l ncpus=96,ngpus=8,mem=32GB;'
  lacks select place mpiprocs
}

@test "PBS: a select of two kinds of chunk is refused, with the way that works" {
  export -f directives
  run -1 in_kit directives pbs 'DIRECTIVE=-l select=1:ngpus=1+2:ncpus=4'
  contains 'a select with +' 'run SCRIPT='
}

@test "PBS: an array becomes the one range that PBS takes, or is refused" {
  check_table directives <<'TABLE'
pbs|ARRAY=10|;-r y -J 1-10;
pbs|ARRAY=1|;-r y -J 1-2:2;
pbs|ARRAY=0-0|;-r y -J 0-1:2;
pbs|ARRAY=0-9%2|;-r y -J 0-9%2;
pbs|ARRAY=0-90:10|;-r y -J 0-90:10;
pbs|ARRAY=3,7|;-r y -J 3-7:4;
pbs|ARRAY=1-3,4,5%2|;-r y -J 1-5%2;
pbs|ARRAY=1,2,9|ARRAY = 1,2,9 is not one range with equal steps, and PBS takes only such a range\nSubmit each range separately
TABLE
}

@test "PBS: a site words the account in its own way, and with none the line is left out" {
  check_table directives <<'TABLE'
pbs|ACCOUNT_REQUEST=-W group_list=@ACCOUNT@|ACCOUNT=my lab|=-l select=1:mpiprocs=1:ngpus=1;-l walltime=00:15:00;-q gpu;-W group_list="my lab"
pbs|ACCOUNT_REQUEST=-P @ACCOUNT@|=-l select=1:mpiprocs=1:ngpus=1;-l walltime=00:15:00;-q gpu
pbs|ACCOUNT_REQUEST=-P|has no placeholder for the account
TABLE
}

@test "LSF: text that a directive cannot hold is refused by name" {
  check_table directives <<'TABLE'
lsf|ACCOUNT=a"b|the command line: ACCOUNT = a"b cannot be used in an LSF directive
lsf|ACCOUNT=$(id)|the command line: ACCOUNT = $(id) cannot be used in an LSF directive
lsf|QUEUE=`id`|the command line: QUEUE = `id` cannot be used in an LSF directive
lsf|ACCOUNT=a\\b|the command line: ACCOUNT = a\\b cannot be used in an LSF directive
lsf|ACCOUNT=a  b|the command line: ACCOUNT = a  b cannot be used in an LSF directive
lsf|ACCOUNT=#1|the command line: ACCOUNT = #1 cannot be used in an LSF directive
lsf|LOG_DIR=a%Jb|a%Jb, which LSF cannot take\nLSF would read %J as a pattern
lsf|LOG_DIR=$HOME|the command line: LOG_DIR = $HOME puts the logs in
TABLE
}
