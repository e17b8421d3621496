# Tells an exercise as it was handed out from one that holds an answer.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

HANDED_OUT_LIST=tools/teach/handed-out.txt

# is_as_handed_out NAME [FILE]: by default, FILE is the project's own file of that exercise.
is_as_handed_out() {
  local path=exercises/$1/exercise.cu
  is_kit_file "${2-$path}" "$(listed_checksums "$kit$HANDED_OUT_LIST" "$path")"
}

# For make dist and make install.
warn_of_answers() {
  local file name list=$kit$HANDED_OUT_LIST
  for file in exercises/[0-9][0-9]-*/exercise.cu; do
    name=${file#exercises/}
    if [[ ! -e ${file%/*}/check.cu ]] || is_as_handed_out "${name%/*}"; then continue; fi
    warn "$file goes in as it stands, which is not as $HANDED_OUT_LIST has it." \
      "Is your answer in it? If not, note it:  cksum $file >> $list"
  done
}
