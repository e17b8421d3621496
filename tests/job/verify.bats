#!/usr/bin/env bats
# make verify and make quickstart, on the real Slurm.
# bats file_tags=slow
# shellcheck disable=SC2016

load ../helpers/kit

setup() {
  require xmllint
  new_kit add_cuda
  shared_sandbox_cluster
}

teardown() { cancel_jobs; }

# For a test that needs neither a kernel nor the site's modules.
use_c_program_only() {
  rm src/add_cuda.cu modules/cuda-kit/sandbox
  write_program fine ''
  echo 'SITE = sandbox' >local.conf
}

junit() { xmllint --xpath "$1" logs/verify.*.xml; }

@test "verify runs every program in one job, and reports where" {
  write_program away 'puts("away: needs a moon"); exit(77);'
  printf '// needs: nosuchlibrary\nint main(void) {}\n' >src/wants.c
  run -0 make verify
  [[ $output =~ add_cuda\ +passed\ +[0-9.]+\ s && $output =~ away\ +skipped.*needs\ a\ moon && $output =~ node\ +node[12] ]]
  has_line '1 passed, 0 failed, 2 skipped'
  as_shown_in docs/site/verify.md
  contains gcc/12 gpu driver 'the CPU runtime, not a GPU'
  [[ -f logs/verify.$(own_jobs --states=all).xml && $(junit 'count(//skipped)') == 2 ]]
}

@test "one bad GPU among four is found, with its node, name and driver" {
  use_c_program_only
  write_command nvidia-smi '[[ $1 == -i ]] || exit 1; case $3 in *=name) echo "Fake $SLURMD_NODENAME-$2" ;; *driver*) echo 580.1 ;; esac'
  write_program picky 'return system("test $SLURMD_NODENAME != node2 || ! mkdir tried 2>/dev/null") != 0;'
  run -2 make verify NODES=2 GPUS=2
  [[ $(grep -cE '^node[12] +[0-9]+ +Fake node[12]-[0-9]+ +580.1 .* passed$' <<<"$output") == 3 ]]
  [[ $output =~ node2\ +([0-9]+)\ +Fake\ node2-[0-9]+\ +580.1\ +-\ +FAILED:\ picky ]]
  contains "exit status 1 (node2, GPU ${BASH_REMATCH[1]})"
  [[ $(junit 'count(//testcase)') == 8 && $(junit 'string(//failure/../@classname)') == *node2* ]]
  run -0 make verify NODES=2 GPUS=2 GPU_REQUEST=--gpus-per-task=1
  [[ $(grep -cE '^node[12] .* passed$' <<<"$output") == 4 ]]
}

@test "a node that gives no answer, or has too few GPUs, fails" {
  use_c_program_only
  write_command srun "$(command -v srun) \"\$@\" | grep -v '^@node1 '"
  run -2 make verify NODES=2
  [[ $output =~ node1\ .*FAILED:\ node && $output =~ node2\ .*passed ]]
  run -2 make verify GPUS=2 'GPU_REQUEST=--gres=gpu:1 --comment=@GPUS@'
  contains 'asked for 2 GPUs, and sees 1'
}

@test "verify asks for the memory of its hungriest lesson" {
  use_c_program_only
  write_program streams 'puts(getenv("SLURM_MEM_PER_NODE"));'
  make verify
  junit 'string(//testcase[@name="streams"]/system-out)' | grep -w 2048
}

@test "verify is one job, and refuses to be an array" {
  run -2 make verify ARRAY=2
  contains 'cannot be used with make verify'
}

