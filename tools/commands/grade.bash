# Check the answers that a class has handed in
#
# Each student's answers must be in HANDINS/STUDENT/exercises/. It prints a
# table, and writes logs/grades.csv and logs/grades.txt.
#
# Example: make grade HANDINS=handins
# Example: cuda-kit grade handins
# Manual: docs/teaching/class.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools/teach"/*.bash; do source "$part"; done

read_command_line "$@"
list=$(list_exercises)
mapfile -t exercises <<<"$list"
begin_teaching
named=$(named_exercise "${exercises[@]}")
if [[ -n $named ]]; then exercises=("$named"); fi
require_log_dir
find_students "${option[HANDINS]-}"

stage_handins "${exercises[@]}"
mapfile -t handed_in < <(exercises_handed_in)
try_known_answers 'known answers, to test this machine' "${handed_in[@]}"
judge_handins

# The long file comes first. If the disk cannot hold it, both files stay as they were.
failure_reports "${exercises[@]}" | replace_file "$log_dir/grades.txt"
grades_csv "${exercises[@]}" | replace_file "$log_dir/grades.csv"
grades_table "${exercises[@]}"
grades=$(short_path "$log_dir/grades")
say "wrote $grades.csv, and what each failed check said to $grades.txt"
unfollowed=$(unfollowed_scripts)
if [[ -n $unfollowed ]]; then
  warn 'these scripts are marked as failed only because the check could not follow them.' \
    'They may be right, so read them yourself:' "$unfollowed"
fi
