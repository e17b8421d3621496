# Asks the compilers what they are and what they can do. Call it with the modules loaded.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# host_cxx              the C++ compiler that nvcc uses
# nvcc_version          what nvcc --version prints, and the variables that add to nvcc's options
# plan                  what nvcc --dryrun prints
# supported             the architectures that nvcc can build for, oldest first
# archs                 the architectures to build for
# nvcc_flags, cc_flags  what an old compiler needs
# id                    a checksum that tells this toolchain from any other
toolchain=(
  [host_cxx]='' [nvcc_version]='' [plan]='' [supported]='' [archs]=''
  [nvcc_flags]='' [cc_flags]='' [id]=''
)

inspect_toolchain() {
  local cxx_macros c_macros
  toolchain[host_cxx]=${setting[HOST_CXX]:-g++}
  if [[ ${setting[DEVICE]} == gpu ]]; then
    inspect_nvcc
    choose_archs
  fi
  cxx_macros=$(host_macros) || exit
  if [[ $cxx_macros == *'__cplusplus 1997'* && ${setting[NVCCFLAGS]} != *-std* ]]; then
    toolchain[nvcc_flags]+=' -std=c++11'
  fi
  c_macros=$(run_code "${setting[CC]} -dM -E -x c /dev/null" 2>&1) || true
  if [[ $c_macros != *__STDC_VERSION__* && ${setting[HOST_FLAGS]} != *-std* ]]; then
    toolchain[cc_flags]=-std=gnu99
  fi
  toolchain[id]=$(describe_toolchain "$cxx_macros" "$c_macros" | cksum)
}

# describe_toolchain MACROS...: prints all that can make the same command give another result.
describe_toolchain() {
  local compilers="${toolchain[host_cxx]} ${setting[CC]} ${setting[FC]} mpicc"
  if [[ ${setting[DEVICE]} == gpu ]]; then compilers+=" ${setting[NVCC]}"; fi
  printf '%s\n' "$@" "${toolchain[nvcc_version]}"
  echo "${CPATH-} ${C_INCLUDE_PATH-} ${CPLUS_INCLUDE_PATH-} ${LIBRARY_PATH-}"
  # Two compilers can share a name and a version, so describe their files too.
  run_code "type -P -- $compilers" | xargs -r -d '\n' stat -L -c '%i %s %Y' || true
}

host_macros() {
  if run_code "${toolchain[host_cxx]} -dM -E -x c++ /dev/null"; then return; fi
  die "the C++ compiler does not run: ${toolchain[host_cxx]}" \
    "Install g++, or choose another compiler:  $(suggest_again build HOST_CXX=clang++)"
}

inspect_nvcc() {
  local version help
  leave_out_stand_in
  version=$(run_code "${setting[NVCC]} --version" 2>&1) || refuse_missing_nvcc "$version"
  toolchain[nvcc_version]="$version ${NVCC_PREPEND_FLAGS-} ${NVCC_APPEND_FLAGS-} ${NVCC_CCBIN-}"
  find_host_compiler

  # Every version's help lists its architectures. --list-gpu-code came only with CUDA 11.
  help=$(run_code "${setting[NVCC]} --help")
  toolchain[supported]=$(grep -oE "'sm_[0-9]+[af]?'" <<<"$help" | tr -d "'sm_" | sort_archs) || true
  if [[ ${toolchain[supported]} == [2-6][0-9]\ * && $help == *Wno-deprecated-gpu-targets* ]]; then
    toolchain[nvcc_flags]=-Wno-deprecated-gpu-targets
  fi
}

