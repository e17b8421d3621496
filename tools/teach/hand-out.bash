# Keeps each exercise as it was handed out, and tells such a file from one that holds an answer.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The checksums that each handed-out file has had in any release.
HANDED_OUT_LIST=tools/teach/handed-out.txt
# A copy of each one as it is handed out now, for make reset.
HANDED_OUT_FOLDER=tools/teach/handed-out

# is_as_handed_out PATH [FILE]: PATH is as exercises/NAME/exercise.cu, and FILE is a copy of it.
is_as_handed_out() {
  local path=$1 file=${2-$1}
  is_kit_file "$file" "$(listed_checksums "$kit_dir/$HANDED_OUT_LIST" "$path")"
}

# handed_out_copy PATH: prints where the copy of that file is, inside a kit.
handed_out_copy() {
  local path=$1 folder=${1%/*}
  echo "$HANDED_OUT_FOLDER/${folder##*/}.${path##*.}"
}

# answer_files_in TREE: prints the path of each file that learners edit, from that folder.
answer_files_in() {
  local tree=$1 file
  for file in "$tree"/exercises/[0-9][0-9]-*/exercise.@(cu|sh); do
    printf '%s\n' "${file#"$tree"/}"
  done
}

# keep_handed_out_copies TREE: so that make reset works in a release for an instructor's own files.
keep_handed_out_copies() {
  local tree=$1 path copy
  for path in $(answer_files_in "$tree"); do
    copy=$tree/$(handed_out_copy "$path")
    if [[ ! -e $copy ]] || is_as_handed_out "$path" "$tree/$path"; then
      replace_file "$copy" <"$tree/$path"
    fi
  done
}

# checksums_command PATH: prints the command that notes that file as the one to hand out.
checksums_command() {
  local folder=${1%/*}
  echo "make checksums EXERCISE=${folder##*/}"
}

# warn_of_answers TREE
warn_of_answers() {
  local tree=$1 path
  for path in $(answer_files_in "$tree"); do
    if is_as_handed_out "$path" "$tree/$path"; then continue; fi
    warn "$path has changed since it was handed out, and the copy gets the changed file" \
      'Check that the file does not hold your answer.' \
      "If you mean to hand out this version, type:  $(checksums_command "$path")"
  done
}
