# The rules for an exercise in which the learner must find the cause of a failure.
# Each of them takes another rule, and changes the message.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# What the rule that was last tried has said. It is empty if the rule holds.
rule_said=''

# try_rule RULE...
try_rule() {
  local status
  # `|| status=$?` would turn set -e off inside the subshell too.
  set +e
  rule_said=$(
    set -e
    "$@"
  )
  status=$?
  set -e
  if ((status != 0 && status != WRONG)); then exit "$status"; fi
}

# cause_is_fixed LOG RULE...: the rule's own message would give the cause away.
cause_is_fixed() {
  local log=$1 names_a_line='^check: [^ ]+:[0-9]+: '
  try_rule "${@:2}"
  if [[ -z $rule_said ]]; then return; fi
  # Such a message is about the learner's own attempt at the right fix.
  if [[ $rule_said =~ $names_a_line ]]; then
    printf '%s\n' "$rule_said"
    exit "$WRONG"
  fi
  reject 0 cause-not-fixed "the script still has the cause of the failure in $log" \
    'Look for the first line of the log that reports an error. Later messages are often only its' \
    'results. If you remove the option or the command that failed, you only hide the cause.'
}

# is_unchanged WHAT RULE...: the script that was handed out passes this rule.
is_unchanged() {
  local what=$1
  try_rule "${@:2}"
  if [[ -z $rule_said ]]; then return; fi
  reject 0 request-not-as-asked "the job's $what is no longer what it was" \
    'You have fixed the cause. But this part of the request was not the cause, so put it back.' \
    'If you change several things at once, you never learn which of them mattered.'
}
