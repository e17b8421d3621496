# Reads a job script with doctor's reader, and holds it to the rules that every exercise has.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

MOST_ANSWER_BYTES=16384
# What check/script/follow.awk puts in place of a value that it cannot work out, and of the
# kit's folder.
UNKNOWN='<unknown>'
START_FOLDER='/<start>'
# What the reader is told: check/script/follow.awk explains these.
script_kind=job
given_variables=''
given_files='logs modules src'
# The scheduler's commands.
SUBMITTER=''
LAUNCHER=''
CANCELLER=''

read_answer() {
  local file=$1
  # The verdict must not depend on this machine, so no settings are loaded either.
  use_scheduler slurm
  read -r SUBMITTER _ <<<"$(scheduler_says commands)"
  LAUNCHER=$(scheduler_says launcher)
  CANCELLER=$(scheduler_says cancel)
  set_timeouts 600
  answer_path=$file
  require_short_text "$file"
  read_text "$file" >"$scratch/script"
  check_bytes "$file"
  read_records examine_text
  check_shell_syntax
}

require_short_text() {
  local file=$1 text
  # read succeeds only if it stops early: at the limit, or at a NUL byte.
  if IFS= read -r -d '' -n $((MOST_ANSWER_BYTES + 1)) text <"$file"; then
    if ((${#text} > MOST_ANSWER_BYTES)); then
      cannot_follow 0 'a script of more than 16 KB' 'An answer needs fewer than 30 lines.'
    fi
    reject 0 source-not-utf8 "$file is not plain text" \
      'It may have been saved as UTF-16 ("Unicode"). Save it as UTF-8.'
  fi
}

# read_records READER: the records of that reader replace those from before.
read_records() {
  local reader=$1
  forget_facts
  "$reader" -v trial=none -v on_cluster=1 >"$scratch/records"
  each_record take_record <"$scratch/records"
}

# follow_answer [NAME=VALUE]: works out the script's steps, with that variable set.
follow_answer() {
  given_variables="$given_variables ${1-}" given_files=$given_files script_kind=$script_kind \
    read_records follow_text
  # With neither of these records, the reader itself has failed.
  has_fact end || has_fact not-followed
  reject_first_finding '[0-9]+' error
}

check_general_rules() {
  reject_first_finding '[0-9]+' error
  reject_first_finding '[0-9]+' warning mixed-directives
  require_bash
}

require_bash() {
  local first_line bash='^#! *(/(usr/)?bin/bash( +-[eulx]+| +--login)?|/(usr/)?bin/env +bash) *$'
  IFS= read -r first_line <"$scratch/script" || true
  if [[ $first_line =~ $bash ]]; then return; fi
  reject 1 shebang-missing 'the first line does not start Bash in the usual way' \
    'The task asks for a Bash script. Another shell may lack the module command, and reads' \
    'some lines differently. Make the first line:  #!/bin/bash'
}

# follow_job_script COMMAND...: the answer is a job, and the task needs those commands. This or
# follow_submitter is the first rule of each exercise, since the other rules read what they find.
follow_job_script() {
  needed_commands=("$@")
  given_files+=" $*"
  check_general_rules
  follow_answer
  check_request_is_valid
  # An array's steps depend on the task's number, so the rule for arrays checks those.
  if ! is_asked --array; then check_steps; fi
}

# follow_submitter PATH SCRIPT...: the answer is no job, but submits those scripts. The learner
# types  bash PATH  in the kit's folder.
follow_submitter() {
  local path=$1
  script_kind=by-hand
  given_variables="0=$path BASH_SOURCE=$path"
  given_files+=" ${path%/*} ${*:2}"
  reject_directives
  check_general_rules
  follow_answer
  read_script_options
  check_steps
}

is_job() { [[ $script_kind == job ]]; }

reject_directives() {
  local line
  line=$(sed -nE "/^#$(scheduler_says word).* (-d|--dep)/{=;q;}" "$scratch/script")
  if [[ -z $line ]]; then return; fi
  reject "$line" jobs-not-chained 'this script is not a job, so nothing reads its directives' \
    "Give the option to $SUBMITTER instead, on the line that submits the job."
}

check_ending() { each_fact end reject_bad_end; }

# reject_bad_end LINE STATUS REASON
reject_bad_end() {
  local line=$1 status=$2 reason=$3
  if [[ $reason == nounset ]]; then
    reject "$line" variable-not-set 'the script stops here, at a variable that has no value' \
      "$(unset_advice)"
  elif [[ $status != @(0|"$UNKNOWN") ]]; then
    reject "$line" script-fails "the script ends here with status $status, even if all goes well" \
      'Any status but 0 means failure. With no exit, the status is that of the last command.'
  fi
}

# Prints a sentence on the last variable that was read with no value, if there is one.
unset_advice() {
  local line name
  if ! has_fact unset; then return; fi
  IFS=$FIELD read -r line name _ <<<"$(facts unset | tail -n 1)"
  if [[ $name == \{* ]]; then
    echo "On line $line, \$$name has no value. Bash arrays count from 0, and are made with ( )."
  elif [[ $name == SLURM* ]] && is_job; then
    echo "On line $line, \$$name has no value: Slurm sets no such variable for this job."
  elif [[ $name == SLURM* ]]; then
    echo "On line $line, \$$name has no value: Slurm sets its variables only inside a job."
  else
    echo "On line $line, \$$name has no value. Check its spelling, and that it is set earlier."
  fi
}

# reject_unset_on LINE: a variable with no value is the likely cause of a fault on its line.
reject_unset_on() {
  local line=$1
  if [[ $(facts unset | tail -n 1) != "$line$FIELD"* ]]; then return; fi
  reject "$line" variable-not-set 'a variable on this line has no value' "$(unset_advice)"
}