@test "a crash, a hang or a typo does not hide the rest" {
  use_c_program_only
  write_program a_crash 'raise(SIGSEGV);'
  write_program a_hang 'pause();'
  write_program a_liar 'puts("verify-result a_liar 0 1"); exit(3);'
  write_program a_typo 'oops'
  cp "$ROOT/src/libraries.cu" src
  CUDA_KIT_TEST_MINUTE=15 run -2 make verify MINUTES=1
  [[ $output =~ a_crash\ +FAILED.*Segmentation && $output =~ a_hang\ +FAILED.*hung && $output =~ fine\ +passed ]]
  has_line '1 passed, 4 failed, 1 skipped'
  [[ $(junit 'count(//failure)') == 4 && $(junit 'string(/testsuite/@tests)') == 6 ]]
  [[ $output =~ a_typo\ +FAILED.*does\ not\ build ]]
  contains '[segmentation-fault]'
  lacks '[cpu-runtime-lacks-feature]'
}

@test "output stays text in the JUnit file" {
  use_c_program_only
  write_program show 'puts(argv[1]); puts("\x01\xff\xef\xbf\xbf\xef\xbf\xbe\xed\xa0\x80\xf4\x90\x80\x80]]>\xc3\xa9");'
  run -0 make verify PROG=show "ARGS='<a b=\"c\"> &amp; \$(touch ran) \`x\` %s \\n'"
  run -0 junit 'string(//testcase[@name="show"]/system-out)'
  contains '<a b="c"> &amp; $(touch ran) `x` %s \n' $']]>\xc3\xa9'
}

@test "a module that has gone still leaves a failed report" {
  rm -r "$WORK/modules/cuda"
  run -2 make verify
  [[ $(junit 'count(//failure)') == 1 ]]
  junit 'string(//system-out)' | grep cuda
}

@test "a job that is killed fails the programs that it never reached" {
  use_c_program_only
  write_program a_stop 'return system("scancel $SLURM_JOB_ID; sleep 60");'
  run -2 make verify
  [[ $output =~ fine\ +FAILED ]]
}

@test "the lessons' checks can be pointed at a site" {
  mkdir tests/helpers
  cp -r "$ROOT"/tests/helpers/{*.bash,bin} tests/helpers
  printf '%s\n' 'load helpers/kit' '# bats test_tags=lesson' \
    '@''test one { run_lesson add_cuda; has_line "array sum is correct"; }' '@''test two { false; }' >tests/some.bats
  run -0 env -i PATH="${PATH//"$BATS_LIBEXEC:"/}" HOME="$HOME" SLURM_CONF="$SLURM_CONF" MODULESHOME="$MODULESHOME" \
    MODULEPATH="$MODULEPATH" make test SITE=sandbox
  has_line '1 passed, 0 failed, 0 skipped'
  [[ $(squeue --noheader --states=all --format=%j --jobs="$(own_jobs --states=all)") == add_cuda ]]
}

@test "the commands of the quickstart page work" {
  run -0 bash -c 'make quickstart >page.md'
  contains 'this page runs its job on the CPU runtime'
  run -0 cat page.md
  [[ ${lines[0]} == '# Your first GPU job on sandbox' ]]
  contains '`gcc cuda`' '#SBATCH --gres=gpu:1' 'sbatch jobs/add_cuda.sh'
  lacks "$KIT"
  run -0 bash -ec "$(sed -n '/^```sh$/,/^```$/{/^```/!p;}' page.md)"
  contains 'Submitted batch job'
  has_line 'array sum is correct'
}

@test "the quickstart page asks for what a site cannot know, and hides its author's settings" {
  printf '%s\n' 'ACCOUNT = private' 'DIRECTIVE = --mail-user=private' >local.conf
  run -0 make quickstart SITE=h200 ACCOUNT_REQUIRED=yes
  contains "echo 'SITE = h200'" "echo 'ACCOUNT = your-project'" 'gcc/15.2.0 cuda/13.0'
  lacks private
}

@test "one slow program among many quick ones may take more than an equal share of the time" {
  local quick=() number
  for number in {1..10}; do quick+=("quick$number" true); done
  run -0 tools/node/verify 12 slow 'sleep 1.5' "${quick[@]}"
  contains 'verify-result slow 0 '
}
