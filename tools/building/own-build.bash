# Runs the user's own build command, such as make or cmake, with the site's modules and compilers.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# compiler_path TEXT: a compiler's setting may hold options too, and then it stays as it is.
compiler_path() { type -P -- "$1" || printf '%s\n' "$1"; }

# export_compiler VARIABLE KEY PATH: a variable that a module has set stays, unless the key is set.
export_compiler() {
  local variable=$1 key=$2 path=$3
  if is_given "$key" || [[ -z ${!variable-} ]]; then export "$variable=$path"; fi
}

export_host_compilers() {
  local host=${setting[HOST_CXX]:-${toolchain[host_cxx]//\"/}}
  host=$(compiler_path "$host")
  # nvcc calls gcc, but only g++ links a C++ program.
  if [[ $host == *gcc ]] && have "${host%gcc}g++"; then host=${host%gcc}g++; fi
  export_compiler CXX HOST_CXX "$host"
  export_compiler CUDAHOSTCXX HOST_CXX "$host"
  export_compiler CC CC "$(compiler_path "${setting[CC]}")"
  if is_given FC; then export "FC=${setting[FC]}"; fi
  if is_given HOST_CXX; then export "NVCC_CCBIN=$host"; fi
}

export_cuda() {
  local nvcc home archs=${toolchain[archs]} torch_archs
  nvcc=$(compiler_path "${setting[NVCC]}")
  export "NVCC=$nvcc" "CUDACXX=$nvcc"
  home=$(sed -n 's/^#\$ _HERE_=//p' <<<"${toolchain[plan]}")
  home=${home%/bin}
  if [[ -d $home/include ]]; then
    export "CUDA_HOME=${CUDA_HOME:-$home}" "CUDA_PATH=${CUDA_PATH:-$home}"
  fi
  if [[ -z $archs ]]; then return; fi
  # PyTorch writes 90 as 9.0.
  torch_archs=$(sed -E 's/([0-9])([af]?)( |$)/.\1\2\3/g' <<<"$archs")
  export "CUDA_ARCHS=$archs" "CUDAARCHS=${archs// /;}" "TORCH_CUDA_ARCH_LIST=$torch_archs"
}

# CMake examines its CUDA compiler, and accepts only NVIDIA's.
use_nvidias_compiler_for_cmake() {
  leave_out_stand_in
  if ! have "${setting[NVCC]%% *}"; then
    die_of cmake-needs-nvcc "CMake needs NVIDIA's nvcc, which is not here" \
      'CMake cannot build for the CPU runtime. Build on a machine that has the CUDA Toolkit.'
  fi
  say "CMake cannot build for the CPU runtime, so it gets NVIDIA's nvcc. Its kernels need a GPU."
  set_setting DEVICE gpu
}

use_stand_in() {
  say "nvcc is a stand-in that builds for the CPU runtime (DEVICE = cpu: ${origin[DEVICE]})"
  if [[ -z ${CUDA_KIT_STAND_IN-} ]]; then offer_stand_in; fi
  PATH=$CUDA_KIT_STAND_IN:$PATH
  set_setting NVCC nvcc
  # Many Makefiles call $(CUDA_HOME)/bin/nvcc.
  export CUDA_HOME=$CUDA_KIT_STAND_IN CUDA_PATH=$CUDA_KIT_STAND_IN
}

# run_own_build LINE: is meant for a subshell.
run_own_build() {
  local line=$1
  load_modules
  if [[ ${setting[DEVICE]} == cpu && " $line " == *[\ /\(\;\&]cmake\ * ]]; then
    use_nvidias_compiler_for_cmake
  elif [[ ${setting[DEVICE]} == cpu ]]; then
    use_stand_in
  fi
  inspect_toolchain
  export_host_compilers
  export_cuda
  say "building with NVCC=$NVCC CXX=$CXX${CUDA_ARCHS:+ CUDA_ARCHS=\"$CUDA_ARCHS\"}"
  in_user_locale bash -o pipefail -c "$line"
}
