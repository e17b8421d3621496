#!/usr/bin/env bats
# The cuda-kit command, in a folder of the user's own.
# bats file_tags=slow
# shellcheck disable=SC2016

load ../helpers/kit

setup() {
  new_kit add_cuda cuda_hello
  enter_own_folder
}

teardown() { cancel_jobs; }

@test "a file is built with the site's pins, run and checked, and the user's own Makefile and build/ stay as they are" {
  shared_sandbox_cluster
  cp "$KIT/src/add_cuda.cu" mine.cu
  mkdir build jobs
  echo '$(shell touch read-my-makefile)' >Makefile
  echo mine | tee build/mine jobs/mine.sh
  before=$(cksum Makefile build/* jobs/* && find "$KIT" -printf '%p %T@\n')
  run -0 cuda-kit run mine.cu -- 1000
  as_shown_in docs/work/run.md
  run -0 cat logs/mine.*.sh
  contains 'module load cuda-kit/sandbox' '.cuda-kit/build/.jobs/' '/mine 1000'
  run -0 cuda-kit run mine.cu BUILD_IN_JOB=yes NVCCFLAGS=-O1
  contains '-O1' 'array sum is correct'
  run -0 cuda-kit doctor mine.cu
  run -0 cuda-kit shell -- sh -c 'echo "$0 in $SLURMD_NODENAME"' 'a b'
  contains 'a b in node'
  run -0 cuda-kit jobs mine.cu
  [[ $(echo .[a-z]* *) == '.cuda-kit Makefile build jobs logs mine.cu' ]]
  run -0 cuda-kit clean
  [[ ! -e .cuda-kit && $(cksum Makefile build/* jobs/* && find "$KIT" -printf '%p %T@\n') == "$before" ]]
}

@test "a folder is one program, with its own headers, by any path" {
  mkdir -p solver/include solver/data
  echo '#define ANSWER 42' >solver/include/answer.h
  echo 'int answer(void) { return ANSWER; }' | sed '1i #include "answer.h"' >solver/answer.c
  printf '%s\n' '#include <stdio.h>' 'extern "C" int answer();' 'int main() { printf("%d\n", answer()); }' >solver/main.cu
  run -0 cuda-kit run solver/
  has_line 42 'cuda-kit: solver exited with status 0'
  sed -i s/42/43/ solver/include/answer.h
  run -0 cuda-kit run "$PWD/solver"
  has_line 43
  mv solver/* . && rmdir solver
  rm main.cu
  write_source main.c 'int answer(void); printf("%d\n", answer());'
  run -0 cuda-kit run .
  has_line 43 'cuda-kit: my_project exited with status 0'
}

@test "every word after -- reaches the program as typed" {
  write_source show.c 'for (int i = 1; i < argc; i++) printf("<%s>\n", argv[i]);'
  words=(a 'b  c' '' '$(touch ran)' '`x`' "it's" '"' \\ '*' '~' -- --help X=1 $'two\n#SBATCH --lines' @KIT@ 'é')
  run -0 cuda-kit run show.c -- "${words[@]}"
  contains "$(printf '<%s>\n' "${words[@]}")"
  run -0 cuda-kit run -- printf '<%s>\n' "${words[@]}"
  contains "$(printf '<%s>\n' "${words[@]}")"
  [[ ! -e ran ]]
}

@test "two sources of one name do not share a binary, in a clone either" {
  mkdir a b
  write_source a/add_cuda.c 'puts("from a");'
  write_source b/add_cuda.c 'puts("from b");'
  cuda-kit run a/add_cuda.c
  cuda-kit build b/add_cuda.c
  run -0 bash "$(grep -l 'from a' logs/*.out | sed 's/out$/sh/')"
  has_line 'from a'
  mv a "$WORK" && cd "$KIT"
  run -0 cuda-kit run ../a/add_cuda.c
  has_line 'from a'
  run -0 build/cpu/add_cuda
  [[ ! -e .cuda-kit ]]
}

@test "sanitize and profile take a file, and the advice names cuda-kit and not make" {
  echo '__global__ void count(int *n) { *n += 1; }
    int main() { int *n; cudaMalloc(&n, 4); cudaMemset(n, 0, 4); count<<<2, 1>>>(n); return cudaFree(n); }' >counter.cu
  run -1 cuda-kit sanitize counter.cu
  contains 'counter.cu:' '[data-race]'
  run -0 cuda-kit profile counter.cu -- 100
  [[ -s $(echo logs/counter.*.traffic.csv) ]]
  write_source three.c 'return 3;'
  run -3 cuda-kit run three.c
  contains 'cuda-kit sanitize DEVICE=cpu SOURCE=three.c'
  lacks 'make '
  run -0 cuda-kit explain logs/three.*.out
  contains 'cuda-kit sanitize DEVICE=cpu SOURCE=three.c'
  run -3 cuda-kit sanitize DEVICE=cpu PROG=three
}

@test "what cannot be run is refused with its cause, and nothing is written" {
  mkdir 'a b' empty x
  touch 'my file.cu' 'a b/x.cu' train.py x.cu job.sh
  while IFS='|' read -r typed said; do
    eval "run -1 cuda-kit $typed"
    contains "$said"
  done <<'TABLE'
run|say what to run
run gone.cu|no such file
run 'my file.cu'|Rename the file
run 'a b/x.cu'|cd a\ b
run empty/|has no .cu
run x/|Did you mean x.cu?
run train.py|cuda-kit run -- python train.py
run x.cu 1000|go after --
run ls train.py -l|cuda-kit run -- ls train.py -l
run x.cu y.cpp|cuda-kit run .
build x.cu -- 5|ARGS=5
run x.cu ARGS=1 -- 2|give the arguments once
run x.cu SOURCE=y.cpp|give one of x.cu and SOURCE=
run x.cu PROG=other|a source or PROG
run job.sh MINUTES=5|submitted unchanged
run CMD=|CMD is empty
run SCRIPT=job.sh CMD=ls|give one of
sanitize -- python train.py|takes a source
dist|make dist
rnu x.cu|cuda-kit run  ?
x.cu|cuda-kit run x.cu
TABLE
  [[ ! -e logs && ! -e .cuda-kit ]]
  run -0 cuda-kit --version
  [[ $output == "cuda-kit $(<"$ROOT/VERSION")" ]]
}

@test "the kit's own programs take the kit's headers, and the user's programs take the project's" {
  mkdir -p src/include
  echo '#error a header from an earlier release' >src/include/check.h
  run -0 cuda-kit build add_cuda
  cp "$KIT/src/add_cuda.cu" mine.cu
  run -1 cuda-kit build mine.cu
  contains 'a header from an earlier release'
}

@test "a full disk and a read-only folder are named before the queue" {
  require namespaces
  write_source x.c ''
  for words in x.c '-- true'; do
    run -1 unshare --map-root-user --mount bash -c 'mount -t tmpfs -o size=16k none "$PWD/../home" && cp x.c ~ && cd &&
      { cat /dev/zero >fill 2>/dev/null; cuda-kit run $0; }' "$words"
    contains 'No space left' '[disk-full]'
    lacks submitted
    run -1 unshare --map-root-user --mount bash -c 'mount --bind -o ro "$PWD" "$PWD" && cd "$PWD" && cuda-kit run $0' "$words"
    contains 'my project is not a folder that you can write to: Read-only'
  done
}

@test "a folder that the compute nodes cannot see is refused where the site says so, and doubted under /tmp" {
  shared_sandbox_cluster
  rm "$KIT/modules/cuda-kit/sandbox"
  write_source "$KIT/src/lesson.c" ''
  export CUDA_KIT_SITE=sandbox
  run -1 cuda-kit run JOB_FOLDERS='/scratch /project' -- true
  contains 'the compute nodes cannot work in' '/scratch /project'
  run -1 cuda-kit doctor JOB_FOLDERS=/scratch
  contains 'the compute nodes cannot work in'
  run -1 cuda-kit build lesson JOB_FOLDERS=/scratch
  contains 'the compute nodes cannot work in'
  lacks ready
  ln -s "$WORK" "$WORK/scratch"
  run -0 cuda-kit run "JOB_FOLDERS=$WORK/scratch" -- true
  write_command scontrol "$(command -v scontrol) \"\$@\" | sed 's/^SlurmctldHost.*/SlurmctldHost[0] = head/'"
  mkdir "/tmp/cuda-kit-test.$$" && cd "/tmp/cuda-kit-test.$$"
  run cuda-kit run -- true
  rm -r "/tmp/cuda-kit-test.$$"
  contains "probably on this machine's own disk"
}
