# Installs conda-forge packages into the tree, under .deps/.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

conda=$(type -P micromamba mamba conda | head -n 1) || true

# install_into NAME PACKAGE...: makes .deps/NAME hold these packages, unless it already does.
install_into() {
  local prefix=$kit_dir/.deps/$1
  # The list is written last, so an interrupted install starts afresh.
  if [[ -f $prefix/packages && $(<"$prefix/packages") == "${*:2}" ]]; then return; fi
  [[ -n $conda ]] || die "installing ${*:2} takes micromamba, mamba or conda, and none is on PATH" \
    'micromamba is one file and needs no root: https://mamba.readthedocs.io'
  say "installing into .deps/$1: ${*:2}"
  rm -rf "$prefix"
  "$conda" create --yes --prefix "$prefix" --override-channels --channel conda-forge "${@:2}" &>"$scratch/conda" ||
    die "could not install ${*:2}" "$(tail -n 30 "$scratch/conda")"
  echo "${*:2}" >"$prefix/packages"
}

# install_cuda VERSION GCC: a toolkit, its libraries, and a g++ and gfortran that it supports.
install_cuda() {
  local packages=("cuda-version=$1" cuda-nvcc cuda-cccl "gxx=$2" "gfortran=$2")
  # The cuFFT and cuRAND of 12.0 are not on every mirror.
  [[ $1 == 12.0 ]] || packages+=(libcublas-dev libcufft-dev libcurand-dev)
  install_into "cuda-$1" "${packages[@]}"
}
