#!/usr/bin/env bats
# The small things of daily work: names, hints, git, and completion.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit

setup() {
  new_kit add_cuda saxpy
  enter_own_folder
}

teardown() { cancel_jobs; }

@test "PROG names a command after --, unless it is one of the project's programs" {
  run -0 cuda-kit run PROG=train -- echo hello
  has_line hello 'cuda-kit: train exited with status 0'
  write_source train.c 'printf("argument %s\n", argv[1]);'
  run -0 cuda-kit run PROG=train -- echo
  has_line 'argument echo'
  contains 'echo is taken as its first argument'
  run -1 cuda-kit run PROG=saxpi -- 1000
  contains 'Did you mean saxpy'
}

@test "git status shows the user's files, also in logs/, and none of the kit's" {
  require git
  git init -q
  mkdir logs
  touch logs/notes.1.out
  write_source mine.c ''
  echo 1 >params.txt
  cuda-kit run mine.c SWEEP=params.txt
  [[ $(git status --porcelain -uall | xargs) == '?? logs/notes.1.out ?? mine.c ?? params.txt' ]]
  echo mine >logs/.gitignore
  cuda-kit run -- true
  [[ $(<logs/.gitignore) == mine ]]
}

@test "in a subfolder, the project's local.conf is said not to be read" {
  echo 'MINUTES = 99' >local.conf
  mkdir -p a/b && cd a/b
  run -0 cuda-kit run -- true
  contains "$WORK/my project/local.conf is not being read"
  mkdir .git
  run -0 cuda-kit run -- true
  lacks local.conf
}

@test "Slurm gives TASKS_PER_NODE tasks, or those of a DIRECTIVE, and a launcher gets no hint" {
  shared_sandbox_cluster
  for tasks in TASKS_PER_NODE=1 DIRECTIVE=--ntasks-per-node=1; do
    run -0 cuda-kit run NODES=2 GPUS=2 "$tasks" -- srun sh -c 'echo "$SLURMD_NODENAME has $SLURM_GPUS_ON_NODE"'
    [[ $(grep '^node. has' <<<"$output" | sort | xargs) == 'node1 has 2 node2 has 2' ]]
    lacks 'starts once'
  done
  run -0 cuda-kit run NODES=2 GPUS=0 'CMD=echo "[$SLURM_JOB_GPUS] $CUDA_VISIBLE_DEVICES $SLURM_NTASKS"'
  has_line '[] -1 2'
  contains 'starts once'
}

# completes LINE: prints what Tab offers at the end of the line.
completes() {
  bash -c 'source "$0"; COMP_LINE=$1 COMP_POINT=${#1}; read -ra COMP_WORDS <<<"$1"
    COMP_CWORD=$(($(wc -w <<<"$1x") - 1)); _cuda_kit; echo "${COMPREPLY[*]}"' \
    "$KIT/tools/completion.bash" "$1"
}

# bats test_tags=old-shell
@test "Tab completes commands, settings, programs and job ids" {
  id=$(cuda-kit submit -- true 3>&-)
  cuda-kit log
  [[ $(completes 'cuda-kit su') == submit ]]
  [[ $(completes 'cuda-kit run sax') == saxpy && $(completes 'cuda-kit run PROG=sax') == saxpy ]]
  [[ $(completes 'cuda-kit run saxpy TASKS') == TASKS_PER_NODE= ]]
  [[ $(completes 'cuda-kit run SITE=vi') == vista && $(completes 'cuda-kit cancel ') == "$id" ]]
}
