#!/usr/bin/env bats
# Settings: their layers, their files as people save them, and their errors.
# shellcheck disable=SC2016,SC2329 # check_table calls the functions.

load ../helpers/kit

setup() {
  plain_environment
  mkdir -p "$WORK/jobs/sites"
  printf '%s\n' 'SCHEDULER = slurm' 'QUEUE = gpu' 'GPU_REQUEST = --gres=gpu:@GPUS@' 'MINUTES = 20' \
    >"$WORK/jobs/sites/mine.conf"
  export -f load_with
}

# load_with LOCAL_CONF [SETTING...]: loads the settings of the site `mine`.
load_with() {
  enter_project "$WORK"
  printf %s "$1" >local.conf
  read_command_line SITE=mine "${@:2}"
  load_settings
}

# value_of KEY LOCAL_CONF [SETTING...]
value_of() {
  load_with "${@:2}"
  echo "${setting[$1]}"
}

# directives LOCAL_CONF [SETTING...]: prints those that the settings here can change, on one line.
directives() {
  load_with "$@"
  load_template
  render add_cuda : | sed -nE '/^#SBATCH --(job-name|nodes|ntasks|output|open-mode|gres)/d; s/^#SBATCH //p' |
    paste -sd ' '
}

# refusal LINE: prints why this second line of local.conf is refused.
refusal() {
  local said
  if said=$(load_with $'ACCOUNT = a\n'"$1" 2>&1); then said='it was accepted'; fi
  if [[ $said != *local.conf:2* ]]; then said='the line is not named'; fi
  echo "$said"
}

@test "the command line beats local.conf, which beats the site file" {
  check_table value_of <<'TABLE'
MINUTES||=20
MINUTES|MINUTES = 30|=30
MINUTES|MINUTES = 30|MINUTES=40|=40
TABLE
}

@test "an empty value leaves its directive out, and DIRECTIVE adds up until it is cleared" {
  check_table directives <<'TABLE'
|QUEUE=|MINUTES=|=
DIRECTIVE = --mem=1G\nDIRECTIVE = --qos=short|DIRECTIVE=--exclusive|--mem=1G --qos=short --exclusive
DIRECTIVE = --mem=1G\nDIRECTIVE = --qos=short|DIRECTIVE=|QUEUE=|=--time=20
TABLE
}

@test "a file as people save it gives the same settings as a clean one" {
  both() {
    load_with "$1"
    echo "<${setting[ACCOUNT]}> <${setting[MINUTES]}>"
  }
  check_table both <<'TABLE'
ACCOUNT = lab 7\nMINUTES = 5\n|=<lab 7> <5>
ACCOUNT = lab 7\r\nMINUTES = 5\r\n|=<lab 7> <5>
\xef\xbb\xbfACCOUNT = lab 7\nMINUTES = 5|=<lab 7> <5>
ACCOUNT="lab 7"\nMINUTES='5'\n|=<lab 7> <5>
export ACCOUNT="lab 7"\n\texport  MINUTES=5\n|=<lab 7> <5>
  account \t=   lab 7  \n\n\nMinutes=05\n|=<lab 7> <5>
ACCOUNT = lab 7 # it's mine\nMINUTES = "5"\t# short\r\n|=<lab 7> <5>
\x23 mine\rACCOUNT = lab 7\rMINUTES\xc2\xa0=\xc2\xa05\r|=<lab 7> <5>
TABLE
}

@test "a site file and a template from Windows give the same job script" {
  script() { run -0 in_kit 'load_with "" TEMPLATE=my.in; load_template; render add_cuda :'; }
  cp "$ROOT/jobs/templates/slurm.sh.in" "$WORK/my.in"
  script
  clean=$output
  has_line '#SBATCH --time=20'
  sed -i '1s/^/\xef\xbb\xbf/; s/$/\r/' "$WORK"/{jobs/sites/mine.conf,my.in}
  script
  [[ $output == "$clean" ]]
}

