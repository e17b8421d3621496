# Reads a job script with doctor's reader, and holds it to the rules that every exercise has.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

MOST_ANSWER_BYTES=16384
# What check/script/follow.awk puts in place of a value that it cannot work out.
UNKNOWN='<unknown>'
# The arguments for the reader that stay the same for every task of an array.
given_variables=''
given_files=''

read_answer() {
  local file=$1
  # The verdict must not depend on this machine, so no settings are loaded either.
  use_scheduler slurm
  set_timeouts 600
  name_answer "$file"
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
  given_variables="$given_variables ${1-}" given_files=$given_files read_records follow_text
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

# is_run_by_hand PATH: the answer is no job. The learner types  bash PATH  in the kit's folder.
is_run_by_hand() { given_variables="0=$1 BASH_SOURCE=$1"; }

# given_files_are PATH...: the answer may test that these exist.
given_files_are() { given_files=$*; }

# uses_only COMMAND...: the commands that the task needs. It reads the steps and the request, so it
# comes before every rule that looks at them.
uses_only() {
  given_files+=" $*"
  name_needed_commands "$@"
  follow_answer
  check_request_is_valid
  # An array's steps depend on the task's number, so the rule for arrays checks those.
  if is_asked --array && [[ -z $given_variables ]]; then return; fi
  check_steps
}

check_ending() { each_fact end reject_bad_end; }

# reject_bad_end LINE STATUS REASON
reject_bad_end() {
  local line=$1 status=$2 reason=$3
  if [[ $reason == nounset ]]; then
    reject "$line" variable-not-set 'the script stops here, at a variable that has no value' \
      "$(unset_advice)"
  elif [[ $status == "$UNKNOWN" ]]; then
    cannot_follow "$line" 'the status with which the script ends'
  elif ((status != 0)); then
    reject "$line" script-fails "the script ends here with status $status, even if all goes well" \
      'Any status but 0 means failure. With no exit, the status is that of the last command.'
  fi
}

# Prints a sentence on the last variable that was read with no value, if there is one.
unset_advice() {
  local line name
  if ! has_fact unset; then return; fi
  IFS=$FIELD read -r line name _ <<<"$(facts unset | tail -n 1)"
  echo "On line $line, \$$name has no value. Check its spelling, and that it is set earlier."
}
