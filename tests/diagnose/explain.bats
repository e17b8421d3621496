#!/usr/bin/env bats
# make explain LOG=file, on logs of every shape.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/doctor
load ../helpers/faults
load ../helpers/lsf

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

@test "a message with two causes gets no kind, and a way to tell them apart" {
  explain_text <"$ROOT/tests/fixtures/faults/insufficient-driver.out"
  finds
  contains 'The cause is not known' '> CUDA driver version is insufficient'
  [[ $(grep -c 'How to recognise it: .*nvidia-smi' <<<"$output") == 2 ]]
}

@test "another line can settle it, and is quoted too" {
  explain_text <<<$'Driver Version: 470.57 CUDA Version: 11.4\nerror: CUDA driver version is insufficient for CUDA runtime version'
  finds driver-older-than-toolkit
  contains '> Driver Version: 470.57' '> error: CUDA driver'
}

@test "the first cause is named, and what follows it is only quoted" {
  explain_text <<<"job.sh: line 3: module: command not found
job.sh: line 4: nvcc: command not found
Segmentation fault"
  finds module-command-missing-in-job
  [[ $output == *'perhaps as a result:'*'> job.sh: line 4: nvcc'* ]]
}

@test "what may only be the result of an unknown error gets no kind" {
  explain_text <<<$'KeyError: 7\nslurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-01-01T00:00:00 ***'
  finds
  [[ ${lines[2]} == '  > KeyError: 7' ]]
}

@test "a known error is not certain when the program then fails by a plain mistake of its own" {
  explain_text <<<$'ModuleNotFoundError: No module named \'apex\'\nepoch 1\nKeyError: 7'
  finds
  contains '> KeyError: 7' 'The program itself raised'
  lacks ticket
}

@test "an unknown error before the cause is quoted too" {
  explain_text <<<$'[rank1]: IndexError: 7\nslurmstepd: error: *** JOB 7 ON n1 CANCELLED AT 2025-01-01T00:00:00 DUE TO TIME LIMIT ***'
  finds time-limit-reached
  [[ $output == *'perhaps the first cause:'*'> [rank1]: IndexError: 7' ]]
}

@test "a job that ends with status 0 after an exception is told so, with no kind" {
  explain_text <<<$'KeyError: 7\nJob finished\ncuda-kit: mine exited with status 0'
  finds
  contains '> KeyError: 7' 'set -e'
}

@test "a log with no verdict, that ends in a failed build, is called a failure" {
  explain_text <<<$'warning: this call failed to be fast\nld: the map is bent: error 7\ncollect2: error: ld returned 1 exit status'
  has_line 'The cause is not known.'
  [[ ${lines[3]} == '  > ld:'* ]]
  lacks succe 'No fault'
  contains 'A build has failed'
  lacks ticket
}

@test "a healthy log gives no finding" {
  explain_text <"$ROOT/tests/fixtures/faults/healthy.out"
  contains 'sound like a success'
  lacks '[' 'not known'
  explain_text <<<$'job 7: PENDING (Priority)\nretrying after an error\nbind failed: Address already in use\ncuda-kit: mine exited with status 0'
  has_line 'No fault found: the job succeeded.'
}

@test "a warning is no evidence, even in a job that failed" {
  explain_text <<<$'W dso_loader.cc:64] Warning: libcuda.so.1: cannot open shared object file\nKeyError: 7\ncuda-kit: mine exited with status 1'
  finds
  [[ ${lines[2]} == '  > KeyError: 7' ]]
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

@test "a message on the line after a bare Fatal error is quoted with it" {
  explain_text < <(printf '%s\n' 'Fatal error:' 'The box is too small for 10 ranks' && seq 20)
  contains '> Fatal error: The box is too small'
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
  gzip -1 -c "$BASH" >"$WORK/junk"
  for awk in mawk gawk; do
    use_awk "$awk"
    explain_text < <(cat "$WORK/junk" && printf '\0\e]0;title\a\x9b2J\xff %s\b\b\n' "$NO_IMAGE" && cat "$WORK/junk")
    finds binary-arch-mismatch
    run -1 env LC_ALL=C grep '[^ -~]' <<<"$output"
  done
}

@test "a 60 MB line is read in 50 MB of memory" {
  { head -c 60M /dev/zero | tr '\0' x && echo " $NO_IMAGE" && seq 100; } >"$WORK/job.out"
  # shellcheck disable=SC2016 # The inner shell expands them.
  run -0 bash -c 'ulimit -v 50000 && "$0" explain "LOG=$1"' "$ROOT/tools/from-make" "$WORK/job.out"
  rm "$WORK/job.out"
  finds binary-arch-mismatch
  contains "$NO_IMAGE"
}

@test "in a flood of matching lines, a cause in the middle and the final kill are both found" {
  explain_text < <(seq -f 'mpirun: step %g' 2000 && echo "$NO_IMAGE" && seq -f 'step %g: Disk quota exceeded' 20000 &&
    echo TERM_RUNLIMIT && seq 100)
  finds binary-arch-mismatch
  contains '> TERM_RUNLIMIT'
}

@test "a finding gives the kind, the cause, the line and the next command, for any file name and with no site" {
  doctor_kit
  write_command sbatch 'exit 1'
  write_command scontrol 'echo "ClusterName = unheard-of"'
  # shellcheck disable=SC2016 # The name must stay text.
  local name='-a=b $(touch ran) & c.out' sites
  sites=$(ls jobs/sites)
  echo "a.cu:9: $NO_IMAGE" >"./$name"
  run -0 make explain "LOG=$name"
  finds binary-arch-mismatch
  contains 'holds no code for the GPU' "> a.cu:9: $NO_IMAGE" 'make CUDA_ARCHS='
  lacks 'How to recognise it'
  [[ ! -e ran && $(ls jobs/sites) == "$sites" ]]
}

@test "with no scheduler it takes the newest log, or JOB's, or says that there is none" {
  doctor_kit
  run -0 make explain SITE=local
  contains 'nothing to explain' 'make run'
  mkdir -p logs build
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
  run -1 "$ROOT/tools/from-make" explain "LOG=$WORK/none"
  contains "$WORK/none: there is no such file"
  run -1 "$ROOT/tools/from-make" explain "LOG=$WORK"
  contains 'is a folder, not a log'
  run -1 "$ROOT/tools/from-make" explain 'JOB=7; ls'
  contains "is not a job's id"
  run -1 "$ROOT/tools/from-make" explain JOB=7 SITE=local "LOG_DIR=$WORK"
  contains 'does not know job 7'
}

@test "on the stand-in for LSF, the newest job is explained and its script is not" {
  doctor_kit
  new_lsf_site
  mkdir -p logs
  bsub -o logs/mine.%J.out <<<"true 'invalid device ordinal'; cp Makefile /dev/full"
  within 10 lsf_is_idle
  run -0 make explain SITE=stand-in
  finds disk-full
  contains 'is EXIT'
}
