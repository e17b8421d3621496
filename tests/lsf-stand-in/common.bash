# What the commands of the stand-in for LSF share. See README.md.

shopt -s nullglob
dir=${LSF_STAND_IN:?this is a stand-in for LSF, for the tests alone}

refuse() {
  echo "$1" >&2
  exit 255
}

# The real commands go on trying; a caller sees the same words, and no answer.
[[ ! -e $dir/away || $0 == */execute ]] || refuse 'batch system daemon not responding ... still trying'

# Ends the command with the answer that the test has prepared for these arguments, if it has.
prepared_answer() {
  local file="$dir/${0##*/} $*"
  file=${file% }
  if [[ -f $file ]]; then exec cat "$file"; fi
}

# find_job ID or ID[INDEX]: fills `elements` with its folders.
find_job() {
  [[ $1 =~ ^([0-9]+)(\[([0-9]+)\])?$ ]] || refuse "$1: Illegal job ID."
  local folder
  elements=()
  for folder in "$dir/jobs/${BASH_REMATCH[1]}".${BASH_REMATCH[3]:-*}; do
    if [[ -e $folder/state ]]; then elements+=("$folder"); fi
  done
}

# set_state FOLDER STATE: in one step, since bjobs may be reading.
set_state() { echo "$2" >"$1/next" && mv "$1/next" "$1/state"; }
