# EXECUTABLE: a program that the user has built. It runs where it is, with the site's modules.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Checks EXECUTABLE, and names PROG after it. Call it before the settings are loaded.
use_executable() {
  local path=${option[EXECUTABLE]}
  [[ -f $path && -r $path ]] || die "$path: there is no such file, or you may not read it"
  [[ -x $path ]] ||
    die "$path does not have execute permission" "To allow it to run:  chmod +x $(quote "$path")"
  # Without a slash, a shell would look for it on PATH.
  if [[ $path != */* || $path == -* ]]; then read_typed_settings "EXECUTABLE=./$path"; fi
  if [[ -z $(typed_value PROG) ]]; then read_typed_settings "PROG=$(name_from "${path##*/}")"; fi
}

# is_executable NAME: true if that program is the user's EXECUTABLE.
is_executable() { [[ -n ${option[EXECUTABLE]-} && $1 == "${setting[PROG]}" ]]; }

# executable_has PATTERN: true if it has such a symbol.
executable_has() { tr '\0' '\n' <"${option[EXECUTABLE]}" | grep -axE "$1" >/dev/null; }

add_executable() {
  local needs=''
  if executable_has 'MPI_Init(_thread)?|mpi_init(_thread)?(_f08)?_'; then needs=mpi; fi
  add_built_program "${setting[PROG]}" "$needs"
}
