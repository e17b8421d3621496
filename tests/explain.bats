#!/usr/bin/env bats
# make explain LOG=file, on logs of every shape.

load helpers/kit
load helpers/faults
load helpers/lsf

setup() { plain_environment; }

teardown() { end_lsf; }

NO_IMAGE='no kernel image is available for execution on the device'

# lsf_report STATUS_LINE: what LSF adds to a log, round a script that is full of error messages.
lsf_report() {
  local rule
  rule=$(printf -- '-%.0s' {1..60})
  printf '%s\n' 'Subject: Job 7: <echo "CUDA error: out of memory"> Done' 'Your job looked like:' "$rule" \
    '# LSBATCH: User input' '#!/bin/bash' 'cat <<END' '----------' 'sbatch: error: invalid partition specified [host-oom]' \
    'cuda-kit: mine exited with status 0' END '' "$rule" '' "$1" '' 'Resource usage summary:'
}

@test "a finding gives the kind, the cause, the line and the next command" {
  explain_text <<<"a.cu:9: $NO_IMAGE"
  finds binary-arch-mismatch
  contains 'holds no code for the GPU' "> a.cu:9: $NO_IMAGE" 'make CUDA_ARCHS='
  lacks 'It is this one if'
}

@test "a message with two causes says how to tell them apart" {
  explain_text <"$ROOT/tests/fixtures/faults/insufficient-driver.out"
  finds driver-older-than-toolkit no-driver-on-node
  [[ $(grep -c 'It is this one if: .*nvidia-smi' <<<"$output") == 2 ]]
}

@test "a kind in brackets settles that, and its message is not repeated" {
  explain_text <<<$'add: no NVIDIA driver [no-driver-on-node]\nadd: cudaGetDeviceCount failed with cudaErrorInsufficientDriver'
  finds no-driver-on-node
  lacks 'add: no NVIDIA driver'
}

@test "at most three kinds are named, the first failure first, and no mere symptom" {
  explain_text <<<"Segmentation fault
job.sh: line 3: module: command not found
job.sh: line 4: nvcc: command not found
Disk quota exceeded
$NO_IMAGE"
  finds module-command-missing-in-job nvcc-not-on-path disk-full
}

@test "a healthy log gives no finding" {
  explain_text <"$ROOT/tests/fixtures/faults/healthy.out"
  contains 'No fault found'
  lacks '['
  explain_text <<<$'job 7: PENDING (Priority)\nretrying after an error\ncuda-kit: mine exited with status 0'
  has_line 'No fault found: the job succeeded.'
}

@test "a warning that healthy jobs print too counts only when the job failed" {
  for warning in 'slurmstepd: error: Exceeded step memory limit at some point.' \
    'libcuda.so.1: cannot open shared object file: No such file or directory'; do
    explain_text <<<"$warning"$'\ncuda-kit: mine exited with status 0'
    has_line 'No fault found: the job succeeded.'
    explain_text <<<"$warning"$'\nresult 42'
    finds
    contains 'it may have succeeded'
    explain_text <<<"$warning"$'\ncuda-kit: mine exited with status 1'
    contains "> $warning" '['
  done
}

@test "a skipped program and an empty log are called that" {
  explain_text <<<'cuda-kit: heat exited with status 77'
  contains 'skipped'
  explain_text </dev/null
  contains 'the log is empty'
}

