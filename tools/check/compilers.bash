# The steps of make doctor that need the site's modules: compilers, GPUs, driver and a trial compile.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Takes on the environment that the modules left.
adopt_environment() {
  local name pair kept=' '
  while IFS= read -rd '' pair; do
    if [[ $pair =~ ^[A-Za-z_][A-Za-z0-9_]*= && $pair != @(SHELLOPTS|BASHOPTS)=* ]]; then export "${pair?}"; fi
    kept+="${pair%%=*} "
  done <"$scratch/environment"
  for name in $(compgen -e); do [[ $kept == *" $name "* ]] || unset "$name"; done
}

# What describe_host has found of the host compiler. Only a gcc has a gcc_major.
host_path='' host_version='' gcc_major=''

# Call it in a subshell.
check_compilers() {
  local nvcc_path='' cuda=unknown can_compile=yes
  adopt_environment
  toolchain[host_cxx]=${setting[HOST_CXX]:-g++}
  if [[ ${setting[DEVICE]} == gpu ]] && ! survives inspect_nvcc; then
    with_refusal problem_with_toolkit compilers "$(printf '%s\n' /usr/local/cuda*/bin/nvcc /opt/cuda*/bin/nvcc | offer 'This machine has')"
    skip_steps 'needs the compilers' architectures driver 'trial compile'
  elif ! survives describe_host; then
    with_refusal problem compilers error
    skip_steps 'needs the compilers' architectures driver 'trial compile'
  elif [[ ${setting[DEVICE]} == cpu ]]; then
    step compilers ok "$host_path $host_version, for the CPU runtime"
    step architectures ok 'none are needed on the CPU'
    step driver ok 'none is needed on the CPU'
    printf '%s\n' '#include <cmath>' '#include <memory>' 'int main() { return *std::make_unique<int>(0); }' >"$scratch/trial.cpp"
    try_compile 'a C++14 program builds' run_with_timeout bash -c \
      "${toolchain[host_cxx]} -std=c++14 ${setting[HOST_FLAGS]} $(quote "$scratch/trial.cpp" -o "$scratch/trial") ${setting[LDLIBS]}"
  else
    if [[ ${toolchain[nvcc_version]} =~ release\ ([0-9]+\.[0-9]+) ]]; then cuda=${BASH_REMATCH[1]}; fi
    nvcc_path=$(run_code "type -P -- ${setting[NVCC]}" | head -n 1) || true
    check_conda
    check_pairing || can_compile=no
    check_architectures || can_compile=no
    check_driver
    if [[ $can_compile == yes ]]; then compile_cuda; else skip_steps 'it would fail as above' 'trial compile'; fi
  fi
}

# problem_with_toolkit STEP OFFER KIND TEXT ADVICE...
problem_with_toolkit() { problem "$1" error "${@:3}" "$(offer_versions cuda)" "$2"; }

describe_host() {
  local macros
  macros=$(host_macros) || exit
  host_path=$(run_code "type -P -- ${toolchain[host_cxx]}" | head -n 1 | xargs -r -d '\n' realpath -s) || true
  host_version=$(awk '{ macro[$2] = $3 } END { print macro["__GNUC__"] "." macro["__GNUC_MINOR__"] }' <<<"$macros")
  gcc_major=${host_version%%.*}
  if [[ $macros =~ __clang__|__INTEL_COMPILER|__NVCOMPILER|__PGI ]]; then
    gcc_major='' host_version=$(sed -n 's/^#define __VERSION__ "\(.*\)"/\1/p' <<<"$macros")
  fi
}

check_pairing() {
  local limit oldest=0 newest='' level=error folder pair="nvcc $cuda ($nvcc_path) with ${host_path##*/} $host_version ($host_path)"
  read -r oldest newest _ < <(cuda_limits "$cuda" || echo 0)
  # The newest gcc that the toolkit's own header lets in. The table is only a second opinion, so there the trial compile decides.
  limit=$(toolkit_folders INCLUDES | while IFS= read -r folder; do cat "$folder"/{crt/,}host_config.h 2>/dev/null || true; done |
    awk '$1 == "#if" && $2 == "__GNUC__" && $3 == ">" && !found++ { print $4 + 0 }')
  [[ -n $limit && "${setting[NVCC]} ${setting[NVCCFLAGS]} ${toolchain[nvcc_version]}" != *allow-unsupported-compiler* ]] || level=warning
  limit=${limit:-$newest}
  if [[ -n $gcc_major && -n $limit ]] && ((gcc_major > limit)); then
    problem compilers "$level" host-compiler-too-new "$pair, but this CUDA takes gcc $limit at most" "$(offer_gcc "$oldest" "$limit")"
    [[ $level != error ]]
  elif ((${gcc_major:-$oldest} < oldest)); then
    problem compilers warning host-compiler-too-old "$pair, but this CUDA wants gcc $oldest at least" "$(offer_gcc "$oldest" "$limit")"
  else
    step compilers ok "$pair${limit:+; this CUDA takes gcc up to $limit}"
  fi
}

