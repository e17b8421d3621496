# Chooses, for make site, the newest CUDA that suits the GPUs and the newest gcc that suits it.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What find_archs and put_archs have found of the queue's GPUs.
archs='' all_known='' buildable=''
# What try_toolkit has found of the toolkit that it tried last.
chain=() objection='' oldest_gcc='' newest_gcc='' least_driver='' cuda_builds='' found_cuda=''

# Prints the rows of gpus_in for the GPUs that the job may land on.
requested_gpus() {
  local gpus
  gpus=$(gpus_in "${setting[QUEUE]}")
  if [[ ${setting[GPU_REQUEST]} =~ (gpu:|gmodel=|=)([^:=\"]+)(:[@1]|\"|$) ]]; then
    gpus=$(type=${BASH_REMATCH[2]} awk '$1 "" == ENVIRON["type"]' <<<"$gpus" | grep . || echo "$gpus")
  fi
  printf '%s\n' "$gpus"
}

# Sets `archs` to those that are known, oldest first. `all_known` says if that is all.
find_archs() {
  local gpus
  gpus=$(requested_gpus)
  archs=$(awk '$2 ~ /^[0-9]/ { print $2 }' <<<"$gpus" | sort -un | xargs) all_known=yes
  if [[ -z $archs || $gpus == *' unknown '* ]]; then all_known=''; fi
  if is_given CUDA_ARCHS; then
    archs=$(tr -cs 0-9 '\n' <<<"${setting[CUDA_ARCHS]}" | sort -un | xargs)
  elif [[ -z $archs && $gpus == *' none '* && $gpus != *' unknown '* ]]; then
    question CUDA_ARCHS "These GPUs are not NVIDIA's, so CUDA cannot run on them. Is there another QUEUE?" \
      'If so, give its GPUs here, as 80 for an A100.'
    all_known=foreign
  fi
}

gcc_suits() { [[ $1 =~ ^[1-9][0-9]* ]] && ((BASH_REMATCH[0] >= oldest_gcc && BASH_REMATCH[0] <= newest_gcc)); }

# chains_to MODULE: prints the lists of modules that might give this CUDA a gcc, the newest gcc first.
# The last ones leave the system's own gcc in place.
chains_to() {
  local version gcc before
  routes_to "$1" | sort -Vr | while read -ra before; do
    if read -r version gcc < <(printf '%s\n' "${before[@]}" | versions_of "$GCC_MODULE"); then
      if gcc_suits "$version"; then echo "$version ${before[*]} $1"; fi
      continue
    fi
    while read -r version gcc; do
      if gcc_suits "$version"; then echo "$version ${before[*]} $gcc $1"; fi
    done < <(cached available_modules "${before[@]}" | versions_of "$GCC_MODULE")
    echo "0 ${before[*]} $1"
  done | sort -s -k 1,1Vr
}

# try_toolkit VERSION MODULE: sets `chain` to modules that load together, or `objection` to why not.
try_toolkit() {
  local chains row known gcc oldest_arch driver=${setting[DRIVER_CUDA]:-$1}
  objection='too old'
  read -r oldest_gcc newest_gcc least_driver known cuda_builds < <(cuda_limits "$1") || return
  objection="too new for sm_${archs%% *}"
  [[ -z $archs ]] || ((${archs%% *} >= ${cuda_builds%% *})) || return
  objection='too new for the driver'
  ((10#${1%%.*} <= 10#${driver%%.*})) || return
  objection="needs gcc $oldest_gcc to $newest_gcc"
  mapfile -t chains < <(chains_to "$2")
  for row in "${chains[@]}"; do
    time_is_left || { objection='not tried, for lack of time' && break; }
    read -ra chain <<<"${row#* }"
    if ! read -r found_cuda gcc oldest_arch < <(probe "${chain[@]}"); then
      objection='does not load'
    elif [[ $known == no && $found_cuda == "$1"* && -n $archs ]] && ((${oldest_arch:-0} > ${archs%% *})); then
      objection="too new for sm_${archs%% *}"
      break
    elif [[ $row != '0 '* ]] || gcc_suits "$gcc"; then
      return
    fi
  done
  return 1
}

# buildable_archs ARCHS BUILDS: a GPU that is newer than the toolkit compiles its newest PTX.
buildable_archs() {
  local arch built best=''
  for arch in $1; do
    for built in ${2:-$1}; do ((built > arch)) || best=$built; done
    echo "$best"
  done | sort -un | xargs
}

# Sets `buildable` to what the draft says, if anything.
put_archs() {
  if is_given CUDA_ARCHS; then
    put_typed CUDA_ARCHS
  elif [[ -z $all_known ]]; then
    remark 'No CUDA_ARCHS: the cluster does not name every GPU model, so make builds for all major ones.'
  else
    buildable=$(buildable_archs "$archs" "${cuda_builds-}")
    [[ $buildable == "$archs" ]] || remark "The GPUs are $archs. Those that this CUDA does not know will run its PTX."
    put CUDA_ARCHS "$buildable"
  fi
}

builds_arch() { [[ " $(cuda_limits "$1" | cut -d ' ' -f 5-) " == *" $2 "* ]]; }

# Prints the newest CUDA that also builds for the other queues' oldest GPU, if there is one that knows this queue's newest.
toolkit_for_all_queues() {
  local oldest version module
  oldest=$(oldest_other_arch)
  [[ -n $oldest && -n $archs ]] && ((oldest < ${archs%% *})) || return 0
  while read -r version module; do
    if builds_arch "$version" "$oldest" && builds_arch "$version" "${archs##* }" && try_toolkit "$version" "$module" </dev/null; then
      echo "$version" && return
    fi
  done < <(list_toolkits)
}

draft_modules() {
  local version module chosen='' passed_over='' others shared
  put_typed MODULE_INIT DRIVER_CUDA
  find_archs
  shared=$(toolkit_for_all_queues)
  while read -r version module; do
    if [[ -n $chosen ]]; then
      passed_over+=" $module,"
    elif [[ -n $shared && $version != "$shared" ]] && ! builds_arch "$version" "$(oldest_other_arch)"; then
      passed_over+=" ${module:-CUDA $version} (too new for sm_$(oldest_other_arch), in another queue),"
    elif try_toolkit "$version" "$module" </dev/null; then
      chosen=${module:-none}
    else
      passed_over+=" ${module:-CUDA $version} ($objection)," cuda_builds=''
    fi
  done < <(list_toolkits)
  put_archs
  draft_other_queues "$buildable" "$cuda_builds"
  [[ -n $chosen ]] || { ask_about_cuda "$passed_over" && return; }

  [[ ${setting[NVCC]} == nvcc ]] || put_choice NVCC
  put_pins "${chain[@]}"
  others=$(loadable_modules | versions_of "$GCC_MODULE" | awk -v pins=" ${chain[*]} " '!index(pins, " " $2 " ") { printf " %s", $2 }')
  if ((${#chain[@]} > 0)); then tell "modules: ${chain[*]}"; else remark "No modulefile: nvcc and g++ work as they are."; fi
  [[ -z $passed_over ]] || tell "  other CUDA modules:${passed_over%,}"
  [[ -z $others ]] || tell "  other compilers:$others (this CUDA takes gcc $oldest_gcc to $newest_gcc)"
  [[ $found_cuda != none ]] || tell "  $chosen puts no nvcc on PATH here: $(suggest doctor) checks it."
  is_given DRIVER_CUDA || tell "  The GPU nodes need driver $least_driver or later, which cannot be seen from here."
}

# ask_about_cuda PASSED_OVER
ask_about_cuda() {
  local passed_over=$1 finding='No CUDA module shows here, and no nvcc is on PATH.'
  if [[ -n $passed_over ]]; then finding="No CUDA here suits both the GPUs and a compiler:${passed_over%,}."; fi
  question NVCC "$finding" "Where is the CUDA compiler? Give its path; or write nvcc, and pin its modules in $(site_modulefile)" \
    'as docs/sites.md shows. If only compute nodes have them, also add  BUILD_IN_JOB = yes'
}
