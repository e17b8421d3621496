# Questions to the module system, for make site and make doctor. Each has a time limit and a shell
# of its own, so nothing stays loaded.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Module systems pass names through eval, so no other name is ever listed or loaded.
MODULE_NAME='[A-Za-z0-9_][A-Za-z0-9_./+@-]*'

# The folders that some sites sort their modules into. Any other, as in openmpi/cuda/4.1, is not CUDA.
CATEGORY='^((apps?|compilers?|dev|devel|gpu|lang|libs?|nvidia|system|toolkits?|tools)/)?'
CUDA_MODULE='(cuda|cuda-?toolkit|cudacore|cuda[0-9.]*/toolkit)'
GCC_MODULE='(gcc|gcccore|gcc-native|gcc-toolset|gnu[0-9]*)'

# versions_of PATTERN: prints  VERSION NAME  for each such module on standard input, the newest first.
versions_of() {
  awk -v start="$CATEGORY$1[/-]v?" '
    match(tolower($0), start "[0-9]") && !seen[$0]++ {
      version = substr($0, RLENGTH)
      # Cray puts the version of its SDK first: cudatoolkit/23.9_12.2.
      if (version ~ /^[0-9]+\.[0-9]+_[0-9]+\.[0-9]+$/) sub(/.*_/, "", version)
      sub(/[^0-9.].*/, "", version)
      print version, $0
    }' | sort -s -k 1,1Vr
}

# in_module_shell CODE ARGUMENT...: prints what the code prints, on either stream.
in_module_shell() {
  LMOD_PAGER=none MODULES_PAGER=cat LMOD_COLORIZE=no MODULES_COLOR=never run_with_timeout bash -c "{
    ${setting[MODULE_INIT]}
    $FIND_MODULE_COMMAND
    } >/dev/null 2>&1
    $1" bash "${@:2}" 2>&1
}

# modulefile_text SITE MODULE...: prints a modulefile that pins these.
modulefile_text() {
  # shellcheck disable=SC2016
  printf '%s\n' '#%Module' "module-whatis \"The compiler and CUDA for cuda-kit on $1\"" \
    'source [file dirname $ModulesCurrentModulefile]/../pin.tcl' '' "pin ${*:2}"
}

# with_modules CODE [MODULE...]: runs the code after pinning these, just as a site's modulefile would.
# Fails if one of them is not loaded by then.
with_modules() {
  (($# > 1)) || {
    in_module_shell "$1"
    return
  }
  mkdir -p "$scratch/modules/cuda-kit-trial"
  cp "${kit}modules/pin.tcl" "$scratch/modules"
  modulefile_text trial "${@:2}" >"$scratch/modules/cuda-kit-trial/1"
  # shellcheck disable=SC2016
  in_module_shell 'module use "$1" && module load cuda-kit-trial/1 || exit
    for name in "${@:2}"; do [[ :$LOADEDMODULES: == *:"$name"[:/]* ]] || exit; done
    '"$1" "$scratch/modules" "${@:2}"
}

# Keeps the names from a terse listing, without marks such as (default), (D) or <L>.
module_names() { sed -nE "/[/:]\$/d; s,^($MODULE_NAME)( *[(<].*)? *\$,\\1,p"; }

# available_modules [MODULE...]: prints the names that can be loaded now, or after these.
available_modules() { with_modules 'module -t avail' "$@" | module_names; }

# Prints every name, those inside a hierarchy too. Fails where there is no `module spider`.
all_modules() { in_module_shell 'module -t spider' | module_names | grep /; }

# module_routes NAME: prints each set of modules that brings NAME into reach, one set to a line.
module_routes() {
  # shellcheck disable=SC2016
  in_module_shell 'module spider "$1"' "$1" | awk -v name="^$MODULE_NAME\$" '
    /will need to load all module/ { listing = 1; next }
    listing == 2 && !NF { listing = 0 }
    listing && NF {
      for (i = 1; i <= NF; i++) if ($i !~ name) next
      if (/available to load/) next
      listing = 2; $1 = $1; print
    }'
}
