#!/usr/bin/env bats
# The contract of tools/schedulers/contract.bash, held against every adapter. A new one needs only a use_NAME_site here.
# shellcheck disable=SC2016,SC2030,SC2031,SC2329 # with_each calls each check, in a subshell.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/lsf
load ../helpers/pbs

use_local_site() { echo 'SITE = local' >local.conf; }
use_slurm_site() { shared_sandbox_cluster && echo 'SITE = sandbox' >local.conf; }
use_lsf_site() { new_lsf_site && echo 'SITE = stand-in' >local.conf; }
use_pbs_site() { new_pbs_site && echo 'SITE = head' >local.conf; }

setup() {
  new_kit add_cuda
  write_program ends 'printf("<%s>\n", argv[2]); return atoi(argv[1]);'
  write_program sleeps 'fclose(fopen("started", "w")); sleep(60);'
}

# with_each FUNCTION [ADAPTER_TO_LEAVE_OUT...]: each adapter in a kit of its own, side by side.
with_each() {
  local folder pid pids=()
  # Without job control, Bash 4.2 leaves all that a background subshell starts deaf to Ctrl-C.
  set -m
  for folder in "$ROOT"/tools/schedulers/*/; do
    adapter=${folder%/} adapter=${adapter##*/}
    # A real PBS cannot share a host with the tests' Slurm.
    [[ " ${*:2} " != *" $adapter "* && (-z ${CUDA_KIT_TEST_PBS-} || $adapter == pbs) ]] || continue
    (
      trap 'echo "$adapter, line $LINENO: ${output-}"' ERR
      KIT=$WORK/$adapter-kit BATS_TEST_TMPDIR=$WORK/$adapter-kit
      clone_seed "$WORK/kit"
      cd "$KIT" || exit
      "use_${adapter}_site"
      "$1"
      cancel_jobs && end_lsf && end_pbs
    ) &
    pids+=($!)
  done
  set +m
  for pid in "${pids[@]}"; do wait "$pid" || failed=yes; done
  [[ -z ${failed-} ]]
}

# contract CODE [ARGUMENT...]: on this test's site.
contract() { in_kit "load_settings; $1" "${@:2}"; }

@test "every function that the kit calls is in the contract, and the contract has no other" {
  written=$(grep -ohE '^scheduler_[a-z_]+' tools/schedulers/{contract,choose}.bash | sort -u)
  called=$(grep -rhE scheduler_ tools --exclude-dir=schedulers --exclude='*.awk' | grep -vE '^ *#' | grep -oE '\bscheduler_[a-z_]+' | sort -u)
  diff <(grep -vx scheduler_prepare <<<"$written") - <<<"$called"
}

# bats test_tags=old-shell
@test "a job's output, status and arguments come back, and explain agrees" {
  check() {
    run -0 tools/from-make run PROG=ends "ARGS=0 'a \$(b) \"c\" %j'" "LOG_DIR=it's 100% logs"
    has_line '<a $(b) "c" %j>' 'cuda-kit: ends exited with status 0'
    run -0 make explain "LOG=$(echo "it's 100% logs"/ends.*.out)"
    has_line 'No fault found: the job succeeded.'
  }
  with_each check
}

# The test of an array, below, has a failure on each of the other schedulers.
@test "with no scheduler, a failure and a skip come back as their statuses" {
  use_local_site
  run -3 tools/from-make run PROG=ends 'ARGS=3 x'
  contains 'The cause is not known'
  run -77 tools/from-make run PROG=ends 'ARGS=77 x'
}

# bats test_tags=old-shell
@test "Ctrl-C cancels a running job" {
  # So that the signal finds the kit in the middle of reading its list of logs.
  write_command sort "[[ \$1 != -V ]] || sleep 1; exec $(command -v sort) \"\$@\""
  is_running() { [[ $(readlink /proc/[0-9]*/exe 2>/dev/null) == *"$KIT/build/cpu/.sleeps."* ]]; }
  has_stopped() { ! is_running; }
  check() {
    start_run PROG=sleeps
    within 20 test -e started
    is_running
    interrupt_run
    contains 'cancelled job' 'Error 130'
    within 20 has_stopped
  }
  with_each check
}

@test "a session runs a command in the project folder, and gives its status" {
  check() {
    run -3 tools/from-make shell 'CMD=echo "in $PWD"; exit 3'
    has_line "in $KIT"
  }
  with_each check
}

@test "a job that it does not know has no tasks, and outside a job there is no allocation" {
  check() {
    run -0 contract 'scheduler_tasks 999999; scheduler_logs 999999; ! scheduler_allocation'
    [[ -z $output ]]
  }
  with_each check
}

