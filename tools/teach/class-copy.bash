# SOLUTIONS=no: takes the solutions, and all that gives them away, out of a copy of the kit.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The tests' right and wrong answers, which quote the solutions.
ANSWER_TABLES=tests/teach/answers

kit_has_solutions() {
  local files=("$kit_dir"/exercises/*/solution.*)
  ((${#files[@]} > 0))
}

# Prints what SOLUTIONS says: yes, no, or nothing if it is not given.
solutions_option() {
  local value=${option[SOLUTIONS]-}
  if [[ -n ${option[SOLUTIONS]+typed} && ${value,,} != @(yes|no) ]]; then
    die "$COMMAND_LINE: SOLUTIONS = $value is neither yes nor no"
  fi
  if [[ ${value,,} == yes ]] && ! kit_has_solutions; then warn "$kit_dir has no solutions to give"; fi
  echo "${value,,}"
}

# without_spoilers <HINTS: prints the hints before the first one that has "Spoiler" in its heading,
# or that names the solution's file.
without_spoilers() {
  awk '
    /^## / { printf "%s", hint; hint = "" }
    tolower($0) ~ /^## .*spoiler|solution\.(cu|sh)/ { hint = ""; exit }
    { hint = hint $0 "\n" }
    END { printf "%s", hint }'
}

# remove_answer TREE PATH: puts the handed-out file in the place of one that may hold an answer.
remove_answer() {
  local tree=$1 path=$2 copy
  if is_as_handed_out "$path" "$tree/$path"; then return; fi
  copy=$kit_dir/$(handed_out_copy "$path")
  if ! is_as_handed_out "$path" "$copy"; then
    die "$path may hold an answer, and the kit has no copy of it as it is handed out" \
      "If it is the file to hand out, type this in a clone:  $(checksums_command "$path")"
  fi
  replace_file "$tree/$path" <"$copy"
  warn "$path may hold an answer, so the copy has that file as it was handed out" \
    "To hand out your version of the file, first type:  $(checksums_command "$path")"
}

# remove_solutions TREE
remove_solutions() {
  local tree=$1 path hints text
  for path in $(answer_files_in "$tree"); do remove_answer "$tree" "$path"; done
  for hints in "$tree"/exercises/*/hints.md; do
    text=$(read_text "$hints" | without_spoilers)
    replace_file "$hints" <<<"$text"
  done
  rm -rf "$tree"/exercises/*/solution.* "${tree:?}/$ANSWER_TABLES"
}

# prepare_exercises TREE SOLUTIONS: for the release that make dist or make install has put in TREE.
prepare_exercises() {
  local tree=$1 solutions=$2
  if [[ $solutions == no ]]; then remove_solutions "$tree"; fi
  warn_of_answers "$tree"
  keep_handed_out_copies "$tree"
}

# warn_of_spoilers_in FOLDER: for an install, which keeps the files that its staff have changed.
warn_of_spoilers_in() {
  local folder=$1 file
  for file in "$folder"/exercises/*/solution.*; do
    warn "$file is your own file, so it stays, and everybody can read it." \
      'Move it out of the installed kit.'
  done
  for file in "$folder"/exercises/*/hints.md; do
    if [[ $(without_spoilers <"$file") == "$(<"$file")" ]]; then continue; fi
    warn "$file is your own file, so its spoilers stay, and everybody can read them." \
      'Remove the spoilers from that file.'
  done
}