@test "an empty site file, or a template that no scheduler would take, is refused" {
  printf '#!/bin/bash\n#SBATCH\xc2\xa0\xe2\x80\x93mem=1G\n' >"$WORK/dash.in"
  : >"$WORK/empty.in"
  : >"$WORK/jobs/sites/empty.conf"
  check_table directives <<'TABLE'
|TEMPLATE=dash.in|dash.in:2: this option starts with a typographic dash
|TEMPLATE=empty.in|empty.in:1: a job script must start with
|SITE=empty|names no scheduler
TABLE
}

@test "a comment starts at a # after white space, outside quotes" {
  check_table directives <<'TABLE'
ACCOUNT = a#b # c|--account="a#b"
QUEUE = "x # y"|--partition="x # y"
TABLE
}

@test "a comment that looks like a directive clears a plain setting, with a warning" {
  check_table value_of <<'TABLE'
QUEUE|QUEUE = #TODO -fill in|=cuda-kit: local.conf:1: # starts a comment, so this clears QUEUE
TABLE
}

@test "only quotes that wrap a whole value are dropped, and never those of ARGS" {
  check_table directives <<'TABLE'
ACCOUNT = "lab 7"|--account="lab 7"
ACCOUNT = "a" "b"|--account="\\"a\\" \\"b\\""
DIRECTIVE = --comment="a b"|--comment="a b"
TABLE
  check_table value_of <<<'ARGS|ARGS = "one word"|="one word"'
}

@test "an unknown key gives the likely meaning, and a repeated key names both lines" {
  check_table refusal <<'TABLE'
QUEU = gpu|Did you mean QUEUE?
partition = gpu|Did you mean QUEUE?
account = b|already set on line 1
TABLE
}

@test "typographic dashes and quotes are refused with the plain spelling" {
  check_table refusal <<'TABLE'
DIRECTIVE = \xe2\x80\x93mem=3G|DIRECTIVE = --mem=3G
QUEUE = gh\xe2\x80\x93dev|QUEUE = gh-dev
QUEUE = \xe2\x80\x9cgpu\xe2\x80\x9d|QUEUE = "gpu"
TABLE
}

@test "an ambiguous time gives both meanings" {
  check_table refusal <<'TABLE'
MINUTES = 10:00|MINUTES = 10 or MINUTES = 600
MINUTES = 01:30:00|MINUTES = 90
MINUTES = 2h|no unit
TABLE
}

@test "other bad values say what would be right" {
  check_table refusal <<TABLE
NODES = 0|whole number
DEVICE = tpu|gpu cpu auto
SCHEDULER = torque|pbs slurm
CUDA_ARCHS = a100|80 90
ARGS = it's|quote open
DIRECTIVE = #SBATCH --mem=1G|DIRECTIVE = --mem=1G
GPU_REQUEST = --gpus=@GPU@|@GPUS@
LOG_DIR = ~/logs|$HOME/logs
QUEUE gpu|KEY = value
QUEUE = gpu\\e[0m|a control character
QUEUE = $(printf '%8200s' gpu)|longer than the limit of 8 KB
TABLE
}

@test "an unknown site lists the known ones" {
  run -1 in_kit load_with '' SITE=nowhere
  contains 'the command line' vista 'site SITE=nowhere'
}

@test "a file over 1 MB, or in UTF-16, is refused by name" {
  head -c 1048577 /dev/zero | tr '\0' '#' >"$WORK/large.conf"
  run -1 in_kit apply_layers "$WORK/large.conf"
  contains 'large.conf is larger than the limit of 1 MB'
  echo 'QUEUE = gpu' | iconv -t UTF-16 >"$WORK/wide.conf"
  run -1 in_kit apply_layers "$WORK/wide.conf"
  contains wide.conf UTF-16
}

@test "an option is an error for a command that would ignore it" {
  unused() { refuse_unused_options "$@"; }
  check_table unused <<'TABLE'
sanitize|SCRIPT=job.sh|SCRIPT would be ignored
profile|CMD=true|CMD would be ignored
run|PREFIX=x|PREFIX would be ignored
jobs|JOB=7|JOB would be ignored
build all|LOG=x|LOG would be ignored
doctor|JOB=7|JOB would be ignored
explain|SCRIPT=x|SCRIPT would be ignored
shell|LOG=x|LOG would be ignored
stacks|LOG=x|LOG would be ignored
jobs shell|CMD=true|=
TABLE
}
