# Ends the check of a job script at its first fault, and says why.
# shellcheck disable=SC2016 # The messages name shell syntax.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

WHAT_CAN_BE_FOLLOWED='Write that part more simply. See the end of docs/course/job-scripts.md.'
# The answer's path, for messages.
answer_path=''

# reject LINE KIND TEXT ADVICE...: LINE is 0 for a fault that is on no line.
reject() {
  local line=$1 kind=$2 text=$3 place='' advice
  if ((line > 0)); then place="$answer_path:$line: "; fi
  text=${text//[[:cntrl:]]/?}
  printf '%s\n' "check: $place${text:0:300} [$kind]"
  for advice in "${@:4}"; do
    advice=${advice//[[:cntrl:]]/?}
    if [[ -n $advice ]]; then printf '  %s\n' "${advice:0:300}"; fi
  done
  exit "$WRONG"
}

# cannot_follow LINE WHAT [ADVICE]: for an answer that may be right, but that reading cannot judge.
cannot_follow() {
  local line=$1 what=$2 advice=${3-}
  reject "$line" script-not-followed "the check cannot follow $what" \
    'The script may be right, but the check only reads it, and knows only part of Bash and Slurm.' \
    "${advice:-$WHAT_CAN_BE_FOLLOWED}"
}

# reject_unknown LINE STEP WHAT: a rule needs WHAT, which is part of that step.
reject_unknown() {
  local line=$1 step=$2 what=$3 cause=$3
  local form="([0-9]+)$FIELD$step$FIELD([^$FIELD]*)"
  local needed="The check needs to know $what, on line $line."
  if [[ $(facts unknown) =~ $form ]]; then
    line=${BASH_REMATCH[1]} cause=${BASH_REMATCH[2]}
  fi
  if is_job && [[ $cause == @(\$0|\$BASH_SOURCE) ]]; then
    reject "$line" file-missing "in a job, $cause is not the path of your script" \
      "Slurm runs a copy of the script from a folder of its own, which has none of the kit's files." \
      'A job starts in the folder from which you submitted it.'
  elif [[ $cause == \$SLURM_*JOB*ID ]]; then
    reject "$line" command-not-as-asked "$cause is a job's id, and not a task's number" \
      "It is new for each submission, and an array's id is the same for every task." \
      "So it cannot be used for $what."
  fi
  cannot_follow "$line" "$cause" "$needed $WHAT_CAN_BE_FOLLOWED"
}

# reject_finding PLACE LEVEL KIND TEXT ADVICE...: takes one of doctor's findings.
reject_finding() {
  local line=$1 kind=$3 text=$4 advice lines
  # The catalogue's advice on syntax is for a script that the shell cannot parse at all, and
  # its advice on modules is for a load that has failed.
  if [[ $kind == @(script-syntax|module-unknown) && -n ${5-} ]]; then
    reject "$line" "$kind" "$text" "$5"
  fi
  advice=$(print_advice '' "$kind" "${@:5}")
  mapfile -t lines <<<"${advice// FILE/ $answer_path}"
  reject "$line" "$kind" "$text" "${lines[@]}"
}

# reject_first_finding PLACE LEVEL [KIND]: if doctor has any such finding, it is the verdict.
reject_first_finding() {
  local findings
  findings=$(findings_at "$@")
  if [[ -z $findings ]]; then return; fi
  findings=$(sort -s -n -t "$FIELD" -k 1,1 <<<"$findings")
  each_record reject_finding <<<"$findings"
}
