# The rules on a script that submits jobs.
# shellcheck disable=SC2016 # The messages name shell syntax.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

MOST_SECONDS_ASLEEP=5

# By a job script's path: the step that submits it, and that step's line.
declare -A step_that_submits=() line_that_submits=()

# submits_only SCRIPT...: each is submitted once, and the answer does not wait for any of them.
submits_only() {
  local script record
  find_steps "$SUBMITTER"
  for record in "${found_steps[@]}"; do with_step "$record" take_submission " $* "; done
  each_fact step reject_launched
  for script; do
    if [[ -z ${step_that_submits[$script]-} ]]; then
      reject_never_run "$SUBMITTER for $script"
    fi
  done
}

# reject_launched LINE STEP PLACE WORD...
reject_launched() {
  local line=$1 place=$3
  if [[ $place != *launched* ]]; then return; fi
  reject "$line" jobs-not-chained "$LAUNCHER starts a job here, and waits until it has ended" \
    "The task asks for a script that submits its jobs with $SUBMITTER, and returns at once."
}

returns_at_once() {
  local line
  line=$(line_where_sleep_passes "$MOST_SECONDS_ASLEEP")
  if [[ -z $line ]]; then return; fi
  reject "$line" jobs-not-chained "the script may sleep for more than $MOST_SECONDS_ASLEEP seconds" \
    'The task asks for a script that returns at once. Slurm does the waiting for you.'
}

# take_submission SCRIPTS LINE STEP PLACE COMMAND SCRIPT ARGUMENT...
take_submission() {
  local scripts=$1 line=$2 step=$3 place=$4 command=$5 script=${6-}
  check_place "$line" "$step" "$place" "$command"
  reject_split_id "$line" "$step"
  if [[ $script == *"$UNKNOWN"* || $script == /* ]]; then
    reject_unknown "$line" "$step" "the job script's path"
  elif [[ -z $script || $scripts != *" $script "* ]]; then
    reject "$line" file-missing "$command takes \`$script\` for the job script" \
      "That is its first argument after the options." \
      "From the kit's folder, the task's scripts are:" \
      "${scripts:1:${#scripts}-2}" "$(unset_advice)"
  elif (($# > 6)); then
    reject "$line" command-not-as-asked "\`$(with_ids_hidden "$7")\` comes after the job script" \
      "$command reads options only before the script's name. Later arguments go to the script."
  elif [[ -n ${step_that_submits[$script]-} ]]; then
    reject "$line" command-not-as-asked "$script is submitted again here" \
      'Each submission is a new job, also inside $( ). The task asks for one job from each script.'
  elif is_asked --wait "$step" || is_asked -W "$step"; then
    reject "$line" jobs-not-chained 'the script waits here until the job has ended' \
      'The task asks for a script that returns at once, so that you can log out meanwhile.'
  elif is_asked --array "$step"; then
    reject "$line" request-not-as-asked 'this submits an array' 'The task asks for a single job.'
  fi
  check_options_of_job "$step"
  step_that_submits[$script]=$step
  line_that_submits[$script]=$line
}

reject_split_id() {
  local line=$1 step=$2 words
  words=$(scheduler_says before-job-id)
  if [[ $(value_asked --dependency "$step") != *"${words%% *}"* ]]; then return; fi
  reject "$line" jobs-not-chained \
    "the dependency is \`$(value_asked --dependency "$step")\`, which has no job's id" \
    "A submission prints a whole sentence, \"$words ID\", and the dependency needs only the id."
}

# The reader has made up the ids, so a message must not show them.
with_ids_hidden() { printf '%s\n' "${1//731[4-9][0-9][0-9]/ID}"; }

# id_of_job STEP: the id that the reader has supposed for that submission.
id_of_job() {
  local form="$FIELD$1$FIELD([0-9]+)$FIELD"
  if [[ $(facts job) =~ $form ]]; then echo "${BASH_REMATCH[1]}"; fi
}

# starts_after_success_of FIRST SECOND: both are job scripts.
starts_after_success_of() {
  local first=$1 second=$2 step=${step_that_submits[$2]} line=${line_that_submits[$2]} id dependency
  if ((step < ${step_that_submits[$first]})); then
    reject "$line" jobs-not-chained "${second##*/} is submitted before ${first##*/}" \
      'A job can wait only for a job that already has an id.'
  elif is_asked --dependency "${step_that_submits[$first]}"; then
    reject "${line_that_submits[$first]}" jobs-not-chained "${first##*/} has a dependency" \
      'It is the first job, so it must wait for no other job.'
  elif ! is_asked --dependency "$step"; then
    reject "$line" jobs-not-chained "${second##*/} has no dependency, so it does not wait" \
      'A submission returns as soon as the job is in the queue. So both jobs may start at once.'
  fi
  id=$(id_of_job "${step_that_submits[$first]}")
  dependency=$(value_asked --dependency "$step")
  check_dependency "$line" "${dependency//$id/ID}"
}

missing_id_advice() {
  local dependency=$1 word=${1##*:} sentence
  sentence="$(scheduler_says before-job-id) ID"
  if [[ -n $word && " $sentence " == *" $word "* ]]; then
    echo "The script takes the wrong word of the sentence \"$sentence\"."
  elif [[ $word =~ ^[A-Za-z_][A-Za-z0-9_]*$ ]] && grep -q "$word=" "$scratch/script"; then
    echo "\`$word\` lacks a \$, so it is plain text and not the value of the variable."
  elif [[ $word == 0 ]]; then
    echo '$? is the status of a command, and not what the command has printed.'
  else
    argument_advice "$dependency"
  fi
}

# check_dependency LINE DEPENDENCY: the first job's id is written as ID.
check_dependency() {
  local line=$1 dependency=$2 text="the dependency is \`$2\`"
  if [[ $dependency != *ID* || $dependency == *\$* ]]; then
    reject "$line" jobs-not-chained "$text, which does not hold the first job's id" \
      'The id is new each time, so the script must keep what the first submission prints.' \
      "$(missing_id_advice "$dependency")"
  fi
  text+=", where ID is the first job's id"
  case ${dependency,,} in
    afterok:id | afterok:id+0) ;;
    id)
      reject "$line" jobs-not-chained "$text" \
        'The dependency has no kind, which means afterany.' \
        'So the second job would also start if the first job failed.'
      ;;
    afterany:id)
      reject "$line" jobs-not-chained "$text" \
        'The second job would also start if the first job failed.'
      ;;
    afternotok:id)
      reject "$line" jobs-not-chained "$text" \
        'The second job would start only if the first job failed.'
      ;;
    after:id*([+0-9]))
      reject "$line" jobs-not-chained "$text" \
        'The second job would wait only until the first job has started.'
      ;;
    after@(corr|burstbuffer):id | *id[,?]*)
      cannot_follow "$line" "the dependency \`$dependency\`" \
        'The task needs one plain condition on one job.'
      ;;
    *)
      reject "$line" jobs-not-chained "$text" \
        "Slurm would refuse it, or wait for another job. Give a kind, a colon and the id."
      ;;
  esac
}
