# A private, real Slurm in one folder, on loopback, run as whoever calls it. The tests use it too.

SLURM_PACKAGES=(slurmctld slurmd slurm-client munge)

has_slurm() { hash slurmctld slurmd sbatch munged setpriv 2>/dev/null; }

# Slurm listens on the address of the host's name, so that must be a loopback one.
host_address() { getent ahostsv4 "$(uname -n)" | awk 'NR == 1 { print $1 }'; }
network_is_safe() { [[ $(host_address) == 127.* ]]; }

# private_network COMMAND...: runs it as "localhost", with no network but a loopback of its own.
private_network() {
  local as_user=(--user --map-current-user --keep-caps)
  if ((EUID == 0)); then as_user=(); fi
  # The resolver hides IPv4 from Slurm unless there is an address besides 127.0.0.1.
  HOSTNAME=localhost unshare "${as_user[@]}" --net --uts sh -ec '
    hostname localhost; ip link set lo up; ip address add 127.0.0.2/8 dev lo
    exec setpriv --inh-caps=-all --ambient-caps=-all "$@"' sh "$@"
}

# start_cluster DIR NAME: starts it and exports SLURM_CONF. Standard input holds its nodes,
# partitions and any other slurm.conf lines. A node needs only a name and, for GPUs, Gres=.
start_cluster() {
  local dir=$1 address port line node nodes=() user
  address=$(host_address) user=$(id -un)
  port=$(free_ports "$address")
  mkdir -p "$dir/state"
  export SLURM_CONF=$dir/slurm.conf
  sed "s|@DIR@|$dir|g; s|@USER@|$user|; s|@NAME@|$2|; s|@HOST@|${HOSTNAME%%.*}($address)|; s|@PORT@|$port|" \
    "${BASH_SOURCE[0]%/*}/slurm.conf.in" >"$SLURM_CONF"
  # On a cgroup v2 host, slurmd would otherwise need systemd and root.
  echo CgroupPlugin=cgroup/v1 >"$dir/cgroup.conf"
  while IFS= read -r line; do
    if [[ $line =~ ^NodeName=([^\ ]+)(.*) ]]; then
      node=${BASH_REMATCH[1]}
      nodes+=("$node")
      mkdir -p "$dir/$node/spool"
      # No NodeHostname: a Slurm built without --enable-multiple-slurmd loses a node that repeats one.
      line+=" NodeAddr=$address Port=$((++port))"
      describe_gpus "$dir" "$node" "$line" >>"$dir/gres.conf"
    fi
    printf '%s\n' "$line" >>"$SLURM_CONF"
  done

  start_authentication "$dir" &&
    start_controller "$dir" &&
    for node in "${nodes[@]}"; do start_daemon "$dir" "$node" slurmd -D -N "$node" -f "$SLURM_CONF"; done &&
    within 30 nodes_are_up && return
  tail -n 8 "$dir"/*.log >&2
  return 1
}

start_authentication() {
  (umask 077 && head -c 128 /dev/urandom >"$1/munge.key")
  # --force accepts a folder that only this user can enter, and the odd owners of a user namespace.
  start_daemon "$1" munged munged --foreground --force --socket="$1/munge.socket" \
    --key-file="$1/munge.key" --pid-file="$1/munged.own" --seed-file="$1/munge.seed"
  within 10 test -S "$1/munge.socket"
}

start_controller() {
  start_daemon "$1" slurmctld slurmctld -D -f "$1/slurm.conf"
  within 20 grep -qs 'Running as primary' "$1/slurmctld.log"
}

# A GPU here is a numbered file. Slurm turns its number into CUDA_VISIBLE_DEVICES.
describe_gpus() {
  local gres entries first=0
  [[ $3 =~ Gres=([^\ ]+) ]] || return 0
  IFS=, read -ra entries <<<"${BASH_REMATCH[1]}"
  for gres in "${entries[@]}"; do
    [[ $gres =~ ^gpu:(([^:]+):)?([0-9]+)$ ]] || continue
    local type=${BASH_REMATCH[2]} last=$((first + BASH_REMATCH[3] - 1)) files=''
    for (( ; first <= last; first++)); do
      ln -s /dev/null "$1/$2/gpu$first"
      files+=${files:+,}$1/$2/gpu$first
    done
    echo "NodeName=$2 Name=gpu ${type:+Type=$type} File=$files"
  done
}

# Prints the first of 16 ports that nothing listens on, below those that the kernel hands out.
free_ports() {
  local first
  while :; do
    first=$((10000 + RANDOM % 1400 * 16))
    # In hexadecimal, the 16 ports differ only in their last digit.
    if ! grep -qs ":$(printf %03X $((first / 16)))[0-9A-F] " /proc/net/tcp; then break; fi
  done
  echo "$first"
}

# start_daemon DIR NAME COMMAND...: out of Ctrl-C's reach, but ended if its parent is killed.
start_daemon() {
  : >"$1/$2.log"
  # Bash starts it with these signals ignored, and a new Slurm would hand that down to every job.
  (trap - INT QUIT && exec setsid setpriv --pdeathsig TERM "${@:3}") </dev/null >"$1/$2.log" 2>&1 3>&- 4>&- &
  echo $! >"$1/$2.pid"
}

nodes_are_up() {
  local states
  states=$(timeout 3 sinfo --noheader --all --Node --format=%t 2>/dev/null) && [[ -n $states && $states != *@(unk|\*)* ]]
}

queue_is_empty() { [[ -z $(timeout 3 squeue --noheader --all 2>/dev/null) ]]; }

has_ended() { ! grep -qsa . "/proc/$1/cmdline"; }

# within SECONDS COMMAND...: waits for the command to succeed.
within() {
  local deadline=$((SECONDS + $1))
  until "${@:2}"; do
    ((SECONDS < deadline)) || return 1
    sleep 0.1
  done
}

# stop_daemons PID_FILE...
stop_daemons() {
  local file pid pids=()
  for file; do
    [[ -f $file ]] || continue
    pid=$(<"$file")
    # A stale file must never kill a stranger.
    if grep -qsaF "${file%/*}/" "/proc/$pid/cmdline"; then kill "$pid" && pids+=("$pid"); fi
    rm "$file"
  done
  for pid in "${pids[@]}"; do within 5 has_ended "$pid" || kill -KILL "$pid"; done
}

# stop_cluster DIR: ends its jobs, then its daemons.
stop_cluster() {
  if [[ -f $1/slurmctld.pid ]]; then
    SLURM_CONF=$1/slurm.conf timeout 5 scancel --user="$(id -un)" 2>/dev/null || true
    SLURM_CONF=$1/slurm.conf within 15 queue_is_empty || true
  fi
  stop_daemons "$1"/*.pid
}
