#!/usr/bin/env bats
# What a user made with version 1.0, taken from the history, works with today's code.

load ../helpers/kit

# All that a user might have, made with the old release itself; then the tree is upgraded as git would do it.
setup_file() {
  require history gfortran
  plain_environment
  export KIT=$WORK/kit
  mkdir "$KIT" && cd "$KIT" || return
  git -C "$ROOT" archive "$VERSION_1" | tar -x
  find src -mindepth 1 -maxdepth 1 ! -name include ! -name add_cuda.cu ! -name saxpy_fortran -exec rm -r {} +
  write_program edited 'puts("edited ran");'
  write_program gone ''
  write_program replaced ''
  shared_sandbox_cluster
  make site SITE=mine DIRECTIVE=--mem=500 NVCC=true 2>/dev/null || sed -i 's/ = ?$/ =/' jobs/sites/mine.conf
  cp modules/cuda-kit/{sandbox,mine}
  sed 's/^  @COMMAND@/  echo "from my template, in @KIT@"\n&/' jobs/templates/slurm.sh.in >jobs/templates/mine.sh.in
  printf '%s\r\n' 'SITE = mine' "account = \"it's mine\" # for now" 'TEMPLATE = jobs/templates/mine.sh.in' 'DEVICE = cpu' 'ARGS = 1000' >local.conf
  make -j2 all dist
  sed -i 's/^status=/echo my edit\n&/' jobs/edited.sh
  for name in long_run mine kit; do cp jobs/add_cuda.sh "jobs/$name.sh"; done
  cp /bin/true build/cpu/replaced && touch -d '1 hour' build/cpu/replaced
  echo mine >build/cpu/notes
  sbatch --hold jobs/add_cuda.sh
  for command in sanitize verify; do queue_with "$command"; done
  cksum local.conf jobs/{sites/mine.conf,templates/mine.sh.in,edited.sh,long_run.sh} modules/cuda-kit/mine build/cpu/notes >"$WORK/own"

  rm -r tools src/{gone,replaced}.c
  copy_kit "$WORK/new"
  cp -r "$WORK"/new/{Makefile,tools,jobs,modules} .
}

# queue_with COMMAND: its job stays in the queue, as when the terminal is lost.
queue_with() {
  setsid "tools/$1" DIRECTIVE=--hold &>"$WORK/$1.out" 3>&- &
  within 90 grep -q submitted "$WORK/$1.out"
  kill -KILL $!
}

teardown_file() { cancel_jobs; }

setup() { cd "$KIT" || return; }

@test "the jobs that were queued run" {
  own_jobs | xargs scontrol release
  within 60 no_job_is_left
  run -0 cat logs/*.out
  contains 'sanitize: AddressSanitizer' 'verify-result saxpy_fortran 0'
  [[ $(grep -cE '^cuda-kit: (add_cuda|verify) exited with status 0$' <<<"$output") == 3 ]]
}

@test "the site, its modulefile, the template and local.conf give the same script, and a job that runs" {
  before=$(head -n -1 jobs/add_cuda.sh)
  run -0 make -j2 all run
  contains 'site mine' "from my template, in $KIT" 'array sum is correct' 'kept jobs/edited.sh'
  lacks changed 'kept jobs/add_cuda.sh'
  [[ $(head -n -1 jobs/add_cuda.sh) == "$before" && ! -e jobs/gone.sh ]]
  run -0 make doctor
}

@test "an edited script runs" {
  id=$(sbatch --parsable jobs/edited.sh)
  within 30 grep -qs 'exited with status 0' "logs/edited.$id.out"
  run -0 cat "logs/edited.$id.out"
  has_line 'edited ran' 'my edit'
}

@test "make clean removes all that the old release built, and nothing of the user's" {
  make clean
  [[ $(find build jobs/*.sh ! -type d | sort | xargs) == $(echo build/cpu/{notes,replaced} jobs/{edited,kit,long_run,mine}.sh) ]]
  cut -d ' ' -f 3 "$WORK/own" | xargs cksum | diff "$WORK/own" -
}
