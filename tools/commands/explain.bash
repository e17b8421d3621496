# make explain: says why this folder's newest job, JOB=id or LOG=file failed or waits, and what to type
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

read_command_line "$@"
if [[ -n ${option[JOB]-} ]]; then
  open_named_job
  explain_job "${job[asked]}" ${option[LOG]:+"${option[LOG]}"}
elif [[ -n ${option[LOG]-} ]]; then
  explain_log "${option[LOG]}"
else
  load_settings_if_possible
  explain_newest
fi