@test "an unknown failure shows the lines that matter and what a ticket needs" {
  LOADEDMODULES=gcc/12:cuda/13.0 explain_text < <(seq 5000 && echo 'FATAL: the mesh is tangled' && seq 5001 9000)
  finds
  contains 'not known' '> FATAL: the mesh is tangled' '> 9000' 'support ticket' "$WORK/job.out" gcc/12:cuda/13.0
  ((${#lines[@]} < 25))
}

@test "the last verdict counts, though nothing else sounds wrong" {
  explain_text < <(printf 'cuda-kit: mine exited with status %s\n' 3 0 3)
  contains 'not known'
}

@test "the script that LSF quotes is ignored, before or after the output" {
  explain_text < <(lsf_report 'Successfully completed.' && echo 'array sum is correct')
  has_line 'No fault found: the job succeeded.'
  explain_text < <(echo "$NO_IMAGE" && lsf_report 'Exited with exit code 1.' | sed 's/$/\r/')
  finds binary-arch-mismatch
  explain_text < <(lsf_report 'Exited with exit code 1.')
  contains 'not known'
  lacks partition 'out of memory'
}

@test "CRLF, colours, curly quotes and letter case do not matter, anywhere in a log" {
  explain_text < <(printf '\e[01m\e[Kk.c:8:\e[m\e[K ERROR: \xe2\x80\x98\e[01mBLOCKIDX\e[m\xe2\x80\x99 UNDECLARED\r\n' && seq 100)
  finds cuda-source-not-dot-cu
  contains "k.c:8: ERROR: 'BLOCKIDX' UNDECLARED"
}

@test "binary junk and terminal escapes do not reach the terminal" {
  for awk in mawk gawk; do
    use_awk "$awk"
    explain_text < <(gzip -c "$BASH" && printf '\0\e]0;title\a\x9b2J\xff %s\b\b\n' "$NO_IMAGE" && gzip -c "$BASH")
    finds binary-arch-mismatch
    run -1 env LC_ALL=C grep '[^ -~]' <<<"$output"
  done
}

@test "a 200 MB line is read in 100 MB of memory" {
  { head -c 200M /dev/zero | tr '\0' x && echo " $NO_IMAGE" && seq 100; } >"$WORK/job.out"
  # shellcheck disable=SC2016 # The inner shell expands them.
  run -0 bash -c 'ulimit -v 100000 && "$0" "LOG=$1"' "$ROOT/tools/explain" "$WORK/job.out"
  rm "$WORK/job.out"
  finds binary-arch-mismatch
  contains "$NO_IMAGE"
}

@test "in a flood of matching lines, the first cause and the final kill are both found" {
  explain_text < <(echo "$NO_IMAGE" && seq -f 'step %g: Disk quota exceeded' 100000 && echo TERM_RUNLIMIT && seq 100)
  finds binary-arch-mismatch disk-full time-limit-reached
}

@test "make explain LOG= takes any file name, and needs no site" {
  new_kit
  write_command sbatch 'exit 1'
  write_command scontrol 'echo "ClusterName = unheard-of"'
  # shellcheck disable=SC2016 # The name must stay text.
  local name='-a=b $(touch ran) & c.out' sites
  sites=$(ls jobs/sites)
  echo "$NO_IMAGE" >"./$name"
  run -0 make explain "LOG=$name"
  finds binary-arch-mismatch
  [[ ! -e ran && $(ls jobs/sites) == "$sites" ]]
}

@test "with no scheduler it takes the newest log, or JOB's, or says that there is none" {
  new_kit
  run -0 make explain SITE=local
  contains 'nothing to explain' 'make run'
  mkdir -p logs
  echo 'TERM_RUNLIMIT' >logs/mine.7.out
  touch -d yesterday logs/mine.7.out
  echo 'make: nvcc: Command not found' >build/last-failure.out
  echo 'TERM_RUNLIMIT' >logs/notes.out
  run -0 make explain SITE=local
  finds nvcc-not-on-path
  run -0 make explain SITE=local JOB=7
  finds time-limit-reached
}

@test "a missing log, a folder, a bad id and an unknown job are errors" {
  run -1 "$ROOT/tools/explain" "LOG=$WORK/none"
  contains "$WORK/none: there is no such file"
  run -1 "$ROOT/tools/explain" "LOG=$WORK"
  contains 'is a folder, not a log'
  run -1 "$ROOT/tools/explain" 'JOB=7; ls'
  contains "is not a job's id"
  run -1 "$ROOT/tools/explain" JOB=7 SITE=local "LOG_DIR=$WORK"
  contains 'does not know job 7'
}

@test "on the stand-in for LSF, the newest job is explained and its script is not" {
  new_kit
  new_lsf_site
  mkdir -p logs
  bsub -o logs/mine.%J.out <<<"true 'invalid device ordinal'; cp Makefile /dev/full"
  within 10 lsf_is_idle
  run -0 make explain
  finds disk-full
  contains 'is EXIT'
}
