# What the kit writes into build/, where users keep files too. It replaces and removes only its own.
#
# The proof that a file is the kit's is a marker in $WRITTEN, named after the file's checksum and path.
# It holds the notes that were made with the file.
# A marker is there before its file is, so several builds can run at once with no lock.

WRITTEN=${outputs}build/.written

# marker_for PATH [FILE]: the marker that PATH has, with its own content or with FILE's.
marker_for() {
  local sum
  sum=$(cksum <"${2-$1}") && echo "$WRITTEN/${sum// /-}-${1//\//%}"
}

is_own() { [[ -f $1 && ! -L $1 && -e $(marker_for "$1") ]]; }

require_own_or_absent() {
  [[ ! -e $1 && ! -L $1 ]] || is_own "$1" || die_of file-in-the-way "the kit did not write this $1, and so will not replace it"
}

# Prints a name for an output that is not yet whole.
new_output() { mkdir -p "$WRITTEN" && echo "$WRITTEN/new.$BASHPID.$RANDOM"; }

# install_output NEW PATH <NOTES
install_output() {
  if is_own "$2"; then : >"$(marker_for "$2")"; fi
  mkdir -p "${2%/*}" && replace_file "$(marker_for "$2" "$1")" && mv "$1" "$2"
}

# write_output PATH: standard input becomes PATH.
write_output() {
  local new
  require_own_or_absent "$1"
  new=$(new_output) && replace_file "$new" && install_output "$new" "$1" </dev/null
}

remove_output() { if is_own "$1"; then rm -f "$(marker_for "$1")" "$1"; fi; }

# remove_empty_folders PATH: those above it, as far as build/. A link is not a folder, and stays.
remove_empty_folders() { [[ ! -d ${1%/*} ]] || rmdir -p "${1%/*}" 2>/dev/null || true; }

remove_all_outputs() {
  local marker path paths=()
  for marker in "$WRITTEN"/[0-9]*-*build%*; do
    path=${marker#"$WRITTEN"/*-*-} paths+=("${path//%//}")
  done
  for path in "${paths[@]}"; do remove_output "$path"; done
  rm -f "$WRITTEN"/[0-9]*-*build%* "$WRITTEN"/new.[0-9]*
  for path in "${paths[@]}" "$WRITTEN/"; do remove_empty_folders "$path"; done
}
