# Keeps a fault of the machine, such as a full disk, from becoming the verdict on an answer.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
source "${BASH_SOURCE[0]%/*}/answers.bash"

# What tools/teach/judge and tools/node/exercise let an answer use.
MOST_COMPILER_SECONDS=22
MOST_PROGRAM_MB=100
MOST_OUTPUT_MB=4

# is_in_doubt ID: true for a failure that a full, busy or broken machine could also give.
is_in_doubt() {
  local id=$1
  if has_passed "$id"; then return 1; fi
  if ! has_verdict "$id"; then return 0; fi
  case $(kind_in "$id") in
    # A mistake in the answer has a place in the answer.
    compile-error) [[ $(report_on "$id") != */exercise.@(cu|sh)* ]] ;;
    # A kill for lack of memory looks like the kill at the limit on time.
    endless-loop) [[ $(report_on "$id") != */exercise.cu:* ]] ;;
    '' | ended-early | device-oom) return 0 ;;
    *) return 1 ;;
  esac
}

# judge_fairly LABEL ID...: as run_judges, but it stops if the machine may have caused a failure.
judge_fairly() {
  local label=$1 ids=("${@:2}") id doubted=()
  require_wide_limits
  run_judges "$label" "${ids[@]}"
  for id in $(printf '%s\n' "${ids[@]}" | sort -u); do
    if is_in_doubt "$id"; then doubted+=("$id"); fi
  done
  if ((${#doubted[@]} == 0)); then return; fi
  # The answers that were judged beside these may have taken the disk or the memory.
  if ((${#ids[@]} > 1)); then
    for id in "${doubted[@]}"; do forget_verdict "$id"; done
    run_judges --alone "${label:+unclear failures a second time}" "${doubted[@]}"
  fi
  for id in "${doubted[@]}"; do
    require_verdict "$id"
    if is_in_doubt "$id"; then require_room_for "$id"; fi
  done
  try_known_answers '' "$(exercise_of "${doubted[0]}")"
}

# give_no_verdict ID ADVICE...
give_no_verdict() {
  local id=$1
  die "this machine could not check $(origin_of "$id"), so nothing was judged" \
    "$(report_on "$id")" "${@:2}"
}

require_verdict() {
  local id=$1
  if has_passed "$id"; then return; fi
  if has_verdict "$id" && [[ -n $(kind_in "$id") ]]; then return; fi
  give_no_verdict "$id" \
    "Perhaps ${outputs}build/ or ${TMPDIR:-/tmp} is nearly full, or memory is short." \
    'If this happens again with the same file, move that file away and check it yourself.'
}

# has_room FOLDER MEGABYTES: only a real write shows a quota.
has_room() {
  local trial=$1/room megabytes=$2 status=0
  head -c "${megabytes}M" /dev/zero 2>/dev/null >"$trial" || status=$?
  rm -f "$trial"
  return "$status"
}

# require_room_for ID: a linker, or an answer that prints, may fail on a full disk without saying so.
require_room_for() {
  local id=$1 megabytes=$MOST_OUTPUT_MB folder
  if [[ $(kind_in "$id") == compile-error ]]; then megabytes=$MOST_PROGRAM_MB; fi
  for folder in "$answers" "$scratch"; do
    if has_room "$folder" "$megabytes"; then continue; fi
    give_no_verdict "$id" \
      "The disk may be the cause: ${folder%/*} has less than $megabytes MB free. Free some space."
  done
}

# The shell's own limits must not stop an answer before the judge's limits do.
require_wide_limits() {
  if (ulimit -t "$MOST_COMPILER_SECONDS" -f $((MOST_PROGRAM_MB * 1024))) 2>/dev/null; then return; fi
  die "this shell's limits are too low to check an answer, so nothing was judged" \
    "ulimit -t must allow $MOST_COMPILER_SECONDS s, and ulimit -f must allow $MOST_PROGRAM_MB MB."
}

# known_answer NAME: prints the solution's path. With no solution, it is the handed-out file's.
known_answer() {
  local name=$1 file
  file=$(solution_file "$name")
  if [[ ! -f $file ]]; then file=$kit$(handed_out_copy "$(answer_file "$name")"); fi
  echo "$file"
}

# try_known_answers LABEL NAME...: stops unless this machine judges their known answers rightly.
try_known_answers() {
  local label=$1 name file number files=() ids=()
  for name in "${@:2}"; do
    file=$(known_answer "$name")
    if [[ ! -f $file ]]; then continue; fi
    files+=("$file")
    ids+=("$(stage_answer "$name" "$file")")
    forget_verdict "${ids[${#ids[@]} - 1]}"
  done
  if ((${#ids[@]} == 0)); then return; fi
  run_judges "$label" "${ids[@]}"
  for number in "${!ids[@]}"; do require_known_verdict "${files[number]}" "${ids[number]}"; done
}

# require_known_verdict FILE ID: a solution must pass. A handed-out file must fail for a clear reason.
require_known_verdict() {
  local file=$1 id=$2 problem
  require_verdict "$id"
  if has_passed "$id"; then return; fi
  if [[ $file == */solution.* ]]; then
    problem="$file fails its own check"
  elif is_in_doubt "$id"; then
    problem="the check of $(exercise_of "$id") does not work"
  else
    return 0
  fi
  die "$problem, so no answer can be judged here. The check said:" "$(report_on "$id")" \
    'If no file was changed, check that the disk has room and that  ulimit -v  says unlimited.' \
    'Or try another compiler: load a gcc module, or set HOST_CXX.'
}