# offer_gcc OLDEST NEWEST: those among the modules and on PATH.
offer_gcc() {
  { known_modules && compgen -c g++-; } | versions_of "($GCC_MODULE|g[+][+])" |
    awk -v oldest="$1" -v newest="${2:-99}" 'int($1) >= oldest && int($1) <= newest { print $2 }' | sort -V | offer 'These would suit'
}

# A toolchain that is wholly conda's, on a machine with no other, shadows nothing.
check_conda() {
  local path taken=()
  for path in "$nvcc_path" "$host_path" "$(type -P ld)"; do [[ $path != "${CONDA_PREFIX:-none}"/* ]] || taken+=("$path"); done
  ((${#taken[@]} > 0)) || return 0
  [[ $nvcc_path == "$CONDA_PREFIX"/* && -z $(pinned_modules) && $(type -aP nvcc | sort -u) == "$nvcc_path" ]] ||
    problem compilers warning conda-shadowing "the active conda environment supplies ${taken[*]}"
}

check_architectures() {
  survives choose_archs || { with_refusal problem_with_toolkit architectures '' && return 1; }
  echo "${toolchain[archs]}" >"$scratch/archs"
  if [[ ${setting[NVCCFLAGS]} =~ (arch|architecture)[=\ ]native && -z $(visible_gpus) ]]; then
    problem architectures warning arch-native-without-gpu "NVCCFLAGS (${origin[NVCCFLAGS]}) asks for this machine's GPU, and it has none"
  else
    step architectures ok "${toolchain[archs]:-those in NVCCFLAGS}"
  fi
}

check_driver() {
  local driver=${setting[DRIVER_CUDA]} from="DRIVER_CUDA, ${origin[DRIVER_CUDA]}"
  # A login node's driver says nothing about a compute node's.
  if [[ -z $driver && (${setting[SCHEDULER]} == local || ${setting[CUDA_ARCHS]} == native) ]]; then
    driver=$(driver_cuda) from='this machine'
  fi
  if [[ -z $driver && ${setting[SCHEDULER]} == local && -z $(visible_gpus) ]]; then
    problem driver error no-driver-on-node "DEVICE is gpu (${origin[DEVICE]}), but no GPU is visible here"
  elif [[ -z $driver || $cuda == unknown ]]; then
    step driver unchecked "only a GPU node knows. Set DRIVER_CUDA to the CUDA Version in:  $(suggest shell CMD=nvidia-smi)"
  elif printf '%s\n' "$cuda" "$driver" | sort -CV; then
    step driver ok "it supports CUDA $driver ($from), and the toolkit is $cuda"
  elif [[ ${cuda%%.*} == "${driver%%.*}" ]] && ((${cuda%%.*} >= 11)); then
    step driver ok "it supports CUDA $driver ($from), and runs $cuda's machine code but not its PTX"
  else
    problem driver error driver-older-than-toolkit "it supports CUDA $driver ($from), but the toolkit is $cuda" "$(offer_versions cuda)"
  fi
}

# With the Makefile's own flags, for one architecture.
compile_cuda() {
  inspect_toolchain
  toolchain[archs]=${toolchain[archs]%% *}
  printf '%s\n' '#include <cmath>' '#include <cstdio>' '__global__ void trial(float *x) { x[threadIdx.x] = sqrtf(2); }' \
    'int main() { trial<<<1, 1>>>(nullptr); return cudaDeviceSynchronize(); }' >"$scratch/trial.cu"
  TMPDIR=$scratch try_compile 'a kernel compiles and links' with_rules run_with_timeout trial
}

# try_compile GOOD_NEWS COMMAND...
try_compile() {
  local said status=0
  said=$("${@:2}" 2>&1) || status=$?
  case $status in
    0) step 'trial compile' ok "$1" ;;
    124) step 'trial compile' unchecked "it did not finish in time. To try the real thing:  $(suggest_again build)" ;;
    *) problem 'trial compile' error "$(likeliest_kind "$said" compile-error)" 'a small program does not build' \
      "$(first_words "$(grep -iE 'error|fatal|cannot|undefined' <<<"$said" | grep -v '^make' || echo "$said")")" ;;
  esac
}
