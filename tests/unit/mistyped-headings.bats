#!/usr/bin/env bats
# Headings whose names differ in case, or are mistyped; and how often a settings file is read.
# shellcheck disable=SC2329

load ../helpers/kit

setup() {
  plain_environment
  mkdir "$WORK/src"
  touch "$WORK"/src/{saxpy,saxpy2,Twin,twin}.cu
}

@test "a heading's case does not matter, and a near miss that names nothing is pointed out" {
  # minutes HEADING SETTING...
  minutes() {
    enter_project "$WORK"
    printf '%s\n' '# mine' "$1" 'MINUTES = 7' >local.conf
    read_typed_settings SITE=vista PROG=saxpy "${@:2}"
    load_settings
    warn_of_mistyped_headings
    echo "${setting[MINUTES]}"
  }
  check_table minutes <<'TABLE'
[PROG = Saxpy]|=7
[SITE = Vista]|=7
[QUEUE = GH-dev]|=7
[PROG = saxpi]|local.conf:2: the settings under [PROG = saxpi] are not used, because PROG is saxpy
[SITE = vsita]|Did you mean  [SITE = vista]  ?\n15
[QUEUE = gh_dev]|local.conf:2: the settings under [QUEUE = gh_dev] are not used
[PROG = saxpy.c]|Did you mean  [PROG = saxpy]
[PROG = saxpy2]|=15
[PROG = matmul]|=15
[PROG = Twin]|PROG=twin|=15
[QUEUE = h100]|QUEUE=a100|=15
TABLE
}

@test "where the scheduler lists its queues, that decides whether a heading's queue exists" {
  warning() {
    enter_project "$WORK"
    printf '%s\n' "[QUEUE = $1]" 'MINUTES = 7' >local.conf
    read_typed_settings SITE=vista QUEUE=a100
    load_settings
    scheduler_is_here() { :; }
    scheduler_queues() { printf '%s\t-\n' a100 h100; }
    warn_of_mistyped_headings
  }
  check_table warning <<'TABLE'
h100|=
a1000|Did you mean  [QUEUE = a100]
TABLE
}

@test "each settings file is read once, for all the programs and their headings" {
  printf '%s\n' '[PROG = saxpy]' 'QUEUE = big' '[QUEUE = big]' 'CPUS = 4' >"$WORK/local.conf"
  # shellcheck disable=SC2016
  run -0 in_kit 'enter_project "$WORK"; load_text() { echo "${1##*/}" >&2; loaded_text=$(<"$1"); }
    read_typed_settings SITE=della; load_settings
    for name in saxpy streams heat; do for_program "$name" load_settings; done'
  [[ $(sort <<<"$output" | xargs) == 'della.conf lessons.conf local.conf' ]]
}
