# Lists the user's jobs, from all folders. It asks each scheduler once, and reads only the records
# of the jobs that it shows.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

ENDED_JOBS_SHOWN=20

# Prints  SCHEDULER CLUSTER,  with a tab, for this machine's schedulers and those in the list.
places_to_ask() {
  { schedulers_here | sed 's/ /\t/' && cut -f 3,4 "$scratch/listed"; } | sed 's/\t$/\t-/' | sort -u
}

# jobs_of_place SCHEDULER CLUSTER: prints the rows of scheduler_own_jobs. The status is 1 if that
# cluster cannot be asked from here, and 2 if it does not answer.
jobs_of_place() (
  local scheduler=$1 cluster=$2
  [[ " ${schedulers[*]} " == *" $scheduler "* ]] || exit 1
  use_scheduler "$scheduler"
  scheduler_reach "${cluster#-}" || exit 1
  scheduler_own_jobs || exit 2
)

# ask_place SCHEDULER CLUSTER: prints what that scheduler says, as rows for job-list.awk.
ask_place() {
  local scheduler=$1 cluster=$2 rows
  if rows=$(jobs_of_place "$scheduler" "$cluster"); then
    printf 'place\t%s\t%s\n%s\n' "$scheduler" "$cluster" "$rows"
  elif (($? == 2)); then
    warn 'the scheduler does not answer, so jobs that have not ended may be missing'
  fi
}

# verdict_of_ended RECORD TASKS: judges a job that nobody has watched, and prints its verdict.
# TASKS holds the scheduler's rows for it, each ended by a comma, or is `unreachable`.
verdict_of_ended() (
  local file=$1 tasks=$2
  # No more questions for the scheduler.
  set_timeouts 0 0
  open_record "$file"
  job[phase]=unreachable
  if [[ $tasks != unreachable ]]; then take_tasks "${tasks//,/$'\n'}"; fi
  judge_opened_job
  summarise verdict
)

# Prints the rows of job-list.awk, the oldest job first.
choose_jobs() {
  local scheduler cluster
  # The list comes first. A job that is submitted in between must not seem to have ended.
  listed_jobs >"$scratch/listed"
  cut -f 7 "$scratch/listed" | { xargs -r -d '\n' stat --printf '%Y\t%n\n' || true; } \
    >"$scratch/changed" 2>/dev/null
  while IFS=$'\t' read -r scheduler cluster; do
    ask_place "$scheduler" "$cluster"
  done < <(places_to_ask) >"$scratch/answers"
  record_awk -v "now=$(date +%s)" -v "most_ended=$ENDED_JOBS_SHOWN" \
    -f "${kit}tools/job/job-list.awk" "$scratch"/{changed,answers,listed} | sort -V -k 1,2
}

# Turns those rows into the table's.
job_list_rows() {
  local submitted id name state time folder file tasks
  printf '%s\t' id name state submitted time && echo folder
  while IFS=$'\t' read -r submitted id name state time folder file tasks; do
    if [[ $state == unjudged ]]; then
      state=$(verdict_of_ended "$file" "$tasks" 2>/dev/null) || state='damaged record'
    fi
    if ((submitted > 0)); then printf -v submitted '%(%F %R)T' "$submitted"; else submitted=-; fi
    printf '%s\t' "$id" "$name" "${state:-not known here}" "$submitted" "$time"
    printf '%s\n' "$folder"
  done
}

print_job_list() {
  local rows older
  rows=$(choose_jobs)
  if [[ -z $rows ]]; then
    say "you have no jobs. To start one:  $(suggest submit)"
    return
  fi
  grep -v '^older ' <<<"$rows" | job_list_rows | align_columns
  if older=$(grep '^older ' <<<"$rows"); then
    older="${older#older } older jobs are"
    if [[ $older == '1 '* ]]; then older='1 older job is'; fi
    say "$older not shown. To see any job:  $(suggest_for_job status ID)"
  fi
}

# Prints rows with tabs as columns.
align_columns() {
  awk -F '\t' '{
      row[NR] = $0
      for (n = 1; n < NF; n++) if (length($n) > width[n]) width[n] = length($n)
    }
    END {
      for (at = 1; at <= NR; at++) {
        count = split(row[at], cell, "\t")
        for (n = 1; n < count; n++) printf "%-" width[n] "s  ", cell[n]
        print cell[count]
      }
    }'
}
