# Jobs and sessions under LSF. ../contract.bash says what each function does.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

scheduler_is_here() { have bsub; }

scheduler_cluster_name() {
  cached run_with_timeout -t 5 lsid 2>/dev/null | sed -n 's/^My cluster name is //p' || true
}

# A directive has no escapes, its blanks are squeezed, and a site's submit filter reads it as shell.
LSF_CANNOT_TAKE='["\$`'$'\t'']|  |^[# ]| $'
LSF_TEXT_ADVICE='The value must not contain ", \, $, `, a tab or two spaces in a row.'
LSF_TEXT_ADVICE+=' It must not start with # or a space, or end with a space.'

scheduler_check() {
  local why="puts the logs in $log_dir, which LSF cannot take" pattern
  if [[ $log_dir =~ $LSF_CANNOT_TAKE ]]; then setting_error LOG_DIR "$why" "$LSF_TEXT_ADVICE"; fi
  if [[ $log_dir =~ %[[:upper:]] ]]; then
    pattern=${BASH_REMATCH[0]}
    setting_error LOG_DIR "$why" \
      "LSF would read $pattern as a pattern." \
      "Choose another folder:  $(suggest_again build LOG_DIR=folder)"
  fi
}

scheduler_log_pattern() { printf '%s\n' "$1/$2.%J${setting[ARRAY]:+_%I}.out"; }

scheduler_escape() {
  local key=$1 value=$2
  if [[ $value =~ $LSF_CANNOT_TAKE ]]; then
    die "${origin[$key]-the template}: $key = $value cannot be used in an LSF directive" \
      "$LSF_TEXT_ADVICE"
  fi
  printf '%s\n' "$value"
}

scheduler_submit_command() { echo "bsub < $1"; }

scheduler_submit() {
  local reply status=0 accepted='^Job <([0-9]+)> is submitted to .*'
  # BSUB_QUIET would hide the id. bsub itself would wait for an absent daemon for ever.
  reply=$(trap '' INT && unset BSUB_QUIET && in_user_locale timeout 60 bsub <"$2" 2>&1) ||
    status=$?
  sed -E "/$accepted|^\$/d" <<<"$reply" >&2
  ((status != 124)) || echo 'bsub gave no answer in a minute' >&2
  ((status == 0)) && sed -nE "s/$accepted/\\1/p" <<<"$reply" | tail -n 1 | grep .
}

scheduler_submit_unchanged() { scheduler_submit "$@"; }

scheduler_array_limits() {
  run_with_timeout bparams -a 2>/dev/null |
    awk '$1 == "MAX_JOB_ARRAY_SIZE" { print "count", $3, "LSF\047s MAX_JOB_ARRAY_SIZE" }' || true
}

# lsf_jobs OPTION ID: bjobs for one job. A log's name has 12_3 where LSF writes 12[3].
lsf_jobs() {
  local id=$2
  if [[ $id == *_* ]]; then id="${id/_/[}]"; fi
  run_with_timeout bjobs "$1" "$id" 2>&1 || true
}

scheduler_tasks() {
  local reply reason='' array=${setting[ARRAY]:+yes}
  if [[ ${job[kind]} == script ]]; then array=yes; fi
  # -w fixes the columns, whatever format the site has set.
  reply=$(lsf_jobs -w "$1")
  if [[ $reply =~ \ (PEND|PSUSP)\  ]]; then
    reason=$(lsf_jobs -p "$1" | awk '/^ [^ ].*;/ && !seen[$0]++ { printf "%s", $0 }')
  fi
  reason=${reason%;} awk -v id="${1%%[[_]*}" -v array="$array" \
    -f "${kit}tools/schedulers/lsf/phase.awk" -f "${kit}tools/schedulers/lsf/tasks.awk" <<<"$reply"
}

# It heads each stream, and puts an empty line before the second heading.
scheduler_peek() {
  run_with_timeout bpeek "$1" 2>/dev/null | awk '
    /^<< output from stderr >>/ { exit }
    in_output { printf "%s", previous; previous = $0 "\n" }
    /^<< output from stdout >>/ { in_output = 1 }
    END { if (previous != "\n") printf "%s", previous }'
}

scheduler_usage() {
  xargs -r -d '\n' cut -b 1-200 2>/dev/null | grep -aE '^ +(Run time|Max Memory) +: +[0-9]' |
    kit_awk -f "${kit}tools/schedulers/lsf/usage.awk" || true
}

# LSB_HOSTS is unset in a large job, and LSB_MCPU_HOSTS has a count after each name.
# shellcheck disable=SC2016,SC2028
scheduler_on_each_node() {
  echo 'for node in $(printf "%s\n" $LSB_HOSTS $LSB_MCPU_HOSTS | grep "[^0-9]" | sort -u); do'
  echo "  echo \"node \$node\"; blaunch -n \"\$node\" $1 \"\$node\" &"
  echo 'done; wait'
}

scheduler_cancel() { run_with_timeout bkill "$1" >/dev/null; }

# The job's name stands before the three words of its time.
scheduler_waiting_jobs() {
  run_with_timeout bjobs -w 2>/dev/null | awk '$3 ~ /^(PEND|PSUSP)$/ {
    name = $(NF - 3)
    sub(/\[.*/, "", name)
    print $1 "\t" name
  }' || true
}

# Joins the lines that bjobs -l wraps. Versions indent them by 21 or by 26.
lsf_unwrap() {
  awk 'NR > 1 && !sub(/^                     (     )?/, "") { print "" }
    { printf "%s", $0 }
    END { print "" }'
}

lsf_details() { lsf_jobs -l "$1" | lsf_unwrap; }

# Only the long form has a job's folder.
scheduler_own_jobs() {
  local reply
  # bjobs fails if there is no job. But an answer that is cut short must not count.
  reply=$(run_with_timeout bjobs -a -l 2>&1) || (($? != 124)) || return
  lsf_unwrap <<<"$reply" |
    awk -f "${kit}tools/schedulers/lsf/phase.awk" -f "${kit}tools/schedulers/lsf/own-jobs.awk"
}

scheduler_report() {
  lsf_details "$1" | awk '
    /^ *(PENDING|SUSPENDING) REASONS:/ { reasons = 1 }
    !NF { reasons = 0 }
    reasons || /^[A-Z][a-z][a-z] [A-Z][a-z][a-z] [ :0-9]+: (Exited|Completed|Done)/'
}

scheduler_logs() {
  lsf_details "$1" | awk -f "${kit}tools/schedulers/lsf/log-paths.awk" | sort -s -k 1,1 | cut -f 2-
}

scheduler_log_parts() {
  local landmarks='Sender: LSF|Subject: Job |Job <.*> was|# LSBATCH: |-{60}.?$|Successfully|Exited'
  landmarks+='|The output \(if any\)'
  cut -b 1-200 <"$1" | grep -anE "^($landmarks)" |
    awk -f "${kit}tools/schedulers/lsf/log.awk" || true
}

# An interactive job's shell is always on the job's first node.
scheduler_allocation() { [[ -n ${LSB_JOBID-} ]] && echo "$LSB_JOBID"; }

scheduler_session() {
  local terminal=$1
  if ! scheduler_allocation >/dev/null; then printf '%s\n' bsub "${@:2}" "-I${terminal:+s}"; fi
}
