#!/usr/bin/env bats
# Settings: their layers, their files as people save them, and their errors.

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

# refuses LINE TEXT...: with this second line in local.conf, make stops and says all of this.
refuses() {
  printf '%s\n' 'ACCOUNT = a' "$1" >local.conf
  run -2 make jobs SITE=mine
  contains local.conf:2 "${@:2}"
}

@test "the command line beats local.conf, which beats the site file" {
  renders
  has_line '#SBATCH --time=20'
  echo 'MINUTES = 30' >local.conf
  renders
  has_line '#SBATCH --time=30'
  renders MINUTES=40
  has_line '#SBATCH --time=40'
}

@test "an empty value clears a setting, and its line is left out" {
  renders QUEUE= MINUTES=
  lacks --partition --time
}

@test "DIRECTIVE adds up, until it is cleared" {
  printf 'DIRECTIVE = --mem=1G\nDIRECTIVE = --qos=short\n' >local.conf
  renders DIRECTIVE=--exclusive
  has_line '#SBATCH --mem=1G' '#SBATCH --qos=short' '#SBATCH --exclusive'
  renders DIRECTIVE=
  lacks --mem --qos
}

@test "of the environment, only CUDA_KIT_SITE is read" {
  ACCOUNT=theirs QUEUE=theirs CUDA_KIT_SITE=mine run -0 make jobs
  contains 'site mine (set by CUDA_KIT_SITE)'
  run -0 cat jobs/add_cuda.sh
  lacks theirs
}

@test "a file as people save it gives the same job script as a clean one" {
  printf 'ACCOUNT = lab 7\nMINUTES = 5\n' >local.conf
  renders
  clean=$output
  has_line '#SBATCH --account="lab 7"'
  for dressed in 'ACCOUNT = lab 7\r\nMINUTES = 5\r\n' '\xef\xbb\xbfACCOUNT = lab 7\nMINUTES = 5' \
    'ACCOUNT="lab 7"\nMINUTES='"'5'"'\n' 'export ACCOUNT="lab 7"\n\texport  MINUTES=5\n' \
    '  account \t=   lab 7  \n\n\nMinutes=05\n' 'ACCOUNT = lab 7 # it'"'"'s mine\nMINUTES = "5"\t# short\r\n' \
    '# mine\rACCOUNT = lab 7\rMINUTES\xc2\xa0=\xc2\xa05\r'; do
    printf %b "$dressed" >local.conf
    renders
    [[ $output == "$clean" ]] || fail "$dressed"
  done
}

@test "a site file and a template from Windows work too" {
  renders
  clean=$output
  sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' jobs/sites/mine.conf jobs/templates/slurm.sh.in
  renders
  [[ $output == "$clean" ]]
}

@test "an empty site file, or a template that no scheduler would take, is refused" {
  printf '#!/bin/bash\n#SBATCH\xc2\xa0\xe2\x80\x93mem=1G\n' >dash.in
  run -2 make jobs SITE=mine TEMPLATE=dash.in
  contains dash.in:2 'typographic dash'
  : >empty.in
  run -2 make jobs SITE=mine TEMPLATE=empty.in
  contains empty.in:1
  : >jobs/sites/mine.conf
  run -2 make jobs SITE=mine
  contains 'names no scheduler'
}

@test "a comment starts at a # after white space, outside quotes" {
  printf '%s\n' 'ACCOUNT = a#b # c' 'QUEUE = "x # y"' >local.conf
  renders
  has_line '#SBATCH --account="a#b"' '#SBATCH --partition="x # y"'
}

@test "a comment that looks like a directive clears a plain setting, with a warning" {
  echo 'QUEUE = #TODO -fill in' >local.conf
  run -0 make jobs SITE=mine
  contains 'local.conf:1: # starts a comment, so this clears QUEUE'
  run ! grep partition jobs/add_cuda.sh
}

@test "only quotes that wrap a whole value are dropped, and never those of ARGS" {
  printf '%s\n' 'DIRECTIVE = --comment="a b"' 'ARGS = "one word"' 'ACCOUNT = "a" "b"' >local.conf
  renders
  has_line '#SBATCH --comment="a b"' '#SBATCH --account="\"a\" \"b\""'
  contains 'add_cuda one\ word '
}

