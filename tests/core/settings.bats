#!/usr/bin/env bats
# Settings and commands as make takes them. tests/unit/settings.bats has the layers, the files and the values.

load ../helpers/kit

setup() {
  new_kit add_cuda
  printf '%s\n' 'SCHEDULER = slurm' 'QUEUE = gpu' 'GPU_REQUEST = --gres=gpu:@GPUS@' 'MINUTES = 20' >jobs/sites/mine.conf
}

# renders [SETTING...]: `run` shows the job script of the site `mine`.
renders() {
  run -0 make jobs SITE=mine "$@"
  run -0 cat jobs/add_cuda.sh
}

@test "the command line, local.conf and the site file all reach the job script" {
  printf '%s\n' 'MINUTES = 30' 'ACCOUNT = kept' 'ARGS = "one word"' >local.conf
  renders MINUTES=40
  has_line '#SBATCH --time=40' '#SBATCH --account=kept' '#SBATCH --partition=gpu'
  contains 'add_cuda one\ word '
}

@test "of the environment, only CUDA_KIT_SITE is read" {
  ACCOUNT=theirs QUEUE=theirs CUDA_KIT_SITE=mine run -0 make jobs
  contains 'site mine (set by CUDA_KIT_SITE)'
  run -0 cat jobs/add_cuda.sh
  lacks theirs
}

@test "a mistyped key or program stops make, with its place and the likely meaning" {
  run -2 make jobs PORG=saxpy
  contains 'the command line' 'Did you mean PROG?'
  printf '%s\n' 'ACCOUNT = a' 'PROG = add_cdua' >local.conf
  run -2 make jobs SITE=mine
  contains local.conf:2 'Did you mean add_cuda?'
}

@test "a local.conf that Notepad has named local.conf.txt is pointed out" {
  echo 'MINUTES = 20' >local.conf.txt
  run -0 make jobs SITE=local
  contains 'local.conf.txt is not read'
}

@test "an unknown command points to make help" {
  run -2 make run saxpy
  contains 'make help' PROG=
  lacks 'array sum'
}

@test "an option that no goal takes stops make before it does anything" {
  for typed in 'all LOG=x' 'clean CMD=x' 'lint JOB=7'; do
    name=${typed#* }
    run -2 make "${typed% *}" "$name"
    contains "${name%=*} would be ignored"
  done
  [[ ! -e logs && -e build/cpu/add_cuda ]]
  run -0 make jobs shell 'CMD=echo for the second goal'
  has_line 'for the second goal'
}

@test "a Turkish locale changes no script, and still reaches the job" {
  require localedef /usr/share/i18n/locales/tr_TR
  # The UTF-8 locale has the same dotless i, but takes seconds to compile.
  localedef -i tr_TR -f ISO-8859-9 "$WORK/tr_TR.ISO-8859-9"
  printf '%s\n' 'minutes = 5' 'DEVICE = CPU' 'directive = --mem=1G' >local.conf
  renders
  clean=$output
  LOCPATH=$WORK LC_ALL=tr_TR.ISO-8859-9 renders
  [[ $output == "$clean" ]]
  write_program speaks 'printf("<%s>\n", getenv("LC_ALL"));'
  LOCPATH=$WORK LC_ALL=tr_TR.ISO-8859-9 run -0 make run PROG=speaks
  has_line '<tr_TR.ISO-8859-9>'
  run -0 env -u LC_ALL make shell 'CMD=env'
  lacks LC_ALL=
}
