# Finds the logs of the job that was submitted, and shows their output as it grows.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The job's logs, in the order of its tasks.
job_logs=()
# By its path: how a file looked before the submission.
declare -A old_description=()
# By its path: how many bytes of a log's output have been shown.
declare -A bytes_shown=()
last_shown_log='' line_is_open=''

# describe_files FILE...: prints  SIZE INODE DATE TIME ZONE PATH  for each one that exists.
describe_files() {
  # A few at a time, since an array may have more logs than one command can take.
  while (($# > 0)); do
    stat -L -c '%s %i %y %n' -- "${@:1:500}" 2>/dev/null || true
    shift $(($# < 500 ? $# : 500))
  done
}

# note_old_files FILE...: an earlier job may have left a file with the name that this job will use.
# Clocks differ between machines, so such a file is known by being just as it was.
note_old_files() {
  local line path
  while IFS= read -r line; do
    path=${line#* * * * * }
    old_description[$path]=$line
  done < <(describe_files "$@")
}

is_old_file() {
  local old=${old_description[$1]-}
  [[ -n $old && $old == "$(describe_files "$1")" ]]
}

is_this_jobs_log() { [[ -f $1 ]] && ! is_old_file "$1"; }

set_job_logs() { job_logs=("$@"); }

job_has_logs() { ((${#job_logs[@]} > 0)); }

list_job_logs() { if job_has_logs; then printf '%s\n' "${job_logs[@]}"; fi; }

# Call it whenever the job's tasks may have changed.
update_job_logs() {
  local task logs=()
  if is_own_script; then
    mapfile -t logs < <(own_script_logs "${job_logs[@]}")
  else
    while read -r task _; do logs+=("$log_dir/${job[name]}.$task.out"); done < <(tasks_in_order)
  fi
  # In one step, since Ctrl-C may come at any time, and then the logs are shown.
  job_logs=("${logs[@]}")
}

first_job_log() { printf '%s\n' "${job_logs[0]-}"; }

# logs_have PATTERN: true if a line in one of the job's logs matches.
logs_have() { list_job_logs | xargs -r -d '\n' grep -qsaE -e "$1"; }

has_shown_output() { [[ -n $last_shown_log ]]; }

# Ends the program's last line, if that has no line end, so that the kit's message has its own line.
end_output_line() {
  if [[ -n $line_is_open ]]; then echo; fi
  line_is_open=''
}

# ends_a_line FILE SIZE: true if that byte is a line end.
ends_a_line() { (($2 > 0)) && [[ $(od -A n -t x1 -j $(($2 - 1)) -N 1 -- "$1") == *0a ]]; }

# show_more LOG FILE SIZE: shows what is new of the log's output, of which FILE holds SIZE bytes.
show_more() {
  local log=$1 file=$2 size=$3 from=${bytes_shown[$1]-0}
  # A user's own script may start its log afresh when it is requeued.
  if ((size < from)); then from=0; fi
  if ((size == from)); then return; fi
  if ((${#job_logs[@]} > 1)) && [[ $log != "$last_shown_log" ]]; then
    end_output_line
    say "$(short_path "$log")"
  fi
  tail -c "+$((from + 1))" <"$file" | head -c $((size - from)) || true
  bytes_shown[$log]=$size
  last_shown_log=$log
  if ends_a_line "$file" "$size"; then line_is_open=''; else line_is_open=yes; fi
}

# show_new_output DESCRIPTIONS [ended]: takes the logs as describe_files prints them.
show_new_output() {
  local descriptions=$1 ended=${2-} line size log
  while IFS= read -r line; do
    size=${line%% *} log=${line#* * * * * }
    if [[ -z $line || $size == "${bytes_shown[$log]-0}" ]]; then continue; fi
    if [[ $line == "${old_description[$log]-}" || ! -f $log ]]; then continue; fi
    # Until the end, one log's line is not cut by the lines of another log.
    if [[ -z $ended ]] && ((${#job_logs[@]} > 1)) && ! ends_a_line "$log" "$size"; then continue; fi
    show_more "$log" "$log" "$size"
  done <<<"$descriptions"
}

describe_job_logs() { describe_files "${job_logs[@]}"; }

# Where the log comes only at the end, this asks the scheduler what the job has printed so far.
peek_at_output() {
  if is_array_job || ! scheduler_peek "${job[id]}" >"$scratch/peek"; then return; fi
  if [[ ! -s $scratch/peek ]]; then return; fi
  mv "$scratch/peek" "$scratch/peeked"
  show_more "${job_logs[0]-none}" "$scratch/peeked" "$(wc -c <"$scratch/peeked")"
}

# show_late_log LOG: shows its output, but for what peek_at_output has already shown.
show_late_log() {
  local log=$1 size=${bytes_shown[$1]-0}
  if ((${#job_logs[@]} > 1)); then say "$(short_path "$log")"; fi
  if ((size > 0)); then
    if [[ $(job_output "$log" | head -c "$size" | cksum) != "$(cksum <"$scratch/peeked")" ]]; then
      end_output_line
      size=0
    fi
  fi
  job_output "$log" | tail -c "+$((size + 1))"
  line_is_open=''
}

# Shows all of the output that has not been shown.
show_rest_of_output() {
  local log
  if has_trait late-log; then
    for log in "${job_logs[@]}"; do
      if is_this_jobs_log "$log"; then show_late_log "$log"; fi
    done
  else
    show_new_output "$(describe_job_logs)" ended
  fi
  end_output_line
}

# By its path: the logs that have a verdict line, and need no second look.
declare -A has_verdict=()

# Sets ${job[progress]} to none, started or complete, by what the job's logs show.
update_progress() {
  local log
  job[progress]=none
  for log in "${job_logs[@]}"; do
    if [[ -z ${has_verdict[$log]-} ]] && ! is_this_jobs_log "$log"; then return; fi
    job[progress]=started
    if [[ -z ${has_verdict[$log]-} ]] && ! ends_with_verdict "$log" 1000; then return; fi
    # With CHECKPOINT, another attempt may follow.
    if [[ -z ${setting[CHECKPOINT]-} ]]; then has_verdict[$log]=yes; fi
  done
  job[progress]=complete
}

# True if the very last line of each log is a verdict line.
verdicts_are_last() {
  local log
  for log in "${job_logs[@]}"; do
    if ! is_this_jobs_log "$log" || ! ends_with_verdict "$log" 1; then return 1; fi
  done
}
