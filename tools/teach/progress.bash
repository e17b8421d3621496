# Which exercises are solved, as their files stand. A verdict is remembered only with the checksums of what it was of.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

REMEMBERED=${outputs}build/.learn

# A state is solved, unsolved, or unknown until check_exercises has run.
declare -A state_of=() sums_of=() answer_of=()

# survey NAME...
survey() {
  local name sum sums bytes path check checker remembered verdict
  local -A sum_of=()
  while read -r sum bytes path; do sum_of[$path]="$sum $bytes"; done < <(cksum exercises/*/{exercise,check}.cu 2>/dev/null)
  checker=$(cd "$kit_dir" && grep -Rl '' tools/{teach/include,cpu} src/include | sort | xargs -d '\n' cksum | cksum)
  for name; do
    path=exercises/$name/exercise.cu remembered=''
    check=exercises/$name/check.cu
    sums=${sum_of[$path]-}/${sum_of[$check]-}/$checker sums_of[$name]=${sums// /-}
    [[ ! -f $REMEMBERED/$name ]] || read -r remembered verdict <"$REMEMBERED/$name" || true
    if [[ $remembered == "${sums_of[$name]}" ]]; then
      state_of[$name]=$verdict
    elif is_as_handed_out "$name"; then
      # These fail, so a first make learn need not try all of them.
      state_of[$name]=unsolved
    else
      state_of[$name]=unknown
    fi
  done
}

is_solved() { [[ ${state_of[$1]} == solved ]]; }

first_unsolved() {
  local name
  for name; do is_solved "$name" || { echo "$name" && return; }; done
}

# check_exercises [NAME]: that one, whatever is remembered of it, and all whose state is unknown.
check_exercises() {
  local name names=() doubted=()
  for name in "${!state_of[@]}"; do
    [[ $name == "${1-}" || ${state_of[$name]} == unknown ]] || continue
    names+=("$name")
    answer_of[$name]=$(stage_answer "$name" "exercises/$name/exercise.cu")
  done
  judge_answers "${names[@]}"
  # A failure before the first trial, and with no place in the answer, may be the machine's.
  for name in "${names[@]}"; do grep -qE '^trying |exercise\.cu' < <(show_check "$name") || doubted+=("$name"); done
  judge_beside_solutions "${doubted[@]}"
  for name in "${names[@]}"; do
    if has_passed "${answer_of[$name]}"; then state_of[$name]=solved; else state_of[$name]=unsolved; fi
    write_output "$REMEMBERED/$name" <<<"${sums_of[$name]} ${state_of[$name]}"
  done
}

was_checked() { [[ -n ${answer_of[$1]-} ]]; }

show_check() { report_on "${answer_of[$1]}"; }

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
  for name; do ! is_solved "$name" || solved=$((solved + 1)); done
  say "$solved of $# solved"
}