# refuse_missing_nvcc ERROR
refuse_missing_nvcc() {
  local error=$1 kind=nvcc-not-on-path advice
  advice="Load your CUDA module, or add it to $(site_modulefile)."
  if [[ ${setting[SCHEDULER]} == local ]]; then
    advice='Install the CUDA Toolkit, and put its bin folder on PATH.'
  fi
  if [[ ${setting[NVCC]} == /* ]]; then kind=hardcoded-cuda-path; fi
  die_of "$kind" "the CUDA compiler does not run: NVCC = ${setting[NVCC]} (${origin[NVCC]})" \
    "$error" "$advice" "Or try it on the CPU:  $(suggest_again run 'SITE=local DEVICE=cpu')"
}

# A dry run shows the host compiler and the folders that nvcc would really use.
find_host_compiler() {
  local chosen=${setting[HOST_CXX]} host=${setting[HOST_CXX]:-g++} plan path
  local dry_run="${setting[NVCC]} ${chosen:+-ccbin $chosen} --dryrun -E -x cu /dev/null"
  if ! plan=$(run_code "$dry_run" 2>&1); then
    die "nvcc cannot use its host compiler${chosen:+: HOST_CXX = $chosen (${origin[HOST_CXX]})}" \
      "$plan"
  fi
  if [[ $plan =~ $'\n#$ '([^=$'\n']+)' -D' ]]; then host=${BASH_REMATCH[1]%% -*}; fi
  # nvcc looks in its own folder first, and conda keeps a gcc there.
  if path=$(PATH=$(sed -n 's/^#\$ PATH=//p' <<<"$plan") type -P "$host"); then
    host=$(quote "$path")
  fi
  toolchain[plan]=$plan
  toolchain[host_cxx]=$host
}

# toolkit_folders LIBRARIES|INCLUDES: prints those folders of nvcc's plan, one on each line.
toolkit_folders() {
  grep "^#\\$ $1=" <<<"${toolchain[plan]}" | grep -oE '"-[IL][^"]+|-[IL][^" ]+' |
    sed 's/^"*-[IL]//' || true
}

# Prints the architectures on standard input once each, oldest first, on one line.
sort_archs() { tr ' ' '\n' | sort -uV | xargs; }

nvcc_supports() { [[ " ${toolchain[supported]} " == *" $1 "* ]]; }

is_older_than_toolkit() {
  local arch=${1%[af]} oldest=${toolchain[supported]%% *}
  [[ $arch != unknown ]] && ((arch < ${oldest:-0}))
}

# Prints the architectures of this machine's GPUs, or nothing if the default must do.
native_archs() {
  local arch archs
  archs=$(visible_gpus | sort_archs)
  for arch in $archs; do
    # A GPU that is newer than the toolkit can still compile the PTX of a default build.
    if ! nvcc_supports "$arch" && ! is_older_than_toolkit "$arch"; then return; fi
  done
  echo "$archs"
}

# Prints the oldest architecture that nvcc supports, and every major one.
default_archs() { tr ' ' '\n' <<<"${toolchain[supported]}" | awk 'NR == 1 || /0$/'; }

choose_archs() {
  local arch archs=${setting[CUDA_ARCHS]} arch_option=' -(arch|gencode|-gpu-arch|-generate-code)'
  if [[ $archs == @(|native) && " ${setting[NVCCFLAGS]}" =~ $arch_option ]]; then return; fi
  if [[ $archs == native ]]; then archs=$(native_archs); fi
  toolchain[archs]=$(sort_archs <<<"${archs:-$(default_archs)}")
  if [[ -z ${toolchain[supported]} ]]; then return; fi
  for arch in ${toolchain[archs]}; do
    nvcc_supports "$arch" || refuse_arch "$arch"
  done
}

refuse_arch() {
  local arch=$1 kind=toolkit-too-old-for-arch advice='Check the number, or load a newer CUDA.'
  if is_older_than_toolkit "$arch"; then
    kind=arch-dropped-by-toolkit advice='Load an older CUDA, or leave that GPU out of CUDA_ARCHS.'
  fi
  setting_fault "$kind" CUDA_ARCHS "asks for sm_$arch, which this nvcc cannot build" \
    "This nvcc can build for: ${toolchain[supported]}" "$advice"
}
