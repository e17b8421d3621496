# Gives each sandbox job ids that none of this user's other sandboxes has used, in any folder.
# A log is named after its job's id, so a repeated id would overwrite an earlier log.
source "${BASH_SOURCE[0]%/*}/../../../core/shared.bash"

# A sandbox reserves this many ids, because another sandbox may start while it runs.
RESERVED_IDS=100000
# Slurm's ids end at about 67 million.
LAST_FIRST_ID=60000000
NEXT_ID_FILE=${XDG_STATE_HOME:-${HOME-}/.local/state}/cuda-kit/next-sandbox-job

# Prints the highest id that the logs of this folder show, or 0.
highest_logged_id() {
  printf '%s\n' .0.out "$log_dir"/*.out slurm-*.out |
    sed -nE 's/.*(\.|^slurm-)([1-9][0-9]{0,6}|0)(_[0-9]+)?\.out$/\2/p' | sort -n | tail -n 1
}

# Prints the first id for a new sandbox.
reserve_job_ids() {
  local first=$(($(highest_logged_id) + 1)) next
  if ! { mkdir -p "${NEXT_ID_FILE%/*}" && exec 9>>"$NEXT_ID_FILE"; } 2>/dev/null; then
    warn "cannot write $NEXT_ID_FILE, so a job may get the id of an earlier sandbox's job"
  else
    flock 9 2>/dev/null || true
    next=$(grep -xE '[1-9][0-9]{0,7}' "$NEXT_ID_FILE") || next=1
    if ((next > first && next < LAST_FIRST_ID)); then first=$next; fi
    echo $((first + RESERVED_IDS)) >"$NEXT_ID_FILE"
  fi
  echo "$first"
}

# release_job_ids FIRST CONTROLLER_LOG: gives back the unused ids, unless a later sandbox has
# reserved the ids after them.
release_job_ids() (
  local first=$1 log=$2 last
  last=$(grep -oE '\(?JobId=[0-9]+(_[0-9]+\([0-9]+)?' "$log" | grep -oE '[0-9]+$' | sort -n | tail -n 1)
  exec 9>>"$NEXT_ID_FILE"
  flock 9
  if [[ $(<"$NEXT_ID_FILE") == $((first + RESERVED_IDS)) ]]; then
    echo $((${last:-first - 1} + 1)) >"$NEXT_ID_FILE"
  fi
) 2>/dev/null
