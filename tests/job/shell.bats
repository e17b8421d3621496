#!/usr/bin/env bats
# make shell, and make run inside an allocation: on the real Slurm, and on the stand-in for LSF.
# shellcheck disable=SC2016,SC2030,SC2031 # The sessions expand these, and each test has its own site.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/lsf

setup_file() {
  plain_environment
  new_sandbox_cluster
}

teardown_file() { end_cluster; }

setup() {
  require script
  new_kit add_cuda
  export CUDA_KIT_SITE=sandbox
  use_lmod
  write_module gcc/12
  write_module cuda/13.0
  write_program where 'printf("ran on %s\n", getenv(getenv("LSB_HOSTS") ? "LSB_HOSTS" : "SLURMD_NODENAME"));'
  printf '%s\n' 'echo "Welcome!"' 'module purge' 'cd /' >"$HOME/.bashrc"
}

teardown() { end_lsf; }

use_stand_in() {
  new_lsf_site
  cp modules/cuda-kit/{sandbox,stand-in}
  export CUDA_KIT_SITE=stand-in
}

without_modules() { rm modules/cuda-kit/sandbox; }

# in_terminal COMMAND LINE...: runs it on a pseudo-terminal, types the lines, and keeps the keyboard open.
in_terminal() {
  local keyboard
  rm -f "$WORK/keyboard" && mkfifo "$WORK/keyboard"
  exec {keyboard}<>"$WORK/keyboard"
  printf '%s\n' "${@:2}" >&"$keyboard"
  TERM=dumb SHELL=/bin/bash timeout 40 script --quiet --return --command "$1" /dev/null <&"$keyboard" | tr -d '\r'
  return "${PIPESTATUS[0]}"
}

REPORT='[[ -t 0 && $- == *i* ]] && echo "session: ${SLURMD_NODENAME-$LSB_HOSTS} $CUDA_VISIBLE_DEVICES $LOADEDMODULES $PWD"'

jobs_so_far() { squeue --noheader --states=all | wc -l; }

@test "Slurm: a session has a terminal, a GPU and the modules, whatever ~/.bashrc does" {
  unset CUDA_KIT_SITE
  run -0 in_terminal 'make shell' "$REPORT" exit
  as_shown_in docs/reference/interactive-sessions.md
  contains 'Welcome!' "session: node1 0 gcc/12:cuda/13.0:cuda-kit/sandbox $KIT"
  [ -z "$(find build -name '.session*')" ]
}

@test "Slurm: CMD runs once, reads standard input and gives its status, on any number of nodes" {
  without_modules
  run -3 tools/from-make shell NODES=2 GPUS=2 'CMD=echo "$(cat) $SLURM_JOB_NUM_NODES $CUDA_VISIBLE_DEVICES"; srun printenv SLURMD_NODENAME; exit 3' <<<typed
  [ "$(grep -c '^typed 2 0,1$' <<<"$output")" = 1 ]
  [ "$(grep -c '^node[12]$' <<<"$output")" = 4 ]
}

@test "Slurm: the account and the directives arrive as text, less those that only sbatch takes" {
  without_modules
  echo "DIRECTIVE = --comment 'a \$(b) #c'" >local.conf
  sed -i "2i #SBATCH --no-requeue -e errors # the site's own line" jobs/templates/slurm.sh.in
  SBATCH_ACCOUNT=physics run -0 make shell ACCOUNT_REQUIRED=yes 'CMD=squeue -h -j $SLURM_JOB_ID -o "%a|%k"'
  has_line 'physics|a $(b) #c'
}

@test "Slurm: make run under srun --pty runs on that node, and queues nothing" {
  without_modules
  before=$(jobs_so_far)
  run -0 in_terminal 'make shell DIRECTIVE=--nodelist=node2' 'make run PROG=where DEVICE=cpu; exit'
  contains 'nothing is queued' 'ran on node2'
  [ "$(jobs_so_far)" = $((before + 1)) ]
}

