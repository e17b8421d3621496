# Finds, for make site, the CUDA toolkits and the compilers among a cluster's modules.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What a build would find: prints the versions of nvcc and g++, and the oldest GPU that nvcc builds for.
# shellcheck disable=SC2016
TOOLCHAIN_REPORT='echo "found $(eval "$nvcc --version" | sed -n "s/.*release \([0-9.]*[0-9]\).*/\1/p" | grep . || echo none)" \
  "$(g++ -dumpversion || echo none)" "$(eval "$nvcc --list-gpu-code" | sed -n "s/^sm_//p" | sort -n | head -n 1)"'

# probe [MODULE...]: loads them, and prints that report. Fails if they do not load.
probe() {
  local shell=(with_modules "$TOOLCHAIN_REPORT" "$@")
  # With no modulefile a build does not look for the module command, which may change PATH.
  (($# > 0)) || shell=(run_with_timeout bash -c "${setting[MODULE_INIT]}"$'\n'"$TOOLCHAIN_REPORT")
  nvcc=${setting[NVCC]} "${shell[@]}" 2>&1 | sed -n 's/^found //p' | grep .
}

# probed_toolkit [MODULE]: prints its row, if it gives an nvcc.
probed_toolkit() { { probe "$@" || true; } | awk -v module="${1-}" '$1 != "none" { print $1, module }'; }

loadable_modules() { cached available_modules || true; }

# Prints  VERSION MODULE  rows, the newest first; MODULE is empty for one that needs none. Call find_toolkits first.
list_toolkits() { cat "$scratch/toolkits"; }

find_toolkits() {
  local status=0 rows='' module usual=${CUDA_HOME:-/usr/local/cuda}/bin/nvcc
  cached available_modules >/dev/null || status=$?
  if ((status == 124)); then
    remark "module avail gave no answer in time, so this draft may lack modules."
  elif ! is_given NVCC; then
    rows=$({ loadable_modules && { cached all_modules || cached routes_behind_compilers | cut -d ' ' -f 1; }; } | versions_of "$CUDA_MODULE")
    # A name such as cuda or nvhpc/24.5 does not tell CUDA's version, so nvcc must.
    [[ -n $rows ]] || rows=$(loadable_modules | grep -iE "$CATEGORY($CUDA_MODULE|nvhpc)(/[^/]*)?\$" | sort -Vr | sed -n 1,4p |
      while read -r module; do probed_toolkit "$module"; done | sort -s -k 1,1Vr) || true
  fi
  if [[ -z $rows && -x $usual ]] && ! is_given NVCC && ! have nvcc; then set_setting NVCC "$(quote "$usual")"; fi
  printf '%s\n' "${rows:-$(probed_toolkit)}" | sed '/^$/d' >"$scratch/toolkits"
}

# Prints the oldest GPU that any of them builds for.
oldest_buildable() {
  local version
  list_toolkits | while read -r version _; do cuda_limits "$version" || true; done | cut -d ' ' -f 5 | sort -n | sed -n 1p
}

# With no module spider, a hierarchy shows itself only when a compiler is loaded. Prints  CUDA_MODULE GCC_MODULE  rows.
routes_behind_compilers() {
  local gcc
  for gcc in $(loadable_modules | versions_of "$GCC_MODULE" | awk 'NR <= 8 { print $2 }'); do
    available_modules "$gcc" | grep -vxFf <(loadable_modules) | versions_of "$CUDA_MODULE" | awk -v gcc="$gcc" '{ print $2, gcc }' || true
  done
}

# routes_to MODULE: prints each set of modules to load before it; an empty line where it needs none.
routes_to() {
  if [[ -z $1 ]]; then
    echo
  elif cached all_modules >/dev/null; then
    module_routes "$1" | grep . || echo
  else
    cached routes_behind_compilers | awk -v module="$1" '$1 == module { print $2 }' | grep . || echo
  fi
}
