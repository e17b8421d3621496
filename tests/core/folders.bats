#!/usr/bin/env bats
# The kit's folder and the project's, kept apart; and cuda-kit when it is reached through a link.
# bats file_tags=slow

load ../helpers/kit

setup() { new_kit add_cuda; }

teardown() { cancel_jobs; }

kit_make() { make -f "$KIT/Makefile" "$@"; }

@test "from another folder, the kit builds, runs, checks and cleans there, and writes nothing in its own" {
  shared_sandbox_cluster
  mkdir -p "$WORK/my project/src" && cd "$WORK/my project"
  printf '%s\n' '#include <stdio.h>' 'int main() { puts("mine ran"); }' >src/mine.cu
  echo 'PROG = mine' >local.conf
  sed 's/@FOLDER@/@KIT@/' "$KIT/jobs/templates/slurm.sh.in" >"$KIT/jobs/templates/old.sh.in"
  before=$(find "$KIT" -printf '%p %T@\n')
  for typed in 'run TEMPLATE=jobs/templates/old.sh.in' 'run BUILD_IN_JOB=yes' 'verify'; do
    read -ra words <<<"$typed"
    run -0 kit_make "${words[@]}"
    [[ $output =~ mine\ ran|mine\ +passed ]]
  done
  run -0 kit_make all doctor
  [[ -x build/cpu/mine && -x jobs/mine.sh ]]
  run -0 kit_make clean
  [[ ! -e build && $(find "$KIT" -printf '%p %T@\n') == "$before" ]]
}

@test "a project needs no add_cuda, and may include the kit's Makefile in its own" {
  mkdir -p "$WORK/project/src" && cd "$WORK/project"
  write_program mine 'puts("mine ran");'
  echo "include $KIT/Makefile" >Makefile
  run -0 make
  contains 'make run PROG=mine'
  run -0 make run
  has_line 'mine ran'
  run -2 make run PROG=add_cuda
  contains 'is not a program'
}

@test "an edited script that came along with a copied project is said not to name it" {
  make jobs
  echo '# mine' >>jobs/add_cuda.sh
  run -0 make jobs
  lacks 'does not name'
  cp -a "$KIT" "$KIT-2" && cd "$KIT-2"
  run -0 make jobs
  contains 'jobs/add_cuda.sh does not name this folder'
}

@test "cuda-kit works when it is called through a link, and gives the program's status" {
  write_program three 'puts("three ran"); return atoi(argv[1]);'
  ln -s "$KIT/tools/cuda-kit" "$BIN/my-kit"
  run -0 --separate-stderr my-kit run three -- 0
  has_line 'three ran'
  [[ -z $stderr ]]
  run -3 my-kit run three -- 3
  run -1 my-kit run three JOB=7
  contains 'would be ignored'
  run -1 my-kit doctor SCRIPT=nothing.sh
  contains 'nothing.sh: there is no such file'
}
