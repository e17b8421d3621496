#!/usr/bin/env bats
# What explain says of a few lines of a log: CUDA's errors, the catalogue's cases, and own errors.
# shellcheck disable=SC2016,SC2329 # check_table calls the functions.
# bats file_tags=slow

load ../helpers/kit

setup() {
  plain_environment
  cd "$ROOT" || return
}

# explanation LINES
explanation() {
  printf '%s\n' "$1" >"$scratch/job.out"
  invocation[command]=explain
  print_explanation "$scratch/job.out" | sed 1d
}

# kinds_of_lines <LINES: prints the first finding in each line by itself, or "none".
kinds_of_lines() {
  echo '{ line_count = 0; add_line($0); judge("failed")
    print cuda_error[1], found_count ? rule_kind[found[1]] : "none" }' >"$WORK/kinds.awk"
  LC_ALL=C mawk -f tools/diagnose/cuda-errors.awk -f tools/diagnose/catalogue.awk \
    -f tools/diagnose/fault-match.awk -f "$WORK/kinds.awk" tools/diagnose/cuda-errors.tsv \
    tools/schedulers/*/terms tools/diagnose/faults/*.faults tools/schedulers/*/faults reading=text -
}

@test "every CUDA error has a kind, by its number, by either name and by its text" {
  require mawk
  awk -F '\t' -v "numbers=$WORK/numbers" '!/^#/ && $1 != 300 {
    forms = "Cuda driver error " $1 + 0 " in call at file a.h\nRuntimeError: CUDA error: " $4
    if ($2 != "-") forms = forms "\ncupy.CUDARuntimeError: " $2
    if ($3 != "-") forms = forms "\nCall to cuLaunchKernel results in " $3
    print forms
    for (n = split(forms, lines, "\n"); n > 0; n--) print $1 + 0 >numbers
  }' tools/diagnose/cuda-errors.tsv | kinds_of_lines >"$WORK/kinds"
  (($(wc -l <"$WORK/kinds") > 400))
  cut -d ' ' -f 1 "$WORK/kinds" | diff - "$WORK/numbers"
  run -1 grep none "$WORK/kinds"
}

@test "a number is a CUDA error only where CUDA says so" {
  require mawk
  run -0 kinds_of_lines <<'LINES'
cuda runtime error (77) : at THCStorage.c:32
Return value 46 from 'cudaStreamCreate(&stream)'.
call to cuStreamSynchronize returned error 700
CUDA error at a.cu:9 code=719
cudaMalloc(&d, n) failed with status 2
make: *** [cuda_kernel.o] Error 1
cuda-kit: add_cuda exited with status 2
srun: error: gpu01: task 0: Exited with exit code 1
cp: /usr/local/cuda/lib: Operation not permitted
CUDA error 0.5 is within the tolerance
LINES
  [[ $(cut -d ' ' -f 1 <<<"$output" | xargs) == '700 46 700 719 2 0 0 0 0 0' ]]
}

@test "the table of CUDA's errors agrees with the real runtime" {
  use_nvcc
  printf '%s\n' '#include <cstdio>' '#include <cuda_runtime.h>' 'int main() { for (int n = 1; n < 1000; n++)' \
    'printf("%d\t%s\t%s\n", n, cudaGetErrorName(cudaError_t(n)), cudaGetErrorString(cudaError_t(n))); }' >"$WORK/list.cpp"
  nvcc "$WORK/list.cpp" -o "$WORK/list"
  # A newer toolkit may know more errors.
  "$WORK/list" | grep cudaError | sed 's/\.$//' >"$WORK/real"
  awk -F '\t' -v OFS='\t' '!/^#/ && $2 != "-" { print $1 + 0, $2, $4 }' tools/diagnose/cuda-errors.tsv >"$WORK/ours"
  run -1 grep -vxFf "$WORK/real" "$WORK/ours"
}

# Prints each case that its own example does not choose.
unchosen_cases() {
  local kind='' key value number=0 in_case=no entry text
  while read -r key _ value; do
    case $key in
      \[*) kind=${key//[][]/} entry='' in_case=no ;;
      case) number=$((number + 1)) in_case=yes ;;
      sure | if-failed | else | maybe) in_case=no ;;
      like)
        [[ $in_case == yes ]] || continue
        entry=${entry:-$(catalogue_entry "$kind")}
        text=${value//\\n/$'\n'}
        if [[ $kind == cuda-call-failed ]]; then text=$(rank_faults failed <<<"$text"); fi
        [[ $(matching_case "$entry" "$text") == "$number"?($'\n'*) ]] || echo "$kind: $value"
        ;;
    esac
  done < <(cat tools/diagnose/faults/*.faults tools/schedulers/*/faults)
  ((number > 50))
}

