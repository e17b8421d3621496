#!/usr/bin/env bats
# tools/teach/check-script, and the exercises about job scripts.
# bats file_tags=slow
# shellcheck disable=SC2016

load ../helpers/kit

setup() {
  require solutions
  plain_environment
  cd "$WORK" || return
}

# check_answer NUMBER FILE [SED_SCRIPT]: checks that file of the exercise, after those edits.
check_answer() {
  local folders=("$ROOT/exercises/$1"-*) answer
  answer=exercises/${folders[0]##*/}/exercise.sh
  mkdir -p "${answer%/*}"
  sed "${3-}" "${folders[0]}/$2" >"$answer"
  "$ROOT/tools/teach/check-script" "${folders[0]}" "$answer"
}

# The last run ended with a kind that the catalogue has.
names_a_known_kind() {
  [[ ${lines[0]} =~ ^check:\ .*\ (\[[a-z0-9-]+\])$ ]] || fail "no kind in: $output" || return
  grep -qxF "${BASH_REMATCH[1]}" "$ROOT"/tools/{diagnose/faults/*.faults,schedulers/*/faults}
}

@test "each solution passes and each handed-out script fails, on any machine, and nothing is run" {
  for command in sbatch srun sinfo squeue scontrol bsub qsub module nvcc hostname; do
    write_command "$command" "echo $command >>'$WORK/was-run'"
  done
  export SBATCH_PARTITION=other SBATCH_TIMELIMIT=1 SLURM_ARRAY_TASK_ID=3 CUDA_KIT_SITE=dtu n=1
  echo 'NO SETTING' >local.conf
  for check in "$ROOT"/exercises/*/check.bash; do
    name=${check#"$ROOT"/exercises/}
    run -0 check_answer "${name:0:2}" solution.sh
    [[ $output == 'the script is right' ]]
    # A learner may have changed exercise.sh.
    handed_out=original.sh
    if [[ ! -e ${check%/*}/$handed_out ]]; then handed_out=exercise.sh; fi
    run -1 check_answer "${name:0:2}" "$handed_out"
    names_a_known_kind
  done
  run -0 check_answer 26 solution.sh '$a echo "$(hostname)" `hostname` $((n)) >was-run'
  [[ ! -e was-run ]]
}

@test "wrong answers fail with their cause, and unusual right answers pass" {
  while IFS=$'\t' read -r number expected edits; do
    run check_answer "$number" solution.sh "$edits"
    if [[ $expected == right ]]; then
      ((status == 0)) || fail "$number: $edits" "$output"
    else
      [[ $status == 1 && $output == *"$expected"* ]] || fail "$number: $edits" "$output"
      names_a_known_kind
    fi
  done < <(grep -v '^#' "$BATS_TEST_DIRNAME/answers/scripts.tsv")
}

@test "a fault of the machine is no verdict, and a file that is not text is a wrong answer" {
  run -1 check_answer 26 solution.sh 's/./&\x00/g'
  contains 'is not plain text'
  TMPDIR=$WORK/missing run -2 check_answer 26 solution.sh
  for broken_awk in 'exit 0' 'exit 1' 'echo "awk: no space left" >&2; exec /usr/bin/awk "$@"'; do
    write_command awk "$broken_awk"
    run -2 check_answer 26 solution.sh
    run -2 check_answer 26 solution.sh /gres/d
  done
}

# bats test_tags=old-shell
@test "mawk follows a script as gawk does" {
  require mawk
  ln -s "$(command -v mawk)" "$BIN/awk"
  run -0 check_answer 30 solution.sh
  run -0 check_answer 31 solution.sh 's/--parsable //; s/:$build_id/:${build_id##* }/'
}

@test "the catalogue knows the cause in the failed log" {
  run -0 in_kit name_fault <"$ROOT/exercises/32-failed-log/failed.log"
  [[ $output == step-larger-than-job ]]
}

@test "the solutions run on the sandbox's Slurm" {
  new_kit add_serial
  add_exercises
  shared_sandbox_cluster
  # This test is about the scripts. The lessons' tests compile and run the real program.
  write_command add_cuda 'echo "size $1 on GPU $CUDA_VISIBLE_DEVICES"'
  write_command nvcc 'echo "nvcc with $LOADEDMODULES"'
  write_command sleep :
  mv "$BIN/add_cuda" .
  unset CUDA_VISIBLE_DEVICES
  bash exercises/31-chain-jobs/solution.sh
  for solution in exercises/{26,27,28,29,30,32}-*/solution.sh; do sbatch "$solution"; done
  within 60 no_job_is_left

  run -0 cat ./*.out
  for size in 5000 200000 1000 60000000 {2000..12000..2000} 3000000; do
    [[ $output =~ size\ $size\ on\ GPU\ [0-9] ]] || fail "no run of size $size in: $output"
  done
  contains 'nvcc with gcc/12:cuda/13.0:cuda-kit/sandbox' 'array sum is correct' 'all done'
}
