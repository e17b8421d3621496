# What the commands of the stand-in for PBS share. See README.md.

shopt -s nullglob extglob
dir=${PBS_STAND_IN:?this is a stand-in for PBS, for the tests alone} me=${0##*/}
declare -A field=()

# refuse STATUS LINE...
refuse() {
  printf '%s\n' "${@:2}" >&2
  exit "$1"
}

not_played() { refuse 2 "$me: the stand-in for PBS does not know $*"; }

# connect STATUS MESSAGE ARGUMENT...: ends the command if it needs no server, has none, or has an answer prepared.
connect() {
  local file="$dir/$me ${*:3}"
  [[ ! -e $dir/away || ${3-} == --version ]] || refuse "$1" 'Connection refused' "${2:-$me: cannot connect to server head (errno=15010)}"
  if [[ -f ${file% } ]]; then exec cat "${file% }"; fi
  if [[ ${3-} == --version ]]; then echo 'pbs_version = 23.06.06' && exit; fi
}

keeps_history() { [[ $(<"$dir/history") == True ]]; }

# A job is the folder jobs/12, jobs/12[] or jobs/12[3]. Its record only grows, and the last value of a name stands.
# note JOB NAME VALUE...: the state goes last, since qstat may be reading.
note() { printf '%s = %s\n' "${@:2}" >>"$dir/jobs/$1/record"; }

# read_job JOB: fills `field`. Fails if the server does not know the job, or has forgotten it.
read_job() {
  local line
  field=()
  [[ -f $dir/jobs/$1/record && ! -e $dir/jobs/${1/\[*/[]}/forgotten ]] || return
  while IFS= read -r line; do field[${line%% = *}]=${line#* = }; done <"$dir/jobs/$1/record"
}

is_id() { [[ $1 =~ ^[0-9]+(\[[0-9]*\])?(\.head)?$ ]]; }
is_subjob() { [[ $1 == *[0-9]']' ]]; }
is_over() { [[ -e $dir/jobs/${1/\[*/[]}/over ]]; }

# claim JOB: true for the first to ask, who either starts it or deletes it.
claim() { (set -C && : >"$dir/jobs/$1/claimed") 2>/dev/null; }

# wipe SUBJOB NAME VALUE...: it then shows its array's values, as one does that has not started or is forgotten.
wipe() { note "$1" wiped yes array '' array_indices_submitted '' "${@:2}"; }
forget_subjob() { wipe "$1" comment 'Subjob finished' job_state X; }

# finish JOB SUBSTATE [NAME VALUE]...: a subjob is in the state X until its array is over.
finish() {
  if is_subjob "$1"; then
    if keeps_history && [[ -e $dir/jobs/$1/nodes ]]; then note "$1" substate "${@:2}" job_state X; else forget_subjob "$1"; fi
    return
  fi
  keeps_history || : >"$dir/jobs/$1/forgotten"
  note "$1" substate "${@:2}" job_state F
  : >"$dir/jobs/$1/over"
}

clock() { printf -v "$1" '%02d:%02d:%02d' $(($2 / 3600)) $(($2 / 60 % 60)) $(($2 % 60)); }

# amount TEXT: sets `amount` to a count, a time in seconds, or a size in kb.
amount() {
  local units=kmgt
  if [[ $1 =~ ^((([0-9]+):)?([0-9]+):)?([0-9]+)$ ]]; then
    amount=$((10#0${BASH_REMATCH[3]} * 3600 + 10#0${BASH_REMATCH[4]} * 60 + 10#${BASH_REMATCH[5]}))
  else
    [[ ${1,,} =~ ^([0-9]+)([kmgt]?)b?$ ]] || return
    units=${units%"${BASH_REMATCH[2]:-kmgt}"*}${BASH_REMATCH[2]}
    amount=$((10#${BASH_REMATCH[1]} * 1024 ** ${#units} / 1024))
  fi
}

# Not read -t: on a busy machine, an old Bash can miss its alarm and wait for ever.
nap() {
  sleep 0.05
  [[ -d $dir/jobs ]] || exit
}
