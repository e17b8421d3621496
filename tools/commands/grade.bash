# make grade: checks each HANDINS/STUDENT/exercises/NN-name/exercise.cu, prints a table and writes logs/grades.csv
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools/teach"/*.bash; do source "$part"; done

read_command_line "$@"
begin_teaching
list=$(list_exercises)
mapfile -t exercises <<<"$list"
named=$(named_exercise "${exercises[@]}")
if [[ -n $named ]]; then exercises=("$named"); fi
require_log_dir
find_students "${option[HANDINS]-}"

stage_handins "${exercises[@]}"
mapfile -t handed_in < <(exercises_handed_in)
judge_beside_solutions "${handed_in[@]}"
note_verdicts

grades_csv "${exercises[@]}" | replace_file "$log_dir/grades.csv"
failure_reports "${exercises[@]}" | replace_file "$log_dir/grades.txt"
grades_table "${exercises[@]}"
grades=$(short_path "$log_dir/grades")
say "wrote $grades.csv, and what each failed check said to $grades.txt"