@test "an unknown key gives the file, the line and the likely meaning" {
  refuses 'QUEU = gpu' 'Did you mean QUEUE?'
  refuses 'partition = gpu' 'Did you mean QUEUE?'
  run -2 make jobs PORG=saxpy
  contains 'the command line' 'Did you mean PROG?'
}

@test "a repeated key names both lines" {
  refuses 'account = b' 'already set on line 1'
}

@test "typographic dashes and quotes are refused with the plain spelling" {
  refuses $'DIRECTIVE = \xe2\x80\x93mem=3G' 'DIRECTIVE = --mem=3G'
  refuses $'QUEUE = gh\xe2\x80\x93dev' 'QUEUE = gh-dev'
  refuses $'QUEUE = \xe2\x80\x9cgpu\xe2\x80\x9d' 'QUEUE = "gpu"'
}

@test "an ambiguous time gives both meanings" {
  refuses 'MINUTES = 10:00' 'MINUTES = 10 or MINUTES = 600'
  refuses 'MINUTES = 01:30:00' 'MINUTES = 90'
  refuses 'MINUTES = 2h' 'no unit'
}

@test "other bad values say what would be right" {
  refuses 'NODES = 0' 'whole number'
  refuses 'DEVICE = tpu' 'gpu cpu auto'
  refuses 'SCHEDULER = torque' 'pbs slurm'
  refuses 'CUDA_ARCHS = a100' '80 90'
  refuses "ARGS = it's" 'quote open'
  refuses 'DIRECTIVE = #SBATCH --mem=1G' 'DIRECTIVE = --mem=1G'
  refuses 'GPU_REQUEST = --gpus=@GPU@' '@GPUS@'
  refuses 'LOG_DIR = ~/logs' "$HOME/logs"
  refuses 'QUEUE gpu' 'KEY = value'
  refuses $'QUEUE = gpu\e[0m' 'a control character'
  refuses "QUEUE = $(printf '%8200s' gpu)" 'longer than the limit of 8 KB'
  refuses 'PROG = add_cdua' 'Did you mean add_cuda?'
}

@test "a local.conf that Notepad has named local.conf.txt is pointed out" {
  echo 'MINUTES = 20' >local.conf.txt
  run -0 make jobs SITE=local
  contains 'local.conf.txt is not read'
}

@test "an unknown site lists the known ones" {
  run -2 make jobs SITE=nowhere
  contains 'the command line' vista 'make site SITE=nowhere'
}

@test "a file over 1 MB, or in UTF-16, is refused by name" {
  head -c 1048577 /dev/zero | tr '\0' '#' >local.conf
  run -2 make jobs
  contains 'local.conf is larger than the limit of 1 MB'
  echo 'QUEUE = gpu' | iconv -t UTF-16 >local.conf
  run -2 make jobs
  contains local.conf UTF-16
}

@test "make help lists every command and every setting" {
  run -0 make help
  for command in tools/* tools/dev/*; do
    if [[ -f $command ]] && grep -q "^# make ${command##*/}: " "$command"; then contains "  make ${command##*/} "; fi
  done
  while read -r name _; do
    contains "  $name "
    grep -qF "\`$name\`" "$ROOT/docs/settings.md"
  done < <(grep -v '^#' tools/core/settings.tsv)
}

@test "an unknown command points to make help" {
  run -2 make run saxpy
  contains 'make help' PROG=
  lacks 'array sum'
}

@test "SCRIPT, CMD, JOB or LOG is an error for a command that would ignore it" {
  for typed in 'sanitize SCRIPT=job.sh' 'profile CMD=true' 'run PREFIX=x' 'jobs JOB=7' 'all LOG=x' 'doctor JOB=7' 'explain SCRIPT=x' 'shell LOG=x' 'clean CMD=x' 'lint JOB=7' 'stacks LOG=x'; do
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
  localedef -i tr_TR -f UTF-8 "$WORK/tr_TR.UTF-8"
  printf '%s\n' 'minutes = 5' 'DEVICE = CPU' 'directive = --mem=1G' >local.conf
  renders
  clean=$output
  LOCPATH=$WORK LC_ALL=tr_TR.UTF-8 renders
  [[ $output == "$clean" ]]
  write_program speaks 'printf("<%s>\n", getenv("LC_ALL"));'
  LOCPATH=$WORK LC_ALL=tr_TR.UTF-8 run -0 make run PROG=speaks
  has_line '<tr_TR.UTF-8>'
  run -0 env -u LC_ALL make shell 'CMD=env'
  lacks LC_ALL=
}
