# Skips make's second pass when no input has changed, which saves a compile step for each target.
#
# Each compile step reports the facts on which its target is up to date, one on each line:
#   file PATH         it depends on this file...
#   SUM SIZE PATH     ...which has this checksum
#   pattern PATTERN   it looks for files in this folder...
#   near PATH         ...which has this file
# While all the facts of a pass of make still hold, that pass would do nothing.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# facts_file NAME...: prints where the facts of the pass for these programs are kept.
facts_file() {
  local checksum
  checksum=$(cksum <<<"$build_dir $*")
  echo "$outputs$MARKERS/notes-pass-${checksum%% *}"
}

# describe_pass VARIABLE...: prints all that decides the commands of a pass. Fails if a setting
# holds something that a shell expands, since the commands may then differ each time.
describe_pass() {
  local text="${toolchain[id]} $*" key
  for key in "${BUILD_SETTINGS[@]}"; do text+=" $key=${setting[$key]}"; done
  if [[ $text == *[\$\`*?~]* ]]; then return 1; fi
  echo "$text ${toolchain[archs]} $kit"
  cksum "${kit}Makefile" "${kit}tools"/{building/rules.mk,cpu/runtime.mk}
}

# observe_facts FILE: prints the facts about the same files and folders as they are now.
observe_facts() {
  local facts=$1 patterns
  mapfile -t patterns < <(sed -n 's/^pattern //p' "$facts")
  grep -E '^(file|pattern) ' "$facts" || true
  sed -n 's/^file //p' "$facts" | print_checksums
  files_matching "${patterns[@]}" | sed 's/^/near /'
}

# pass_is_up_to_date FILE DESCRIPTION
pass_is_up_to_date() {
  local facts=$1 description=$2 saved current
  [[ -f $facts ]] || return 1
  saved=$(<"$facts")
  current=$(observe_facts "$facts" | sort_facts "$description")
  [[ $current == "$saved" ]]
}

# sort_facts DESCRIPTION: adds it to the facts on standard input, and sorts them all.
sort_facts() { sed '/^$/d' - <(printf '%s\n' "$1") | sort -u; }

# save_facts FILE DESCRIPTION: those that the compile steps have just reported.
save_facts() {
  local facts=$1 description=$2
  cat "$BUILD_RESULTS"/facts.* | sort_facts "$description" | replace_file "$facts"
  rm "$BUILD_RESULTS"/facts.*
}
