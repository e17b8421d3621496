# Writes into build/, where users keep files too. The kit replaces and removes only its own files.
#
# build/.written/ holds:
#   SUM-SIZE-PATH   an empty marker for each file that the kit has written. It is made before its
#                   file, so several builds can run at once with no lock
#   notes-PATH      what the compile step read when it made that file
#   notes-pass-N    why a whole pass of make is up to date: see up-to-date.bash
#   new.*           outputs that are being written
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

MARKERS=build/.written

# marker_for PATH [FILE]: prints the marker that PATH has with its own content, or with FILE's.
marker_for() {
  local path=$1 file=${2-$1} checksum
  checksum=$(cksum <"$file") || return
  echo "$outputs$MARKERS/${checksum// /-}-${path//\//%}"
}

# marked_checksums PATH: prints the checksums for which this path has a marker.
marked_checksums() {
  local path=$1 marker sum size
  for marker in "$outputs$MARKERS"/[0-9]*-"${path//\//%}"; do
    IFS=- read -r sum size _ <<<"${marker##*/}"
    if [[ $marker == */"$sum-$size-${path//\//%}" ]]; then echo "$sum $size"; fi
  done
}

is_own_output() { is_kit_file "$1" "$(marked_checksums "$1")"; }

require_own_or_absent() {
  local path=$1
  if [[ ! -e $path && ! -L $path ]]; then return; fi
  # Another build may replace the file in the middle of a check, so check twice.
  if is_own_output "$path" || is_own_output "$path"; then return; fi
  die_of file-in-the-way "the kit did not write this $path, and so will not replace it"
}

require_writable_outputs() { require_writable "$outputs$MARKERS"; }

# Prints a temporary name for an output that is being written.
new_output() {
  make_folder "$outputs$MARKERS" || return
  echo "$outputs$MARKERS/new.$BASHPID.$RANDOM"
}

# install_output NEW PATH: renames the file NEW to PATH.
install_output() {
  local new=$1 path=$2 marker
  marker=$(marker_for "$path" "$new")
  if [[ ! -d ${path%/*} ]]; then mkdir -p "${path%/*}"; fi
  : >>"$marker"
  mv -f "$new" "$path"
}

# write_output PATH: standard input becomes PATH.
write_output() {
  local path=$1 new
  require_own_or_absent "$path"
  new=$(new_output) || return
  cat >"$new" || die "cannot write $path" 'Is the disk full, or are you over your quota?' \
    'If make clean ran at the same time, try again.'
  install_output "$new" "$path"
}

remove_output() {
  local path=$1
  if [[ -e $path ]] && is_own_output "$path"; then rm -f "$(marker_for "$path")" "$path"; fi
}

# remove_empty_folders FOLDER: removes it and those above it, while they are empty.
remove_empty_folders() { rmdir -p "$1" 2>/dev/null || true; }

# remove_all_outputs KEPT: KEPT holds the paths to leave alone, one on each line.
remove_all_outputs() {
  local kept=$'\n'$1$'\n' marker path markers=() paths=()
  for marker in "$outputs$MARKERS"/[0-9]*-*build%*; do
    path=${marker#"$outputs$MARKERS"/*-*-}
    path=${path//%//}
    if [[ $kept == *$'\n'"$path"$'\n'* ]]; then continue; fi
    markers+=("$marker")
    paths+=("$path")
  done
  for path in "${paths[@]}"; do remove_output "$path"; done
  rm -f "${markers[@]}" "$outputs$MARKERS"/{new.[0-9],notes-}*
  for path in "${paths[@]}"; do remove_empty_folders "${path%/*}"; done
  remove_empty_folders "$outputs$MARKERS"
}
