# The steps of make doctor that need the site's modules: the compilers, the architectures, the
# driver and a trial compile.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What has been found of the compilers. Only a gcc has a gcc_major.
host_path='' host_version='' gcc_major='' nvcc_path='' cuda_version=unknown

# Takes on the environment that the modules have left.
adopt_environment() {
  local name pair kept=' '
  while IFS= read -rd '' pair; do
    if [[ $pair =~ ^[A-Za-z_][A-Za-z0-9_]*= && $pair != @(SHELLOPTS|BASHOPTS)=* ]]; then
      export "${pair?}"
    fi
    kept+="${pair%%=*} "
  done <"$scratch/environment"
  for name in $(compgen -e); do
    if [[ $kept != *" $name "* ]]; then unset "$name"; fi
  done
}

# Call it in a subshell.
check_compilers() {
  local toolkits=(/usr/local/cuda*/bin/nvcc /opt/cuda*/bin/nvcc)
  adopt_environment
  toolchain[host_cxx]=${setting[HOST_CXX]:-g++}
  if [[ ${setting[DEVICE]} == gpu ]] && ! run_unless_refused inspect_nvcc; then
    with_refusal problem_with_toolkit compilers \
      "$(printf '%s\n' "${toolkits[@]}" | offer 'This machine has these CUDA compilers')"
    skip_steps 'the compilers must work first' architectures driver 'trial compile'
  elif ! run_unless_refused inspect_host_compiler; then
    with_refusal problem compilers error
    skip_steps 'the compilers must work first' architectures driver 'trial compile'
  elif [[ ${setting[DEVICE]} == cpu ]]; then
    check_for_cpu
  else
    check_for_gpu
  fi
}

# problem_with_toolkit STEP OFFER KIND TEXT ADVICE...
problem_with_toolkit() { problem "$1" error "${@:3}" "$(offer_versions cuda)" "$2"; }

# path_of_compiler CODE: where its first word is found.
path_of_compiler() { run_code "type -P -- $1" | head -n 1 || true; }

inspect_host_compiler() {
  local macros
  macros=$(host_macros) || exit
  host_path=$(path_of_compiler "${toolchain[host_cxx]}" | xargs -r -d '\n' realpath -s)
  if [[ $macros =~ __clang__|__INTEL_COMPILER|__NVCOMPILER|__PGI ]]; then
    host_version=$(sed -n 's/^#define __VERSION__ "\(.*\)"/\1/p' <<<"$macros")
  else
    gcc_major=$(awk '$2 == "__GNUC__" { print $3 }' <<<"$macros")
    host_version=$gcc_major.$(awk '$2 == "__GNUC_MINOR__" { print $3 }' <<<"$macros")
  fi
}

check_for_cpu() {
  local files
  step compilers ok "$host_path $host_version, for the CPU runtime"
  step architectures ok 'none are needed on the CPU'
  step driver ok 'none is needed on the CPU'
  cat >"$scratch/trial.cpp" <<'CODE'
#include <cmath>
#include <memory>
int main() { return *std::make_unique<int>(0); }
CODE
  files=$(quote "$scratch/trial.cpp" -o "$scratch/trial")
  try_compile 'a C++14 program builds' run_with_timeout bash -c \
    "${toolchain[host_cxx]} -std=c++14 ${setting[HOST_FLAGS]} $files ${setting[LDLIBS]}"
}

check_for_gpu() {
  local can_compile=yes
  if [[ ${toolchain[nvcc_version]} =~ release\ ([0-9]+\.[0-9]+) ]]; then
    cuda_version=${BASH_REMATCH[1]}
  fi
  nvcc_path=$(path_of_compiler "${setting[NVCC]}")
  check_conda
  check_pairing || can_compile=no
  check_architectures || can_compile=no
  check_driver
  if [[ $can_compile == yes ]]; then
    compile_cuda
  else
    skip_steps 'the errors above would make the compile fail' 'trial compile'
  fi
}

# Prints the newest gcc that the toolkit's own header lets in, if that can be found.
gcc_limit_in_header() {
  local folder
  toolkit_folders INCLUDES | while IFS= read -r folder; do
    cat "$folder"/{crt/,}host_config.h 2>/dev/null || true
  done | awk '$1 == "#if" && $2 == "__GNUC__" && $3 == ">" && !found++ { print $4 + 0 }'
}

allows_any_compiler() {
  [[ "${setting[NVCC]} ${setting[NVCCFLAGS]} ${toolchain[nvcc_version]}" == *allow-unsupported* ]]
}

# Fails if nvcc is sure to refuse the host compiler.
check_pairing() {
  local oldest newest limit level=error
  local pair="nvcc $cuda_version ($nvcc_path) with ${host_path##*/} $host_version ($host_path)"
  read -r oldest newest _ < <(cuda_limits "$cuda_version" || echo 0)
  limit=$(gcc_limit_in_header)
  # The kit's table is only a second opinion, so there the trial compile decides.
  if [[ -z $limit ]] || allows_any_compiler; then level=warning; fi
  limit=${limit:-$newest}
  if [[ -n $gcc_major && -n $limit ]] && ((gcc_major > limit)); then
    problem compilers "$level" host-compiler-too-new \
      "$pair, but this CUDA supports gcc $limit at most" "$(offer_gcc "$oldest" "$limit")"
    [[ $level != error ]]
  elif ((${gcc_major:-$oldest} < oldest)); then
    problem compilers warning host-compiler-too-old \
      "$pair, but this CUDA needs gcc $oldest at least" "$(offer_gcc "$oldest" "$limit")"
  else
    step compilers ok "$pair${limit:+; this CUDA supports gcc up to $limit}"
  fi
}

