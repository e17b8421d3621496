# Start an exercise again
#
# It puts back the file as it was handed out, and keeps your answer under
# another name.
#
# Example: make reset EXERCISE=7
# Example: cuda-kit reset 7
# Manual: docs/exercises.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools/teach"/{exercises,hand-out}.bash; do source "$part"; done

exists() { [[ -e $1 || -L $1 ]]; }

# unused_name FILE: prints the first of answer-1.cu, answer-2.cu and so on that is not beside it.
unused_name() {
  local folder=${1%/*} ending=${1##*.} number=1
  while exists "$folder/answer-$number.$ending"; do number=$((number + 1)); done
  echo "$folder/answer-$number.$ending"
}

# move FROM TO: it never replaces a file. Some versions of mv -n succeed when they move nothing.
move() {
  local from=$1 to=$2
  if ! mv -nT -- "$from" "$to" || exists "$from"; then die "cannot rename $from to $to"; fi
}

read_command_line "$@"
list=$(list_exercises)
mapfile -t exercises <<<"$list"
name=$(named_exercise "${exercises[@]}")
if [[ -z $name ]]; then die 'say which exercise to reset' "As in:  $(suggest reset EXERCISE=7)"; fi
file=$(answer_file "$name")
original=$kit$(handed_out_copy "$file")
if [[ ! -f $original ]]; then
  die "the kit has no copy of $file as it was handed out, so nothing was changed" \
    'Ask the author of this exercise for the file.'
fi
if is_kit_file "$file" "$(cksum <"$original")"; then
  say "$file is already as it was handed out"
  exit
fi

# The fresh file is written first, so that a full disk changes nothing.
require_writable "${file%/*}" 'Nothing was changed.'
fresh=$file.fresh$$
on_exit rm -f "$fresh"
replace_file "$fresh" <"$original"
if exists "$file"; then
  kept=$(unused_name "$file")
  move "$file" "$kept"
  say "your answer is now in $kept"
fi
move "$fresh" "$file"
say "$file is as it was handed out. If your editor has it open, load it again."
