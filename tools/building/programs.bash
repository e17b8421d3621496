# Finds the programs, and what each needs beyond the compiler.

programs=()
declare -A source_of=() needs_of=()

# find_programs [FOLDER]: fills `programs`, from src/ by default.
find_programs() {
  local path
  for path in "${1-src}"/*; do
    case $path in
      */include) ;;
      *.cu | *.c | *.cuf) add_program "$path" ;;
      *.@(cpp|cc|cxx|f90|CU|cu.txt)) warn "$path is not built: a program is src/NAME.cu, src/NAME.c or a src/NAME/ folder" ;;
      *) if [[ -d $path ]]; then add_program "$path"; fi ;;
    esac
  done
}

# SOURCE alone, or else those of src/ and whatever PROG names.
find_own_programs() {
  if [[ -n ${option[SOURCE]-} ]]; then
    add_program "${option[SOURCE]}" "${setting[PROG]}"
  else
    find_programs
    if [[ -z $outputs ]] || is_given PROG; then add_by_name "${setting[PROG]}"; fi
  fi
}

# warn_of_strays FOLDER: names the sources in it that no rule compiles.
warn_of_strays() {
  local file deeper=()
  shopt -s globstar
  # Outside src/, the folders below may hold anything, such as a whole Python environment.
  [[ $1 != src/* ]] || deeper=("$1"/*/**/*.{cu,c,cpp,f90,cc,cxx,cuf,F90,f,CU})
  for file in "$1"/*.{cc,cxx,cuf,F90,f,CU} "${deeper[@]}"; do
    warn "$file is not compiled by itself: a folder's sources end in .cu, .cpp, .c or .f90, and stand directly in $1/"
  done
  shopt -u globstar
}

# add_program PATH [NAME]
add_program() {
  local name=${1##*/} files=("$1") file needs='' word words
  if [[ -d $1 ]]; then files=("$1"/*.{cu,c,cpp,f90}) && warn_of_strays "$1"; else name=${name%.*}; fi
  name=${2-$name}
  # A folder of headers or data is no program.
  ((${#files[@]} > 0)) || return 0
  for file in "${2-$1}" "${files[@]}"; do
    [[ ${file##*/} =~ $PLAIN_NAME ]] ||
      { warn "$1 is not built: make cannot take the name of $file. Use letters, digits and _ . + - alone." && return; }
    if [[ $file == *.f90 ]]; then needs=fortran; elif [[ $file == *.cuf ]]; then needs=cuda-fortran; fi
  done
  [[ $name != @(cpu|include) ]] || die "$1: a program cannot be called $name, which the kit uses" 'Rename it.'
  ! is_program "$name" || die "${source_of[$name]} and $1 would both be built as build/$name" 'Rename or remove one of them.'
  needs+=" $(sed -nE '1s/^\xef\xbb\xbf//; s,^[[:blank:]]*(//|/\*|!)[[:blank:]]*needs:([^*]*).*,\2,p' "${files[@]}")"
  read -rd '' -a words <<<"${needs//[,$'\r']/ }" || true
  programs+=("$name")
  source_of[$name]=$1 needs_of[$name]=''
  for word in "${words[@]}"; do program_needs "$name" "$word" || needs_of[$name]+=${needs_of[$name]:+ }$word; done
}

add_benchmark() { is_program bench || add_program "${kit}tests/bench/bench.cu"; }

# make profile tries each profiler on this one.
add_hello() { is_program cuda_hello || [[ ! -f ${kit}src/cuda_hello.cu ]] || add_program "${kit}src/cuda_hello.cu"; }

# add_exercise NAME: an exercise with its check is a program too, for a command that names it.
add_exercise() {
  [[ $1 =~ $PLAIN_NAME && -f exercises/$1/check.cu ]] && ! is_program "$1" || return 0
  programs+=("$1")
  source_of[$1]=exercises/$1 needs_of[$1]=''
}

# add_by_name NAME: with none in src/, an exercise; under cuda-kit also NAME.cu or NAME/ here, or one of the kit's lessons.
add_by_name() {
  local path
  add_exercise "$1"
  [[ $1 =~ $PLAIN_NAME && -n $outputs ]] || return 0
  for path in {,"$kit"src/}"$1"{.cu,.c,}; do
    if ! is_program "$1" && [[ -d $path || -f $path && $path == *.@(cu|c) ]]; then add_program "$path"; fi
  done
}

source_path() { printf '%s\n' "${source_of[$1]}"; }
has_outside_source() { is_program "$1" && [[ ${source_of[$1]} != @(src/"$1"?(.cu|.c|.cuf)|exercises/"$1") ]]; }
is_program() { [[ -n $1 && -n ${source_of[$1]-} ]]; }
is_c_program() { [[ ${source_of[$1]} == *.c ]]; }
list_needs() { printf '%s\n' "${needs_of[$1]}"; }

# program_needs NAME [WORD]: with no word, anything at all.
program_needs() { [[ -n ${needs_of[$1]-} && " ${needs_of[$1]} " == *"${2:+ $2 }"* ]]; }

# Stops unless PROG names a program. A project of one's own need not have the default.
require_prog() {
  is_program "${setting[PROG]}" || is_given PROG || use_program "${programs[0]-${setting[PROG]}}"
  ! is_program "${setting[PROG]}" || return 0
  [[ -z $outputs || ${#programs[@]} -gt 0 ]] || is_given PROG ||
    die 'say what to run' 'A source, a job script or a command:  cuda-kit run mine.cu   cuda-kit run job.sh   cuda-kit run -- python train.py'
  ((${#programs[@]} > 0)) || find_programs "${kit}src" 2>/dev/null
  local meant
  meant=$(text_query closest "${setting[PROG]%.c*}" "${programs[@]}")
  setting_error PROG 'is not a program in src/' "${meant:+Did you mean $meant? }The programs are: ${programs[*]}"
}
