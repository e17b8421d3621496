#!/usr/bin/env bats
# The commands that messages suggest.
# shellcheck disable=SC2016,SC2329

load ../helpers/kit

@test "a suggestion keeps the user's settings, and the user's way of calling the kit" {
  # suggestion CALLER TYPED TEXT
  suggestion() {
    eval "note_invocation \"\$1\" $2"
    eval "read_typed_settings ${2#* }"
    apply_layers
    fill_in_commands <<<"$3"
  }
  check_table suggestion <<'TABLE'
make|run PROG=a|{suggest doctor}|=make doctor
cuda-kit|run PROG=a|{suggest build} or {suggest doctor}|=cuda-kit build or cuda-kit doctor
make -f ../Makefile|run PROG=a|{again build CUDA_ARCHS=80}|=make -f ../Makefile CUDA_ARCHS=80 PROG=a
make|run GPUS=2 CPUS=8 MEMORY=32G|{again run MINUTES>=60}|=make run MINUTES=60 GPUS=2 CPUS=8 MEMORY=32G
make|run MINUTES=90 GPUS=2|{again run MINUTES>=60}|=make run MINUTES=180 GPUS=2
make|run MEMORY=32G|{again run MEMORY>=16G}|=make run MEMORY=64G
make|sanitize PROG=a|{again run QUEUE=name}|=make sanitize QUEUE=name PROG=a
cuda-kit|run SOURCE=a.cu -- 'x y' '$z'|{again sanitize DEVICE=cpu PROG=name}|=cuda-kit sanitize DEVICE=cpu SOURCE=a.cu -- "x y" '$z'
cuda-kit|run SOURCE=a.cu -- 5|{again run ARGS=1000}|=
cuda-kit|run CPUS=2 -- make all|{again run}|=cuda-kit run CPUS=2 -- make all
make|run 'CMD=make run; echo {again run}'|{again run}|=make run CMD="make run; echo {again run}"
make|run NODES=2 ARGS=7|{again run SITE=local}|=make run SITE=local ARGS=7
make|run BUILD_IN_JOB=yes|{again build}|=make run BUILD_IN_JOB=yes
cuda-kit|build CMD=make|{again run DEVICE=gpu}|=cuda-kit build DEVICE=gpu CMD=make
cuda-kit|run EXECUTABLE=./a|{again sanitize PROG=a}|=cuda-kit sanitize EXECUTABLE=./a
cuda-kit|build -- make all|{again build}|=cuda-kit build -- make all
make|run PROG=a|{again run MINUTES>90} and {again run MEMORY>3072kb}|=make run MINUTES=3 PROG=a and make run MEMORY=6M PROG=a
# A line that would do nothing for this job gives way to its "otherwise".
cuda-kit|run -- python a.py|{again run ARGS=1000}\n\x1eother|=other
cuda-kit|run -- python a.py|{again sanitize PROG=a}|=
cuda-kit|run EXECUTABLE=./a|{again run SITE=local DEVICE=cpu}|=
cuda-kit|build -- make|{again build HOST_FLAGS=-fopenmp}|=
cuda-kit|run EXECUTABLE=./a|{again build CUDA_ARCHS=80}|=
make|run SWEEP=p.txt PROG=a|{again run ARGS=1000}|=
make|run PROG=a|{again run ARGS=1000}\n\x1eother|=make run ARGS=1000 PROG=a
# A user's own script needs a directive.
make|run SCRIPT=job.sh SCHEDULER=slurm|{again run MINUTES=5}|=in job.sh, write  #SBATCH --time=5
make|run SCRIPT=job.sh SCHEDULER=pbs|{again run MINUTES>5400}|=in job.sh, write  #PBS -l walltime=03:00:00
make|run SCRIPT=job.sh SCHEDULER=lsf|{again run MEMORY>=16G}|=in job.sh, raise the amount in  #BSUB -R "rusage[mem=...]"
make|run SCRIPT=job.sh|{again run LOG_DIR=x}|=
make|explain JOB=7|{again run}|=make run
TABLE
}

@test "the cache tells apart commands that differ only in punctuation, or far into their words" {
  both() { cached echo "$1" >/dev/null && cached echo "$2"; }
  long=$(printf 'x%.0s' {1..300})
  check_table both <<TABLE
gpu-a|gpu_a|=gpu_a
a/b|a%2Fb|=a%2Fb
${long}1|${long}2|=${long}2
TABLE
}
