# Finds the files that a compiler's command depends on.

# search_patterns WORD...: prints a pattern for each folder in which the command looks for files.
search_patterns() {
  local word
  for word; do
    # Outside the project, there may be thousands of files below a folder.
    case $word in
      -[IL]/*) printf '%s\n' "${word:2}/*" ;;
      -[IL]?*) printf '%s\n' "${word:2}/**" ;;
      src/*) printf '%s\n' "${word%/*}/**" ;;
      */*.cu | */*.c | */*.cpp) printf '%s\n' "${word%/*}/*" ;;
      *.cu | *.c | *.cpp) echo './*' ;;
    esac
  done
}

# files_matching PATTERN...: takes those patterns. Call it in a subshell.
files_matching() {
  local pattern files=()
  shopt -s globstar nullglob
  for pattern; do
    case $pattern in
      *'/**') files+=("${pattern%/*}"/**) ;;
      *) files+=("${pattern%/*}"/*) ;;
    esac
  done
  if ((${#files[@]} > 0)); then printf '%s\n' "${files[@]}"; fi
}

# checksums_of FILE...: a file that does not exist has no line.
checksums_of() { cksum -- "$@" </dev/null 2>/dev/null || true; }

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
  grep -hF __has_include /dev/null "${files[@]}" |
    sed -nE 's/.*__has_include *\( *["<]([^">]+).*/\1/p' || true
}

# libraries_in_trace FILE: prints the static libraries in the output of the linker's --trace.
libraries_in_trace() { grep -soE '[^()]+\.a\b' "$1" | sort -u; }