@test "the script, submitted with the command that make offers, leaves its verdict; doctor finds no fault in it" {
  check() {
    make build/cpu/ends PROG=ends 'ARGS=0 x'
    run -0 tools/from-make doctor SCRIPT=jobs/ends.sh
    contains '0 errors'
    bash -c "$(contract 'scheduler_submit_command jobs/ends.sh')" >logs/typed.out
    within 20 grep -rqx 'cuda-kit: ends exited with status 0' logs
  }
  with_each check
}

# bats test_tags=old-shell
@test "an array has a row and a log for each task, and the one that failed comes first" {
  check() {
    echo 'ARRAY = 3' >>local.conf
    start_run PROG=task 'CMD=echo "task @TASK@"; exit $((@TASK@ == 2 ? 3 : 0))'
    finish_run
    ((status != 0))
    has_line 'task 1' 'task 2' 'task 3' "cuda-kit: logs/task.${job}_3.out"
    contains "reading logs/task.${job}_2.out" 'The cause is not known' 'Error 3'
    has_ended_so() { [[ $(contract 'scheduler_tasks "$1" | cut -d " " -f 1,2 | sort | xargs' "$job") == "$1" ]]; }
    within 10 has_ended_so "${job}_1 succeeded ${job}_2 failed ${job}_3 succeeded"
    run -0 contract 'scheduler_logs "$1"' "$job"
    [[ ${#lines[@]} == 3 && ${lines[0]} == "$KIT/logs/task.${job}_2.out"$'\t'* ]]
  }
  with_each check local
}

@test "a job that waits is pending, and one that was submitted by hand is warned of at a rebuild" {
  check() {
    case $adapter in
      lsf) echo Later >"$LSF_STAND_IN/pending" ;;
      pbs) echo 'DIRECTIVE = -h' >>local.conf ;;
      *) echo 'DIRECTIVE = --hold' >>local.conf ;;
    esac
    make build/cpu/sleeps
    [[ $(bash -c "$(contract 'scheduler_submit_command jobs/sleeps.sh')") =~ [0-9]+ ]]
    job=${BASH_REMATCH[0]}
    run -0 contract 'scheduler_tasks "$1"' "$job"
    [[ $output == "$job pending "* ]]
    write_program sleeps ''
    run -0 make build/cpu/sleeps
    contains "while job $job (sleeps) is queued"
  }
  with_each check local
}

@test "the cluster has a name, queues in rows of five, and a way to ask for a GPU; a refusal has its words" {
  check() {
    run -0 contract 'scheduler_is_here && scheduler_cluster_name'
    [[ $output == ?(cuda-kit-)$(sed -n 's/^SITE = //p' local.conf) ]]
    run -0 contract 'scheduler_queues | awk -F "\t" "NF != 5 { exit 1 } \$4 != \"-\" { print \$1, \$3 }"'
    has_line 'gpu 120'
    run -0 contract 'scheduler_gpu_requests | sed -n 1p'
    contains @GPUS@
    declare -A words=([slurm]='nvalid partition' [lsf]='nowhere: No such queue. Job not submitted.' [pbs]='Unknown queue')
    run -1 tools/from-make run QUEUE=nowhere CMD=true
    contains '[queue-name-wrong]' "${words[$adapter]-}"
  }
  with_each check local
}

@test "a log with a line of 40 MB is judged in 30 MB of memory" {
  write_program floods 'static char text[1000000]; for (int i = 0; i < 1000000; i++) text[i] = 120;
    for (int i = 0; i < 40; i++) fwrite(text, 1, sizeof text, stdout);'
  check() {
    make build/cpu/floods
    # The limit is for the kit's own filters, and not for the scheduler's commands.
    for tool in grep sed awk tail head cut sort; do
      BIN=$KIT write_command "$tool" "ulimit -v 30000; exec $(command -v "$tool") \"\$@\""
    done
    run -0 bash -o pipefail -c 'PATH=$KIT:$PATH tools/from-make run PROG=floods | tail -c 300'
    has_line 'cuda-kit: floods exited with status 0'
    rm -rf logs "${LSF_STAND_IN:-nothing}"/jobs/*/{output,log}
  }
  # These two adapters read no log themselves, so their logs are read as local's are.
  with_each check slurm pbs
}

@test "a user's own script gets its arguments, or is told that it cannot" {
  check() {
    printf '%s\n' '#!/bin/bash' 'echo "got $1"' >own.sh
    run tools/cuda-kit run own.sh -- word
    if [[ $adapter == @(lsf|pbs) ]]; then contains 'cannot give a script arguments' 'Put them in the script' && lacks submitted; else has_line 'got word'; fi
  }
  with_each check
}
