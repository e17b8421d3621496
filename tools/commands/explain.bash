# make explain: says why the newest job, JOB=id or LOG=file failed or waits, and what to type
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# A number, perhaps a task's, and perhaps the server's name, which some schedulers add.
JOB_ID='^([0-9]+([-_][0-9]+|\[[0-9]+\])?)(\[\])?(\.[A-Za-z][A-Za-z0-9.*-]*)?$'

read_command_line "$@"
if [[ -n ${option[JOB]-} ]]; then
  if [[ ! ${option[JOB]} =~ $JOB_ID ]]; then
    die "the command line: JOB = $(printable <<<"${option[JOB]}") is not a job's id" \
      "Give the number that the scheduler printed, or a log:  $(suggest explain LOG=file)"
  fi
  id=${BASH_REMATCH[1]}
  load_settings
  explain_job "$id" ${option[LOG]:+"${option[LOG]}"}
elif [[ -n ${option[LOG]-} ]]; then
  explain_log "${option[LOG]}"
else
  load_settings
  explain_newest
fi
