# Samples what a job uses on this node, in the background. Nothing here may fail or delay the job.
# The samples go into a temporary file, which usage.awk sums up.

samples='' samples_gpus='' start_ticks=0
# What sum_up_samples has found, as lines for the record.
usage=()

# The kernel counts time in hundredths of a second, which it calls ticks.
read_uptime() {
  read -r ticks _ </proc/uptime
  ticks=$((10#${ticks/./}))
}

# repeat FIRST_PAUSE COMMAND...: runs the command after each pause, until SIGTERM.
# The pauses grow, since a long job needs fewer samples.
repeat() {
  local pause=$1 count
  trap 'kill $! 2>/dev/null; exit' TERM
  trap '' USR1 USR2
  for ((count = 1; ; count++)); do
    sleep "$pause" &
    wait $!
    "${@:2}" "$pause"
    if ((count == 8)); then pause=1; elif ((count == 60)); then pause=5; fi
  done
}

# sample_processes MARK: the job's processes have MARK in their environment. That also finds those
# which a launcher has started through the scheduler.
sample_processes() {
  local processes
  mapfile -t processes < <(grep -lsazx "$1" /proc/[0-9]*/environ)
  if ((${#processes[@]} == 0)); then return; fi
  processes=("${processes[@]%/environ}")
  cat "${processes[@]/%//stat}" "${processes[@]/%//status}" |
    awk -f "${BASH_SOURCE[0]%/*}/processes.awk"
}

# query_gpus FIELDS: it waits in the background, so that a SIGTERM can end a query that hangs.
query_gpus() {
  timeout -k 1 10 nvidia-smi ${own_gpus[@]+"${own_gpus[@]}"} "--query-gpu=$1" \
    --format=csv,noheader,nounits >"$samples.gpus" &
  wait $!
}

# sample_gpus PAUSE: a sample counts for the pause before it.
sample_gpus() {
  if query_gpus index,utilization.gpu,memory.used,memory.total; then
    sed "s/^/gpu,$1,/" "$samples.gpus"
  fi
}

# watch_gpus COUNT: COUNT is how many the job has asked for.
watch_gpus() {
  local asked=$1 visible=${CUDA_VISIBLE_DEVICES-all} own_gpus=() are_own=''
  trap 'kill $! 2>/dev/null; exit' TERM
  if [[ $visible != all ]]; then own_gpus=(-i "$visible"); fi
  if query_gpus name; then
    sed 's/^/name,/' "$samples.gpus"
    # With no list of them, the GPUs here are the job's only if it has asked for them all.
    if [[ $visible != all ]] || (($(wc -l <"$samples.gpus") <= asked)); then
      are_own=yes
    fi
  fi
  # wait_for_gpu_name looks for this line.
  echo named
  if [[ -n $are_own ]]; then repeat 1 sample_gpus; fi
}

has_gpus() {
  local asked=$1
  ((asked > 0)) && command -v nvidia-smi >/dev/null &&
    [[ ! ${CUDA_VISIBLE_DEVICES-all} =~ ^(-1|NoDevFiles)?$ ]]
}

# start_sampling MARK GPUS_ASKED
start_sampling() {
  local mark=$1 gpus=$2 ticks
  samples=$(mktemp 2>/dev/null) || return
  read_uptime
  start_ticks=$ticks
  repeat 0.25 sample_processes "$mark" </dev/null >>"$samples" 2>/dev/null &
  if has_gpus "$gpus"; then
    watch_gpus "$gpus" </dev/null >>"$samples" 2>/dev/null &
    samples_gpus=yes
  fi
}

# A very short job may end before nvidia-smi has named its GPU. That gets up to half a second.
wait_for_gpu_name() {
  local tries
  if [[ -z $samples_gpus ]]; then return; fi
  for ((tries = 0; tries < 10; tries++)); do
    if grep -qx named "$samples"; then return; fi
    sleep 0.05
  done
}

# Sets `usage`. Call it in the supervisor's own process, which has the job's CPU time.
sum_up_samples() {
  local ticks fields
  if [[ -z $samples ]]; then return; fi
  read_uptime
  # Fields 16 and 17 are the ticks of the children that have ended. The name has no space in it.
  read -ra fields <"/proc/$$/stat"
  wait_for_gpu_name
  mapfile -t usage < <(LC_ALL=C awk -v "elapsed=$((ticks - start_ticks))" \
    -v "cpu=$((fields[15] + fields[16]))" -f "${BASH_SOURCE[0]%/*}/usage.awk" "$samples")
} 2>/dev/null

remove_samples() { if [[ -n $samples ]]; then rm -f "$samples" "$samples.gpus"; fi; }
