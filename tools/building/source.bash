# SOURCE: one file or one folder, anywhere, as the program.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# name_from TEXT: prints a name that make, a scheduler and a log's path can all take.
name_from() {
  local name=${1//[^A-Za-z0-9_.+-]/_}
  name=${name##+([.+-])}
  name=${name:0:64}
  echo "${name:-job}"
}

# Checks SOURCE, and names PROG after it. Call it before the settings are loaded.
use_source() {
  local typed=${option[SOURCE]} absolute path name file files
  [[ -e $typed && -r $typed ]] ||
    die "$typed: there is no such file or folder, or you may not read it"
  absolute=$(realpath -s -- "$typed")
  path=$(realpath -s --relative-base="$project_dir" -- "$absolute")
  # A relative path leaves out the folders that it shares with the project, which may have any name.
  if [[ ! $path =~ $PLAIN_PATH ]]; then
    path=$(realpath --relative-to="$project_dir" -- "$absolute")
  fi
  if [[ -d $path ]]; then
    files=("$path"/*.{cu,c,cpp,f90})
    name=$(name_from "${absolute##*/}")
  else
    files=("$path")
    name=${path##*/}
    name=${name%.*}
  fi
  if ((${#files[@]} == 0)) && [[ -f $path.cu ]]; then
    die "$typed has no .cu, .cpp, .c or .f90 file directly in it" "Did you mean $path.cu?"
  elif ((${#files[@]} == 0)); then
    die "$typed has no .cu, .cpp, .c or .f90 file directly in it" \
      'Give the folder that contains the source files.'
  fi
  for file in "${files[@]}"; do check_source_path "$file"; done
  if [[ $(typed_value PROG) != ?("$name") ]]; then
    die "$COMMAND_LINE: give a source or PROG, and not both" \
      'Leave out PROG. The program gets its name from the source file or folder.'
  fi
  read_typed_settings "SOURCE=$path" "PROG=$name"
}

check_source_path() {
  local file=$1
  if [[ $file != *.@(cu|c|cpp|f90) ]]; then
    die "$file is not a source that the kit builds: its name must end in .cu, .cpp, .c or .f90"
  elif [[ ! ${file##*/} =~ $PLAIN_NAME ]]; then
    die "make cannot handle the name of $file" \
      'Rename the file. Use no spaces, and only letters, digits and these characters: _ . + -'
  elif [[ ! $file =~ $PLAIN_PATH || $file == -* ]]; then
    die "make cannot handle the spaces or special characters in the path $file" \
      "They are allowed in the current folder's path, so work there:  cd $(quote "${file%/*}")"
  fi
}
