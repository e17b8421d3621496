#!/usr/bin/env bats
# What a user made with an earlier release, taken from the history, works with today's code.
# bats file_tags=slow

load ../helpers/kit

setup() {
  require history
  plain_environment
  shared_sandbox_cluster
  export KIT=$WORK/kit
  mkdir "$KIT" && cd "$KIT" || return
}

teardown() { cancel_jobs; }

# use_release COMMIT
use_release() {
  git -C "$ROOT" archive "$1" Makefile VERSION jobs modules src tools | tar -x
  find src -mindepth 1 -maxdepth 1 ! -name include ! -name add_cuda.cu -exec rm -r {} +
  write_program edited 'puts("edited ran");'
}

# As git would do it.
upgrade() {
  rm -r tools
  copy_kit "$WORK/new"
  cp -r "$WORK"/new/{Makefile,tools,jobs,modules} .
}

# queue_with COMMAND...: its job stays in the queue, as when the terminal is lost.
queue_with() {
  start_command "$@" DIRECTIVE=--hold
  kill -KILL -- "-$runner"
  finish_run
}

@test "the jobs that the last release has queued run, and its build/ is still the kit's own" {
  use_release "$VERSION_2"
  make -j2
  sbatch --hold jobs/add_cuda.sh
  for command in run sanitize verify; do queue_with make "$command" ARGS=10; done
  queue_with make run PROG=edited BUILD_IN_JOB=yes
  enter_own_folder
  write_source mine.c 'puts("mine ran");'
  queue_with cuda-kit run mine.c BUILD_IN_JOB=yes
  cd "$KIT"
  upgrade

  own_jobs | xargs scontrol release
  within 90 no_job_is_left
  run -0 cat logs/*.out "$WORK/my project"/logs/*.out
  contains 'sanitize: AddressSanitizer' 'verify-result edited 0' 'mine ran'
  [[ $(grep -cE '^cuda-kit: [a-z_]+ exited with status 0$' <<<"$output") == 6 ]]
  run -0 make
  [[ $(grep -E '^  (was|now): ' <<<"$output") == '  now: #SBATCH --open-mode=append' ]]
  make clean
  [[ ! -e build ]]
}

@test "version 1.0's site, modulefile, template, local.conf and edited script all work" {
  use_release "$VERSION_1"
  make site SITE=mine DIRECTIVE=--mem=500 NVCC=true 2>/dev/null || sed -i 's/ = ?$/ =/' jobs/sites/mine.conf
  cp modules/cuda-kit/{sandbox,mine}
  sed 's/^  @COMMAND@/  echo "from my template, in @KIT@"\n&/' jobs/templates/slurm.sh.in >jobs/templates/mine.sh.in
  printf '%s\r\n' 'SITE = mine' "account = \"it's mine\" # for now" 'TEMPLATE = jobs/templates/mine.sh.in' \
    'DEVICE = cpu' 'ARGS = 1000' >local.conf
  make jobs
  sed -i 's/^status=/echo my edit\n&/' jobs/edited.sh
  for name in long_run mine kit; do cp jobs/add_cuda.sh "jobs/$name.sh"; done
  cksum local.conf jobs/{sites/mine.conf,templates/mine.sh.in,edited.sh,long_run.sh} modules/cuda-kit/mine >"$WORK/own"
  upgrade

  run -0 make -j2 all run doctor
  contains 'site mine' "from my template, in $KIT" 'array sum is correct' 'kept jobs/edited.sh'
  [[ $(grep -E '^  (was|now): ' <<<"$output") == '  now: #SBATCH --open-mode=append' ]]
  id=$(sbatch --parsable jobs/edited.sh)
  within 30 grep -qs 'exited with status 0' "logs/edited.$id.out"
  run -0 cat "logs/edited.$id.out"
  has_line 'edited ran' 'my edit'
  make clean
  [[ $(echo jobs/*.sh) == $(echo jobs/{edited,kit,long_run,mine}.sh) ]]
  cut -d ' ' -f 3 "$WORK/own" | xargs cksum | diff "$WORK/own" -
}
