# SOURCE: one file or one folder, anywhere, as the program.

# name_from TEXT: a name that make, a scheduler and a log's path can all take.
name_from() {
  local name=${1//[^A-Za-z0-9_.+-]/_}
  name=${name##+([.+-])}
  name=${name:0:64}
  echo "${name:-job}"
}

# use_source: checks SOURCE, and names PROG after it. Call it before the settings are loaded.
use_source() {
  local path=${option[SOURCE]} name file files
  [[ -e $path && -r $path ]] || die "$path: there is no such file or folder, or you may not read it"
  name=$(realpath -s -- "$path") path=$(realpath -s --relative-base="$project_dir" -- "$name")
  # The folders that the two paths share may have any name.
  [[ $path =~ ^[A-Za-z0-9_./+@-]+$ ]] || path=$(realpath --relative-to="$project_dir" -- "$name")
  name=${name##*/} files=("$path")
  if [[ -d $path ]]; then files=("$path"/*.{cu,c,cpp,f90}); else name=${name%.*}; fi
  ((${#files[@]} > 0)) || die "${option[SOURCE]} has no .cu, .cpp, .c or .f90 file directly in it" 'Name the folder that has them.'
  for file in "${files[@]}"; do
    [[ $file == *.@(cu|c|cpp|f90) ]] || die "$file is not a source that the kit builds: those end in .cu, .cpp, .c or .f90"
    [[ ${file##*/} =~ $PLAIN_NAME ]] || die "make cannot take the name of $file" 'Rename it, with letters, digits and _ . + - alone: no spaces.'
    [[ $file =~ ^[A-Za-z0-9_./+@][A-Za-z0-9_./+@-]*$ ]] ||
      die "make cannot take the spaces or signs in the path $file" "Work in that folder, whose own path may have them:  cd $(quote "${file%/*}")"
  done
  name=$(name_from "$name")
  [[ $name != @(cpu|include) ]] || name+=_
  read_typed_settings "SOURCE=$path" "PROG=$name"
  advise_on "SOURCE=$path"
}

# program_words [NAME]: how to name this program again, for advice.
program_words() { if [[ -n ${option[SOURCE]-} ]]; then echo "SOURCE=${option[SOURCE]}"; else echo "PROG=${1-${setting[PROG]}}"; fi; }
