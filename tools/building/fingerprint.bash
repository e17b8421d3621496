# Finds the files that a compiler's command depends on, for the compile step.

# checksums_of_inputs COPIES WORD... -- FILE...: prints a checksum for each FILE, for each WORD
# that is a file, and for each file that the compiler might now find in place of a FILE.
# An object file that this build has made is read from the folder COPIES.
checksums_of_inputs() {
  local copies=$1 file files=() nearby=()
  local -A is_read=()
  shift
  shopt -s globstar
  while [[ $1 != -- ]]; do
    if [[ $1 == *.o && -f $copies/$1 ]]; then
      cksum <"$copies/$1"
    elif [[ -f $1 ]]; then
      files+=("$1")
    fi
    # Outside the project, a search folder may hold thousands of files below it.
    case $1 in
      -[IL]/*) nearby+=("${1:2}"/*) ;;
      -[IL]?*) nearby+=("${1:2}"/**) ;;
      src/*) nearby+=("${1%/*}"/**) ;;
      */*.cu | */*.c | */*.cpp) nearby+=("${1%/*}"/*) ;;
      *.cu | *.c | *.cpp) nearby+=(./*) ;;
    esac
    shift
  done
  for file in "${@:2}"; do
    if [[ -z $file ]]; then continue; fi
    is_read[${file##*/}]=yes
    files+=("$file")
  done
  for file in "${nearby[@]}"; do
    if [[ $file != */ && -n ${is_read[${file##*/}]-} && -f $file ]]; then files+=("$file"); fi
  done
  cksum -- "${files[@]}" </dev/null 2>/dev/null || true
}

# files_in_listing TEXT: prints the files in the make rule that a compiler's -M has printed.
files_in_listing() {
  local listing=$1 word words files=()
  # shellcheck disable=SC2162 # Without -r, read undoes make's escapes.
  read -d '' -a words <<<"${listing//\$\$/\$}" || true
  for word in "${words[@]}"; do
    if [[ -f $word ]]; then files+=("$word"); fi
  done
  printf '%s\n' "${files[@]}"
  # A header that __has_include only asks about is in no listing until it exists.
  sed -nE 's/.*__has_include *\( *["<]([^">]+).*/\1/p' /dev/null "${files[@]}"
}

# libraries_in_trace FILE: prints the static libraries in the output of the linker's --trace.
libraries_in_trace() { grep -soE '[^()]+\.a\b' "$1" | sort -u; }
