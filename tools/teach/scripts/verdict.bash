# Ends the check of a job script at its first fault, and says why.
# shellcheck disable=SC2016 # The messages name shell syntax.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

WHAT_CAN_BE_FOLLOWED='Write one plain command after another. You may use variables, $(( )) and if.'
# The answer's path, for messages.
answer_path=''

name_answer() { answer_path=$1; }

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

# reject_finding PLACE LEVEL KIND TEXT ADVICE...: takes one of doctor's findings.
reject_finding() {
  local line=$1 kind=$3 text=$4 advice lines
  # The catalogue's advice on syntax is for a script that the shell cannot parse at all.
  if [[ $kind == script-syntax && -n ${5-} ]]; then reject "$line" "$kind" "$text" "$5"; fi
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