# offer_gcc OLDEST NEWEST: those among the modules and on PATH.
offer_gcc() {
  { known_modules && compgen -c g++-; } | versions_of "($GCC_MODULE|g[+][+])" |
    awk -v "oldest=$1" -v "newest=${2:-99}" 'int($1) >= oldest && int($1) <= newest { print $2 }' |
    sort -V | offer 'This CUDA supports these compilers'
}

# If conda has the only toolkit, it hides no other.
only_toolkit_is_from_conda() {
  [[ $nvcc_path == "$CONDA_PREFIX"/* && -z $(pinned_modules) ]] &&
    [[ $(type -aP nvcc | sort -u) == "$nvcc_path" ]]
}

check_conda() {
  local path taken=()
  for path in "$nvcc_path" "$host_path" "$(type -P ld)"; do
    if [[ $path == "${CONDA_PREFIX:-none}"/* ]]; then taken+=("$path"); fi
  done
  if ((${#taken[@]} == 0)) || only_toolkit_is_from_conda; then return; fi
  problem compilers warning conda-shadowing "the active conda environment supplies ${taken[*]}"
}

# Fails if the toolkit cannot build for them.
check_architectures() {
  if ! run_unless_refused choose_archs; then
    with_refusal problem_with_toolkit architectures ''
    return 1
  fi
  # The check of the GPU request, which is outside this subshell, reads them.
  echo "${toolchain[archs]}" >"$scratch/archs"
  if [[ ${setting[NVCCFLAGS]} =~ (arch|architecture)[=\ ]native && -z $(visible_gpus) ]]; then
    problem architectures warning arch-native-without-gpu \
      "NVCCFLAGS (${origin[NVCCFLAGS]}) asks to build for this machine's GPU, but none is visible"
  else
    step architectures ok "${toolchain[archs]:-NVCCFLAGS chooses the architectures}"
  fi
}

# A login node's driver says nothing about a compute node's.
jobs_use_this_driver() { [[ ${setting[SCHEDULER]} == local || ${setting[CUDA_ARCHS]} == native ]]; }

check_driver() {
  local driver=${setting[DRIVER_CUDA]} from="DRIVER_CUDA, ${origin[DRIVER_CUDA]}" supports advice
  if [[ -z $driver ]] && jobs_use_this_driver; then driver=$(driver_cuda) from='this machine'; fi
  supports="the driver supports CUDA $driver ($from)"
  if [[ -z $driver && ${setting[SCHEDULER]} == local && -z $(visible_gpus) ]]; then
    problem driver error no-driver-on-node "DEVICE is gpu (${origin[DEVICE]}), but no GPU is visible here"
  elif [[ -z $driver || $cuda_version == unknown ]]; then
    advice="Set DRIVER_CUDA to the CUDA Version that this prints:  $(suggest shell CMD=nvidia-smi)"
    step driver unchecked "only a GPU node can show the driver's version. $advice"
  elif printf '%s\n' "$cuda_version" "$driver" | sort -CV; then
    step driver ok "$supports, and the toolkit is $cuda_version"
  elif [[ ${cuda_version%%.*} == "${driver%%.*}" ]] && ((${cuda_version%%.*} >= 11)); then
    step driver ok "$supports. It can run machine code from CUDA $cuda_version, but not PTX code"
  else
    problem driver error driver-older-than-toolkit "$supports, but the toolkit is $cuda_version" \
      "$(offer_versions cuda)"
  fi
}

# With the Makefile's own flags, for one architecture.
compile_cuda() {
  inspect_toolchain
  toolchain[archs]=${toolchain[archs]%% *}
  cat >"$scratch/trial.cu" <<'CODE'
#include <cmath>
#include <cstdio>
__global__ void trial(float *x) { x[threadIdx.x] = sqrtf(2); }
int main() { trial<<<1, 1>>>(nullptr); return cudaDeviceSynchronize(); }
CODE
  TMPDIR=$scratch try_compile 'a kernel compiles and links' with_rules run_with_timeout trial
}

# try_compile GOOD_NEWS COMMAND...
try_compile() {
  local good_news=$1 said errors status=0
  said=$("${@:2}" 2>&1) || status=$?
  if ((status == 0)); then
    step 'trial compile' ok "$good_news"
  elif ((status == 124)); then
    step 'trial compile' unchecked \
      "the compile did not finish in time. To try a real build:  $(suggest_again build)"
  else
    errors=$(grep -iE 'error|fatal|cannot|undefined' <<<"$said" | grep -v '^make') || errors=$said
    problem 'trial compile' error "$(likeliest_kind "$said" compile-error)" \
      'a small program does not build' "$(quote_first_lines "$errors")"
  fi
}