# bats test_tags=old-shell
@test "each case of the catalogue is chosen by its own example" {
  export -f unchosen_cases
  run -0 in_kit unchosen_cases
  [[ -z $output ]]
}

@test "the advice uses what the log names, and that stays text" {
  check_table explanation <<'ROWS'
a.cu:1:10: fatal error: mpi.h: No such file or directory|// needs: mpi
a.cu:(.text+0x1d): undefined reference to `GOMP_parallel'|make HOST_FLAGS=-fopenmp
nvcc fatal   : Unknown option 'Wmissing-declarations'|-Xcompiler -Wmissing-declarations
sbatch: unrecognized option '--workdir=/scratch'|Write --chdir
=>> PBS: job killed: walltime 7230 exceeded limit 7200|MINUTES=240   (or, in the job script, write  #PBS -l walltime=04:00:00)
Job deleted at request of root@head\njob 7 exceeded MEM usage hard limit (2528 > 1126)|[host-oom] The job used 2528 MB
Too few tasks requested. Job not submitted.|fewer cores than the queue's minimum
Job array index too large. Job not submitted.|MAX_JOB_ARRAY_SIZE
bash: fork: retry: Resource temporarily unavailable|pids.max
Cuda driver error 702 in call at file a.h|That is CUDA error 702 (cudaErrorLaunchTimeout)
PermissionError: [Errno 13] Permission denied: '/a b/$(reboot)'|ls -ld '/a b/$(reboot)'
PermissionError: [Errno 13] Permission denied: '/{suggest clean}'|`ls -ld PATH`
PermissionError: [Errno 13] Permission denied: '/home/jos\xc3\xa9'|`ls -ld PATH`
ROWS
}

# own_or_not LINES
own_or_not() {
  local text
  text=$(explanation "$1")
  if [[ $text == *'error of its own'* && $text != *@(not known|set -x|ticket)* ]]; then echo own; else echo not; fi
}

@test "an ordinary exception or assertion is the program's own, and one about the machine is not" {
  export -f explanation
  check_table own_or_not <<'ROWS'
Traceback (most recent call last):\nZeroDivisionError: division by zero|=own
Traceback (most recent call last):\nAssertionError|=own
[rank1]: RuntimeError: mat1 and mat2 shapes cannot be multiplied\nChildFailedError: |=own
app: a.cu:9: int main(): Assertion `n > 0' failed.\nAborted|=own
terminate called after throwing an instance of 'std::out_of_range'\n  what():  vector::at|=own
Fortran runtime error: Index '9' of dimension 1 of array 'x' above upper bound of 8|=own
RuntimeError: NCCL communicator was aborted on rank 1|=not
OSError: [Errno 99] Cannot assign requested address|=not
terminate called after throwing an instance of 'std::runtime_error'\n  what():  no GPU backend|=not
    x = os.environ["DATA_DIR"]\nKeyError: 'DATA_DIR'|=not
ROWS
  check_table explanation <<'ROWS'
Traceback (most recent call last):\n  File "a.py", line 3\n  File "/env/site-packages/b.py", line 9\nValueError: no data|own:\n  > File "a.py", line 3\n  > ValueError: no data
ROWS
}

@test "a script that never ran gets no set -x, a Python job no ARGS, and no line is quoted twice" {
  export -f explanation
  run -0 in_kit explanation 'sbatch: error: Batch job submission failed: Something new'
  contains 'its script has not run'
  lacks 'set -x'
  run -0 in_kit explanation 'torch.OutOfMemoryError: CUDA out of memory.'
  lacks ARGS
  run -0 in_kit explanation $'   FATAL: the mesh is tangled\n  Error: No such file or directory\n   job.sh: line 3: 77 Killed  ./a'
  [[ $(grep '^  > ' <<<"$output" | sort | uniq -d) == '' ]]
  contains '> job.sh: line 3: 77 Killed'
}

@test "a program's name in a log is never run, and is suggested only if it is a plain name" {
  export -f explanation
  run -0 in_kit explanation "cuda-kit: a>=amount[\$(touch\${IFS}$WORK/ran)] exited with status 1"
  [[ ! -e $WORK/ran ]]
  run -0 in_kit explanation 'cuda-kit: a;date exited with status 1'
  lacks PROG=
}
