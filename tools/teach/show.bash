# What make learn and make watch show of one exercise: its task, and what its check said.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The failures that the page of make profile can show.
TRAFFIC_KINDS='@(uncoalesced-access|bank-conflict|too-much-traffic|divergent-warp)'

# show_task NAME: an instructor's exercise may have its task at the top of its file instead.
show_task() {
  local page=exercises/$1/task.md
  if [[ ! -f $page ]]; then return; fi
  echo
  say "the task, from $page"
  echo
  # A link becomes its words and then its path from here.
  read_text "$page" | sed -E 's,\[([^]]+)\]\(\.\./\.\./([^)]+)\),\1 (\2),g; s/^./  &/'
  echo
}

show_check() {
  local name=$1 id
  id=$(checked_answer "$name")
  if is_script_exercise "$name"; then
    say "checking $(answer_file "$name"), which is only read, and not run"
  else
    say "checking $(answer_file "$name") on the CPU runtime"
  fi
  report_on "$id"
  # shellcheck disable=SC2053 # It is a pattern.
  if [[ $(kind_in "$id") == $TRAFFIC_KINDS ]]; then
    echo "  To see what each warp touches, type this, and open the .html page that it names:"
    echo "    $(suggest profile "PROG=$name SITE=local DEVICE=cpu")"
  fi
  if [[ ! -e $(answer_file "$name") ]]; then say_how_to_reset "$name"; fi
}

say_how_to_reset() {
  echo "To get back the file as it was handed out:  $(suggest reset "$(exercise_option "$1")")"
}

say_is_right() {
  local name=$1 solution
  solution=$(solution_file "$name")
  if [[ -f $solution ]]; then
    say "$name is right. Compare your answer with $solution"
  else
    say "$name is right"
  fi
}
