# Finds the programs: each one's name, its sources, and what it needs beyond the compiler.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

programs=()
# By a program's name: its file or folder, and the words of its `needs:` lines.
declare -A source_of=() needs_of=()

is_program() { [[ -n $1 && -n ${source_of[$1]-} ]]; }
is_c_program() { [[ ${source_of[$1]-} == *.c && -f ${source_of[$1]} ]]; }
source_path() { printf '%s\n' "${source_of[$1]}"; }
list_needs() { printf '%s\n' "${needs_of[$1]}"; }

# program_needs NAME [WORD]: with no word, true if it needs anything at all.
program_needs() {
  local needs=${needs_of[$1]-} word=${2-}
  [[ -n $needs ]] || return 1
  [[ -z $word || " $needs " == *" $word "* ]]
}

# find_programs [FOLDER]: adds each program in the folder, which is src/ by default.
find_programs() {
  local folder=${1-src} path
  for path in "$folder"/*; do
    case $path in
      */include) ;;
      *.cu | *.c | *.cuf) add_program "$path" ;;
      *.@(cpp|cc|cxx|f90|CU|cu.txt))
        warn "$path is not built: a program is src/NAME.cu, src/NAME.c or a src/NAME/ folder"
        ;;
      *) if [[ -d $path ]]; then add_program "$path"; fi ;;
    esac
  done
}

# Adds SOURCE or EXECUTABLE alone, or else the programs of src/ and whatever PROG names.
find_project_programs() {
  if [[ -n ${option[EXECUTABLE]-} ]]; then
    add_executable
    return
  fi
  if [[ -n ${option[SOURCE]-} ]]; then
    add_program "${option[SOURCE]}" "${setting[PROG]}"
    return
  fi
  find_programs
  if [[ -z $outputs ]] || is_given PROG; then add_by_name "${setting[PROG]}"; fi
}

