# Finds the files that a compiler's command depends on.

# search_options WORD...: prints -IFOLDER or -LFOLDER for each folder in which these words make a
# compiler look for headers or libraries, however they are spelt.
search_options() {
  local word waiting_option='' option values
  local form='^(-I|-isystem|-iquote|-idirafter|--include-path|--system-include|-L|--library-path'
  form+='|-Xcompiler|--compiler-options)=?(.*)$'
  for word; do
    word=$waiting_option$word
    waiting_option=''
    if [[ $word != -* || ! $word =~ $form ]]; then continue; fi
    option=${BASH_REMATCH[1]}
    # nvcc takes lists with commas.
    IFS=, read -ra values <<<"${BASH_REMATCH[2]}"
    if ((${#values[@]} == 0)); then
      waiting_option=$option=
    elif [[ $option == @(-Xcompiler|--compiler-options) ]]; then
      read -ra values <<<"${values[*]}"
      search_options "${values[@]}"
    elif [[ $option == @(-L|--library-path) ]]; then
      printf -- '-L%s\n' "${values[@]}"
    else
      printf -- '-I%s\n' "${values[@]}"
    fi
  done
}

# search_patterns WORD...: prints a pattern for each folder in which the command looks for files.
search_patterns() {
  local word
  while IFS= read -r word; do
    # Outside the project, there may be thousands of files below a folder.
    if [[ $word == -?/* ]]; then printf '%s\n' "${word:2}/*"; else printf '%s\n' "${word:2}/**"; fi
  done < <(search_options "$@")
  for word; do
    case $word in
      -*) ;;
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

# files_with_same_names FILES <PATHS: prints each path that is not one of the files, but has the
# same base name as one of them. Both lists have one path on each line.
files_with_same_names() {
  awk -F / '
    NR == FNR { files[$0]; base_names[$NF]; next }
    $NF in base_names && !($0 in files)
  ' <(printf '%s\n' "$1") -
}

# print_checksums <PATHS: a file that does not exist has no line. xargs then has status 123.
print_checksums() { xargs -r -d '\n' cksum -- 2>/dev/null || (($? == 123)); }

# files_in_listing TEXT: prints the files in the make rule that a compiler's -M has printed.
files_in_listing() {
  local listing word words files=()
  # Compilers do not escape a backslash that is part of a name.
  listing=$(sed -E 's/\\[^[:blank:]#]/\\&/g' <<<"$1")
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

# paths_that_would_hide FILES WORD...: takes the files that this command reads, one on each line.
# An #include looks beside its own file before it looks in the search folders. So for each header
# that came from a search folder, this prints the same path from each folder of the user's files.
paths_that_would_hide() {
  local read_files=$1
  awk '
    /^-I/ { searched[substr($0, 3) "/"]; next }
    /^-L/ { next }
    {
      for (folder in searched) {
        if (index($0, folder) == 1) included[substr($0, length(folder) + 1)]
      }
      sub(/[^\/]*$/, "")
      if ($0 !~ /^\//) own[$0]
    }
    END { for (folder in own) for (path in included) print folder path }
  ' <(search_options "${@:2}") - <<<"$read_files" | sort -u
}

# libraries_in_trace FILE: prints the static libraries in the output of the linker's --trace.
libraries_in_trace() { grep -soE '[^()]+\.a\b' "$1" | sort -u; }
