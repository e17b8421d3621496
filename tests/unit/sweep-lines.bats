#!/usr/bin/env bats
# How a SWEEP file is read, and the other small steps of an array's report.
# shellcheck disable=SC2329,SC2154 # check_table calls the functions.

load ../helpers/kit

# words_of TEXT: prints the words that a job's shell gives each task.
words_of() {
  local task
  printf %s "$1" >"$scratch/p.txt"
  reset_settings
  use_scheduler local
  set_setting SWEEP "$scratch/p.txt"
  load_sweep
  for task in $(array_tasks); do
    CUDA_KIT_TASK=$task bash -c "$(sweep_setup_lines)"'; printf "<%s>" "${sweep_words[@]}"; printf /'
  done
}

@test "a line is split as a shell would, and nothing in it is expanded" {
  check_table words_of <<'TABLE'
a  b\tc\nd|=<a><b><c>/<d>/
\xef\xbb\xbfa b\r\n\r\n  # note\r\nc\r\n|=<a><b>/<c>/
a # note\nb#c "#d"|=<a>/<b#c><#d>/
$HOME ~ * `id` $(id) {a,b} a;b >c !! @TASK@|=<$HOME><~><*><`id`><$(id)><{a,b}><a;b><>c><!!><@TASK@>/
"" 'it'"'"'s' a\\ b "q\\"r" '\\' [1]=x|=<><it's><a b><q"r><\\><[1]=x>/
a\xc2\xa0b "c\xc2\xa0d" caf\xc3\xa9 "\xe2\x80\x93x"|=<a><b><c\xc2\xa0d><caf\xc3\xa9><\xe2\x80\x93x>/
a # it's \xe2\x80\x93 fine|=<a>/
a\n\n"b|p.txt:3: this line leaves a quote open
a \\\nb|p.txt:1: this line ends in a backslash
\xe2\x80\x93lr 1|p.txt:1: a word starts with a typographic
--name=\xe2\x80\x9ca b\xe2\x80\x9d|p.txt:1: a word starts with a typographic
# only\n\n|has no task
TABLE
}

ranges_of() { as_ranges "$@"; }

@test "rising numbers become ranges" {
  check_table ranges_of <<'TABLE'
7|=7
0|1|2|5|7|8|=0-2,5,7-8
TABLE
}

last_line_of() {
  printf %s "$1" >"$scratch/log"
  use_scheduler local
  last_output_line "$scratch/log"
}

@test "a task's last line is its program's, as a terminal would show it" {
  check_table last_line_of <<'TABLE'
a\nloss 0.5\n\ncuda-kit: x exited with status 0\n|=loss 0.5
10%\r99%\r\e[32mdone\e[0m\r\n|=done
step 9\nslurmstepd: error: *** JOB 7 ON n CANCELLED AT 1 DUE TO TIME LIMIT ***\n|=step 9
old\ncuda-kit: a new attempt starts here\n|=
TABLE
}

epoch_of() { kit_awk -f <(echo 'BEGIN { printf "%.0f", seconds_since_1970(ARGV[1]) }') "$1"; }

@test "a record's time is read in any zone" {
  check_table epoch_of <<'TABLE'
1970-01-01T00:00:00+0000|=0
2024-02-29T23:59:59+0530|=1709231399
2027-01-01T04:00:00-0800|=1798804800
TABLE
}

newest_of() { printf '%s\n' "$@" | kit_awk -v now=9000000 -f tools/job/newest.awk | cut -d ' ' -f 2; }

@test "the newest job is the one that was submitted last" {
  check_table newest_of <<'TABLE'
log\t0\t500\tl/a.7.out|log\t0\t400\tl/b.8_2.out|=8
log\t100\t100\tl/a.999.out|log\t8000000\t8000000\t./slurm-8.out|=8
record\tl/a.7.record\tSUBMITTED = 1970-01-01T00:01:00+0000|log\t0\t500\tl/a.7.out|job\t8\t70|=8
record\tl/a.5-99.record\tSUBMITTED = 1970-01-01T00:01:00+0000|job\t8\t50|=5-99
job\t9\t-|log\t50\t900\t./job.o8|=9
TABLE
}

table_of() {
  printf '%s\n' 'NUMBER 1' 'SETTING = SWEEP=p' "${@/#/TASK_1_}" |
    record_awk -v csv=yes -f tools/job/task-table.awk | tail -n 1
}

@test "a task's time is that of all its attempts, and is left out if it is not known" {
  check_table table_of <<'TABLE'
STARTED = a|SECONDS_USED = 50|STARTED = b|SECONDS_USED = 7|VERDICT = passed|=1,,passed,,57,,
VERDICT = cancelled|=1,,cancelled,,,,
TABLE
}