# add_program PATH [NAME]: NAME is for a SOURCE, which use_source has already checked.
add_program() {
  local path=$1 name=${1##*/} files=("$1") file
  if [[ -d $path ]]; then
    files=("$path"/*.{cu,c,cpp,f90})
    warn_of_uncompiled_files "$path"
  else
    name=${name%.*}
  fi
  name=${2-$name}
  # A folder of headers or data is not a program.
  if ((${#files[@]} == 0)); then return; fi
  for file in "${2-$path}" "${files[@]}"; do
    if [[ ${file##*/} =~ $PLAIN_NAME ]]; then continue; fi
    warn "$path is not built: make cannot handle the name of $file." \
      'Use only letters, digits and these characters: _ . + -'
    return
  done
  if (($# == 1)) && [[ $name == @(cpu|include) ]]; then
    die "$path: a program cannot be called $name, since the kit uses that name" \
      'Rename the program.'
  fi
  if is_program "$name"; then
    die "${source_of[$name]} and $path would both be built as build/$name" \
      'Rename or remove one of them.'
  fi
  programs+=("$name")
  source_of[$name]=$path
  note_needs "$name" "${files[@]}"
}

# note_needs NAME FILE...: from the files' endings, and from their `needs:` lines.
note_needs() {
  local name=$1 files=("${@:2}") file source text='' word words
  local needs_line=$'\n[[:blank:]]*(//|/\\*|!)[[:blank:]]*needs:([^*\n]*)(.*)'
  for file in "${files[@]}"; do
    IFS= read -rd '' source 2>/dev/null <"$file" || true
    if [[ ${source-} != *needs:* ]]; then continue; fi
    source=$'\n'${source/#"$BYTE_ORDER_MARK"/}
    while [[ $source =~ $needs_line ]]; do
      text+=" ${BASH_REMATCH[2]}"
      source=${BASH_REMATCH[3]}
    done
  done
  if [[ "${files[*]} " == *'.f90 '* ]]; then text="fortran $text"; fi
  if [[ "${files[*]} " == *'.cuf '* ]]; then text="cuda-fortran $text"; fi
  read -rd '' -a words <<<"${text//[,$'\r']/ }" || true
  needs_of[$name]=''
  for word in "${words[@]}"; do
    if ! program_needs "$name" "$word"; then needs_of[$name]+=${needs_of[$name]:+ }$word; fi
  done
}

warn_of_uncompiled_files() {
  local folder=$1 file deeper=()
  local rule="the kit compiles only .cu, .cpp, .c and .f90 files that are directly in $folder/"
  # Outside src/, the folders below may hold anything, such as a whole Python environment.
  if [[ $folder == src/* ]]; then
    shopt -s globstar
    deeper=("$folder"/*/**/*.@(cu|c|cpp|f90|cc|cxx|cuf|F90|f|CU))
    shopt -u globstar
  fi
  for file in "$folder"/*.@(cc|cxx|cuf|F90|f|CU) "${deeper[@]}"; do
    warn "$file is not compiled by itself: $rule"
  done
}

# add_built_program NAME NEEDS: for a program that is not to be built.
add_built_program() {
  programs+=("$1")
  source_of[$1]=none
  needs_of[$1]=$2
}

add_benchmark() { is_program bench || add_program "${kit}tests/bench/bench.cu"; }

# make profile tries each profiler on cuda_hello.
add_hello() {
  if is_program cuda_hello || [[ ! -f ${kit}src/cuda_hello.cu ]]; then return; fi
  add_program "${kit}src/cuda_hello.cu"
}

# add_exercise NAME: an exercise with its check is a program too, for a command that names it.
add_exercise() {
  local name=$1
  if is_program "$name" || [[ ! $name =~ $PLAIN_NAME || ! -f exercises/$name/check.cu ]]; then
    return
  fi
  programs+=("$name")
  source_of[$name]=exercises/$name
  needs_of[$name]=''
}

is_exercise() { [[ ${source_of[$1]} == exercises/$1 && -f exercises/$1/check.cu ]]; }

# add_by_name NAME: for a name that src/ does not have. It may be an exercise. In a folder of the
# user's own, it may also be a source or a folder there, or one of the kit's lessons.
add_by_name() {
  local name=$1 path
  add_exercise "$name"
  if [[ -z $outputs || ! $name =~ $PLAIN_NAME ]]; then return; fi
  for path in "$name"{.cu,.c,} "${kit}src/$name"{.cu,.c,}; do
    if is_program "$name"; then return; fi
    if [[ -d $path || (-f $path && $path == *.@(cu|c)) ]]; then add_program "$path"; fi
  done
}

# Stops unless PROG names a program. If PROG is not set, the project's first program will do.
require_prog() {
  local meant
  if is_program "${setting[PROG]}"; then return; fi
  if ! is_given PROG && ((${#programs[@]} > 0)); then
    use_program "${programs[0]}"
    return
  fi
  if ! is_given PROG && [[ -n $outputs ]]; then
    die 'say what to run' "A source:      $(suggest run mine.cu)" \
      "A job script:  $(suggest run job.sh)" "A command:     $(suggest run -- python train.py)" \
      "Or build with your own Makefile:  $(suggest build -- make)"
  fi
  if ((${#programs[@]} == 0)); then find_programs "${kit}src" 2>/dev/null; fi
  meant=$(text_query closest "${setting[PROG]%.c*}" "${programs[@]}")
  setting_error PROG 'is not a program in src/' \
    "${meant:+Did you mean $meant? }The programs are: ${programs[*]}"
}

# source_files NAME: prints the program's source files on one line. Their paths have no spaces.
source_files() {
  local path=${source_of[$1]}
  if is_exercise "$1"; then
    echo "$path"/{exercise,check}.cu
  elif [[ -d $path ]]; then
    echo "$path"/*.{cu,c,cpp,f90}
  else
    echo "$path"
  fi
}

# True if one of the Makefile's pattern rules builds the program from one file.
is_single_file() { [[ ${source_of[$1]-} == *.@(cu|c|cuf) && -f ${source_of[$1]} ]]; }

# source_pattern NAME: prints the pattern that finds its source, such as ../work/%.cu.
# One pass of make takes the programs of one pattern, or those of src/.
source_pattern() {
  local path=${source_of[$1]-}
  if ! is_single_file "$1" || [[ $path == src/"$1".* && -z ${option[SOURCE]-} ]]; then
    echo src/%
  elif [[ $path == */* ]]; then
    echo "${path%/*}/%.${path##*.}"
  else
    echo "./%.${path##*.}"
  fi
}

# source_variables NAME...: prints the variables that tell rules.mk about one group of programs.
source_variables() {
  local name pattern c_programs=() linked_programs=()
  for name; do
    if is_c_program "$name"; then c_programs+=("$name"); fi
    # A name that is not a program is an exercise's check, which has a rule of its own.
    if ! is_program "$name" || is_single_file "$name" || is_exercise "$name"; then continue; fi
    linked_programs+=("$name")
    echo "SOURCES_$name=$(source_files "$name")"
  done
  pattern=$(source_pattern "$1")
  printf '%s\n' "PROGRAMS=$*" "C_PROGRAMS=${c_programs[*]}" \
    "LINKED_PROGRAMS=${linked_programs[*]}" "SOURCE_FOLDER=${pattern%/*}"
  for name in "${linked_programs[@]}"; do
    if [[ ${source_of[$name]} != src/$name && -d ${source_of[$name]}/include ]]; then
      echo "INCLUDES_$name+=-I${source_of[$name]}/include"
    fi
  done
}
