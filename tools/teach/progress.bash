# Knows which exercises are solved, as their files stand. A verdict is remembered with the checksums
# of the answer, its check and the checker, and counts only while those are the same.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
source "${BASH_SOURCE[0]%/*}/hand-out.bash"

REMEMBERED=${outputs}build/.learn

# By an exercise's name. A state is solved, unsolved, or unknown until check_exercises has run.
declare -A state_of=() sums_of=() answer_of=()

checker_checksum() (
  cd "$kit_dir" || exit
  grep -Rl '' tools/{teach,check,cpu} src/include | grep -v '^tools/teach/handed-out' | sort |
    xargs -d '\n' cksum | cksum
)

# is_line_of TEXT LINE
is_line_of() { [[ $'\n'$1$'\n' == *$'\n'"$2"$'\n'* ]]; }

# survey NAME...
survey() {
  local name sum bytes path checker handed_out
  checker=$(checker_checksum)
  handed_out=$(read_text "$kit_dir/$HANDED_OUT_LIST")
  answer_of=()
  for name; do sums_of[$name]=${checker// /-} state_of[$name]=unknown; done
  while read -r sum bytes path; do
    IFS=/ read -r _ name _ <<<"$path"
    if [[ -z ${state_of[$name]-} ]]; then continue; fi
    sums_of[$name]+=/$sum-$bytes
    # Every handed-out file fails, so a first make learn need not try them all.
    if is_line_of "$handed_out" "$sum $bytes $path"; then state_of[$name]=unsolved; fi
  done < <(cksum exercises/*/{exercise,check}.@(cu|sh|bash) </dev/null 2>/dev/null)
  for name; do recall_state "$name"; done
}

recall_state() {
  local name=$1 sums state
  if [[ ! -f $REMEMBERED/$name ]]; then return; fi
  if read -r sums state <"$REMEMBERED/$name" && [[ $sums == "${sums_of[$name]}" ]]; then
    state_of[$name]=$state
  fi
}

is_solved() { [[ ${state_of[$1]} == solved ]]; }

# first_unsolved NAME...
first_unsolved() {
  local name
  for name; do
    if is_solved "$name"; then continue; fi
    echo "$name"
    return
  done
}

# check_exercises [NAME]: checks that exercise in any case, and all whose state is unknown.
check_exercises() {
  local wanted=${1-} name names=() ids=()
  for name in "${!state_of[@]}"; do
    if [[ $name != "$wanted" && ${state_of[$name]} != unknown ]]; then continue; fi
    answer_of[$name]=$(stage_answer "$name" "$(answer_file "$name")")
    names+=("$name")
    ids+=("${answer_of[$name]}")
  done
  if ((${#ids[@]} == 0)); then return; fi
  judge_fairly '' "${ids[@]}"
  for name in "${names[@]}"; do
    state_of[$name]=unsolved
    if has_passed "${answer_of[$name]}"; then state_of[$name]=solved; fi
    write_output "$REMEMBERED/$name" <<<"${sums_of[$name]} ${state_of[$name]}"
  done
}

was_checked() { [[ -n ${answer_of[$1]-} ]]; }

# checked_answer NAME: prints the id of the answer that check_exercises has judged.
checked_answer() { echo "${answer_of[$1]}"; }

# show_progress NAME...: in three columns.
show_progress() {
  local names=("$@") rows=$((($# + 2) / 3)) solved=0 row at mark name
  for ((row = 0; row < rows; row++)); do
    for ((at = row; at < $#; at += rows)); do
      mark=' '
      if is_solved "${names[at]}"; then mark=x; fi
      printf '  [%s] %-20s' "$mark" "${names[at]}"
    done
    echo
  done | sed 's/ *$//'
  for name; do
    if is_solved "$name"; then solved=$((solved + 1)); fi
  done
  say "$solved of $# solved"
}
