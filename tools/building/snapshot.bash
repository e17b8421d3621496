# Copies a program's sources for a job that compiles them later, under BUILD_IN_JOB.
# There may be no compiler here to list the headers, so this follows the #include lines itself.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

HEADER_ENDINGS='@(h|hh|hpp|hxx|cuh|inc|inl|cu|c|cpp)'

# take_snapshot FOLDER NAME...: copies what the programs are built from, with the present settings.
# Each file goes to its own absolute path below FOLDER, so relative paths lead to the copies.
# An absolute path still leads to the original. The checksums of such files go to FOLDER/originals.
take_snapshot() {
  local folder=$1 name file files=() search_folders
  mkdir -p "$folder$project_dir"
  for name in "${@:2}"; do
    mapfile -t search_folders < <(include_folders "$name")
    # shellcheck disable=SC2046 # The sources' paths have no spaces.
    mapfile -t -O "${#files[@]}" files < <(follow_includes "${search_folders[@]}" -- \
      $(relative_paths $(source_files "$name")))
  done
  mapfile -t -O "${#files[@]}" files < <(files_in_flags)
  for file in "${files[@]}"; do
    if [[ $file != /* ]]; then
      install -D "$file" "$folder$(realpath -s -- "$file")"
    elif [[ -w $file ]]; then
      # Only the user's own files. A system header may well be another one on the compute node.
      sha256sum -- "$file" >>"$folder/originals"
    fi
  done
}

# relative_paths PATH...: prints each as it is written from the project folder.
relative_paths() { realpath -s --relative-to="$project_dir" -- "$@"; }

# Prints the words of the compilers' flags, one on each line.
flag_words() { text_query words "$(compiler_flags)"; }

# flag_folders -I|-L: prints the folders in which the flags say to look for headers, or libraries.
flag_folders() {
  local words
  mapfile -t words < <(flag_words)
  search_options "${words[@]}" | sed -n "s/^$1//p"
}

# include_folders NAME: prints the folders in which its headers are looked for.
include_folders() {
  local source
  source=$(source_path "$1")
  echo src/include
  if [[ -d $source/include ]]; then relative_paths "$source/include"; fi
  if [[ -n $kit ]]; then echo "${kit}src/include"; fi
  flag_folders -I
  tr : '\n' <<<"${CPATH-}:${C_INCLUDE_PATH-}:${CPLUS_INCLUDE_PATH-}" | sed '/^$/d'
}

# Prints the files that the flags name, such as a library, and the libraries in their -L folders.
files_in_flags() {
  local word folder
  while IFS= read -r word; do follow_includes -- "${word#-*=}"; done < <(flag_words)
  while IFS= read -r folder; do
    if [[ $folder != /* ]]; then follow_includes -- "$folder"/lib*.@(a|so|so.*); fi
  done < <(flag_folders -L)
}

# included_names FILE: prints the names that it includes, and a * for each #include of a macro.
included_names() {
  sed -nE -e "1s/^$BYTE_ORDER_MARK//" \
    -e 's/^[[:blank:]]*#[[:blank:]]*include[[:blank:]]+[A-Za-z_].*/*/p' \
    -e "s/^[[:blank:]]*#?[[:blank:]]*(include|INCLUDE)[[:blank:]]*[\"'<]([^\"'>]+).*/\\2/p" \
    -e 's/.*__has_include *\( *["<]([^">]+).*/\1/p' "$1"
}

# follow_includes SEARCH_FOLDER... -- FILE...: prints the files, and all that they may include.
follow_includes() {
  local folders=() queue next file real name folder candidates
  local -A is_seen=()
  while [[ $1 != -- ]]; do
    folders+=("$1")
    shift
  done
  queue=("${@:2}")
  for ((next = 0; next < ${#queue[@]}; next++)); do
    file=${queue[next]}
    if [[ ! -f $file ]]; then continue; fi
    # The same file counts once as a relative path, and once as an absolute one.
    real=${file%%[!/]*}$(realpath -s -- "$file")
    if [[ -n ${is_seen[$real]-} ]]; then continue; fi
    is_seen[$real]=yes
    printf '%s\n' "$file"
    while IFS= read -r name; do
      for folder in "$(dirname -- "$file")" "${folders[@]}"; do
        # shellcheck disable=SC2206 # The endings are a pattern.
        case $name in
          /*) candidates=("$name") ;;
          '*') candidates=("$folder"/*.$HEADER_ENDINGS) ;;
          *) candidates=("$folder/$name") ;;
        esac
        queue+=("${candidates[@]}")
      done
    done < <(included_names "$file")
  done
}