@test "Slurm: under salloc, make run and make shell go to the node, and queue nothing" {
  before=$(jobs_so_far)
  run -0 in_terminal "salloc --nodelist=node2 --gres=gpu:1 sh -c 'make run PROG=where </dev/null && make shell'" "$REPORT" exit
  contains 'ran on node2' 'session: node2 0 gcc/12:cuda/13.0:cuda-kit/sandbox'
  [ "$(jobs_so_far)" = $((before + 1)) ]
}

@test "Slurm: in an allocation an array is refused, and a typed directive is said to have no effect" {
  without_modules
  run -2 salloc --gres=gpu:1 make run PROG=where ARRAY=2
  contains 'cannot run inside allocation'
  run -0 salloc --gres=gpu:1 make run PROG=where DIRECTIVE=--array=1-2
  contains 'DIRECTIVE (the command line) has no effect'
}

@test "Ctrl-C in a session stops the command there, and not the session" {
  without_modules
  write_command press_ctrl_c 'printf "\003" >"$WORK/keyboard"; exec sleep 30'
  write_command carry_on 'echo "echo still \$((6 * 7)); exit" >"$WORK/keyboard"'
  run -0 in_terminal 'make shell' 'PROMPT_COMMAND='\''(($? == 130)) && carry_on'\''; press_ctrl_c'
  contains 'still 42'
}

@test "a site's own command, which takes no command, gets the modules through the environment" {
  write_command idev 'echo "idev got: $*"; exec srun --gres=gpu:1 --pty bash --norc'
  run -0 in_terminal "make shell 'INTERACTIVE=idev -p gpu' MINUTES=5" "$REPORT" exit
  has_line 'cuda-kit: idev -p gpu' 'idev got: -p gpu'
  contains 'MINUTES (the command line) is not passed to' ' 0 gcc/12:cuda/13.0:cuda-kit/sandbox'
  run -0 make shell 'INTERACTIVE=idev -p gpu' 'CMD=echo "$LOADEDMODULES"'
  has_line gcc/12:cuda/13.0:cuda-kit/sandbox
  lacks 'idev got'
}

@test "a module that does not load ends the session before its command" {
  rm "$WORK/modules/cuda/13.0"
  run -1 tools/from-make shell 'CMD=touch ran'
  contains cuda
  [ ! -e ran ]
}

@test "a session that cannot be had says why" {
  run -1 tools/from-make shell QUEUE=nowhere CMD=true
  contains 'Invalid partition name'
  run -1 tools/from-make shell ACCOUNT_REQUIRED=yes CMD=true
  contains '[account-wrong]'
  run -1 tools/from-make shell ARRAY=2
  contains 'ARRAY = 2 is for jobs'
  run -1 tools/from-make shell SITE=dtu
  contains 'starts a session with bsub, which this machine does not have'
}

@test "LSF: bsub -Is gives a session with the modules, in which make run queues nothing" {
  use_stand_in
  run -0 in_terminal 'make shell' "$REPORT" 'make run PROG=where; exit'
  contains 'cuda-kit: bsub -n 1 -W 15 -q gpu -gpu num=1 -Is bash ' "session: node1 0 gcc/12:cuda/13.0:cuda-kit/stand-in $KIT" \
    'running in allocation 101; nothing is queued' 'ran on node1'
  lacks unread
  [ "$(wc -l <"$LSF_STAND_IN/submitted")" = 1 ]
}

@test "LSF: CMD goes through bsub -I unchanged, and gives its status" {
  use_stand_in
  run -3 tools/from-make shell GPUS=2 "CMD=echo 'a  \"b\" \$c' \$CUDA_VISIBLE_DEVICES; exit 3"
  contains 'bsub -n 2 -R "span[ptile=2]" -W 15 -q gpu -gpu num=2 -I bash '
  has_line 'a  "b" $c 0,1'
}

@test "with no scheduler the shell opens here, and with no terminal it reads standard input" {
  run -0 in_terminal 'make shell SITE=local' '[[ $- == *i* ]] && echo "in $PWD"' exit
  contains 'starting bash here' "in $KIT"
  run -0 make shell SITE=local <<<'echo $((6 * 7))'
  has_line 42
}
