# Finds what the sandbox, the tests and the linters use, wherever it was installed.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The system's own programs come first, then whatever make deps has put in the tree.
use_installed_tools() {
  local folder
  for folder in /usr/sbin /sbin "$kit_dir"/.deps/{rootless,mpi,compilers,cuda-13.0}/bin; do
    if [[ -d $folder && :$PATH: != *:"$folder":* ]]; then PATH+=:$folder; fi
  done
}

# Prints the folder that holds Lmod's init/bash.
find_lmod() {
  local dir
  for dir in /usr/share/lmod/lmod "$kit_dir/.deps/rootless/lmod/lmod"; do
    if [[ -f $dir/init/bash ]]; then echo "$dir" && return; fi
  done
  return 1
}

# Only nvcc knows where its toolkit is: the nvcc on PATH may be a wrapper, as Debian's is.
nvcc_variable() { nvcc --dryrun -E -x cu /dev/null 2>&1 | sed -n "s/^#\$ $1=//p"; }
nvcc_finds() { nvcc -E -x cu - <<<"#include <$1>" &>/dev/null; }
