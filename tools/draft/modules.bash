# Chooses, for make site, the newest CUDA that suits the GPUs and the newest gcc that suits it.
# An arch is a GPU's compute capability, such as 80. A list of archs has the oldest first.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The chosen queue's GPUs:
#   archs              the archs that are known
#   has_unnamed_gpus   yes if the cluster does not name every model
#   drafted_archs      the CUDA_ARCHS that the draft chose, if any
archs='' has_unnamed_gpus='' drafted_archs=''

# The toolkit that try_toolkit tried last:
#   oldest_gcc, newest_gcc, least_driver   what it needs
#   toolkit_archs                          the archs that it builds for
#   chain                                  the modules to load, in order
#   found_cuda                             the version of the nvcc that they give, or none
#   objection                              why it cannot be used
oldest_gcc='' newest_gcc='' least_driver='' toolkit_archs='' chain=() found_cuda='' objection=''

# The module that choose_toolkit chose, or `none` for a toolkit that needs no module. And the
# toolkits that it did not choose, as text for the report.
chosen_toolkit='' other_toolkits=''

# ---- The GPUs ----------------------------------------------------------------------------------

# Prints the rows of gpus_in for the GPUs that the job may land on.
requested_gpus() {
  local gpus of_type=''
  # As in --gres=gpu:a100:@GPUS@, "num=1:gmodel=a100" or select=ngpus=1:gpu_type=a100
  local names_a_type='(gpu:|gmodel=|=)([^:="]+)(:[@1]|"|$)'
  gpus=$(gpus_in "${setting[QUEUE]}")
  if [[ ${setting[GPU_REQUEST]} =~ $names_a_type ]]; then
    of_type=$(type=${BASH_REMATCH[2]} awk '$1 "" == ENVIRON["type"]' <<<"$gpus")
  fi
  printf '%s\n' "${of_type:-$gpus}"
}

# as_arch_list <ARCHS: sorts them, drops repeats, and prints them on one line.
as_arch_list() { sort -un | xargs; }

# known_archs GPUS: GPUS holds rows of gpus_in.
known_archs() { awk '$2 ~ /^[0-9]/ { print $2 }' <<<"$1" | as_arch_list; }

# Sets `archs` and `has_unnamed_gpus`.
find_archs() {
  local gpus
  gpus=$(requested_gpus)
  archs=$(known_archs "$gpus")
  has_unnamed_gpus=''
  if is_given CUDA_ARCHS; then
    archs=$(tr -cs 0-9 '\n' <<<"${setting[CUDA_ARCHS]}" | as_arch_list)
  elif [[ $gpus == *' unknown '* ]]; then
    has_unnamed_gpus=yes
  elif [[ -z $archs && $gpus == *' none '* ]]; then
    question CUDA_ARCHS \
      "These GPUs are not NVIDIA's, so CUDA cannot run on them." \
      'If another queue has NVIDIA GPUs, set QUEUE to that queue.' \
      'Then give the architecture of its GPUs here, such as 80 for an A100.'
  elif [[ -z $archs ]]; then
    has_unnamed_gpus=yes
  fi
}

# buildable_archs WANTED SUPPORTED: for each wanted arch, prints the newest supported arch that is
# not newer. A GPU that is newer than the toolkit compiles the toolkit's newest PTX.
buildable_archs() {
  local wanted=$1 supported=${2:-$1} arch candidate best=''
  for arch in $wanted; do
    for candidate in $supported; do
      if ((candidate <= arch)); then best=$candidate; fi
    done
    echo "$best"
  done | as_arch_list
}

# Sets `drafted_archs`.
put_archs() {
  local reason='the cluster does not name every GPU model'
  if is_given CUDA_ARCHS; then
    put_typed CUDA_ARCHS
  elif [[ -n $has_unnamed_gpus ]]; then
    remark "CUDA_ARCHS is left out, since $reason." \
      'So make builds for all major GPU architectures.'
  else
    drafted_archs=$(buildable_archs "$archs" "$toolkit_archs")
    if [[ $drafted_archs != "$archs" ]]; then
      remark "The GPUs have these architectures: $archs. This CUDA cannot build for all of them." \
        "A GPU that it cannot build for will compile the program's PTX code when the job runs."
    fi
    put CUDA_ARCHS "$drafted_archs"
  fi
}

# ---- Trying one toolkit ------------------------------------------------------------------------

# gcc_suits VERSION
gcc_suits() {
  local version=$1 major
  [[ $version =~ ^[1-9][0-9]* ]] || return 1
  major=${BASH_REMATCH[0]}
  ((major >= oldest_gcc && major <= newest_gcc))
}

# chains_to MODULE: prints a row  GCC_VERSION MODULE...  for each list of modules that might give
# this CUDA a gcc, the newest gcc first. The version 0 stands for the system's own gcc.
chains_to() {
  local module=$1 route version gcc
  routes_to "$module" | sort -Vr | while read -ra route; do
    if read -r version gcc < <(printf '%s\n' "${route[@]}" | versions_of "$GCC_MODULE"); then
      # This route loads a gcc already.
      if gcc_suits "$version"; then echo "$version ${route[*]} $module"; fi
      continue
    fi
    while read -r version gcc; do
      if gcc_suits "$version"; then echo "$version ${route[*]} $gcc $module"; fi
    done < <(cached available_modules "${route[@]}" | versions_of "$GCC_MODULE")
    echo "0 ${route[*]} $module"
  done | sort -s -k 1,1Vr
}

# has_gpu_older_than ARCH: true if the chosen queue has such a GPU.
has_gpu_older_than() { [[ -n $archs ]] && ((${archs%% *} < $1)); }

# find_chain VERSION MODULE IS_IN_TABLE: sets `chain` to the first list of modules that loads and
# gives a suitable gcc. Or it sets `objection`, and fails.
find_chain() {
  local version=$1 module=$2 is_in_table=$3 rows row found_gcc oldest_arch
  objection="needs gcc $oldest_gcc to $newest_gcc"
  mapfile -t rows < <(chains_to "$module")
  for row in "${rows[@]}"; do
    if ! time_is_left; then
      objection='not tried, for lack of time'
      return 1
    fi
    read -ra chain <<<"${row#* }"
    if ! read -r found_cuda found_gcc oldest_arch < <(probe "${chain[@]}"); then
      objection='does not load'
      continue
    fi
    # If a CUDA is newer than the kit's table, only its own nvcc knows which GPUs it has dropped.
    if [[ $is_in_table == no && $found_cuda == "$version"* ]] &&
      has_gpu_older_than "${oldest_arch:-0}"; then
      objection="too new for sm_${archs%% *}"
      return 1
    fi
    # chains_to has checked every gcc but the system's own.
    if [[ $row != '0 '* ]] || gcc_suits "$found_gcc"; then return 0; fi
  done
  return 1
}

# try_toolkit VERSION MODULE: fails if it cannot be used. It sets the variables that are listed at
# the top of this file.
try_toolkit() {
  local version=$1 module=$2 driver=${setting[DRIVER_CUDA]:-$1} limits is_in_table
  limits=$(cuda_limits "$version") || true
  read -r oldest_gcc newest_gcc least_driver is_in_table toolkit_archs <<<"$limits"
  if [[ -z $limits ]]; then
    objection='too old'
  elif has_gpu_older_than "${toolkit_archs%% *}"; then
    objection="too new for sm_${archs%% *}"
  elif ((10#${version%%.*} > 10#${driver%%.*})); then
    objection='too new for the driver'
  elif find_chain "$version" "$module" "$is_in_table" </dev/null; then
    return 0
  fi
  return 1
}

# ---- Choosing a toolkit ------------------------------------------------------------------------

# builds_arch VERSION ARCH
builds_arch() {
  local version=$1 arch=$2
  [[ " $(cuda_limits "$version" | cut -d ' ' -f 5-) " == *" $arch "* ]]
}

# toolkit_for_all_queues OTHER_ARCH: if that arch is older than the chosen queue's GPUs, prints the
# newest CUDA version that builds both for it and for the chosen queue's newest GPU.
toolkit_for_all_queues() {
  local other_arch=$1 oldest=${archs%% *} newest=${archs##* } version module
  if [[ -z $other_arch || -z $archs ]] || ((other_arch >= oldest)); then return 0; fi
  while read -r version module; do
    builds_arch "$version" "$other_arch" || continue
    builds_arch "$version" "$newest" || continue
    if try_toolkit "$version" "$module"; then
      echo "$version"
      return
    fi
  done < <(list_toolkits)
}

# Sets `chosen_toolkit` and `other_toolkits`.
choose_toolkit() {
  local other_arch common_version version module name
  other_arch=$(oldest_other_arch)
  common_version=$(toolkit_for_all_queues "$other_arch")
  while read -r version module; do
    name=${module:-CUDA $version}
    if [[ -n $chosen_toolkit ]]; then
      other_toolkits+=" $module,"
    elif [[ -n $common_version ]] && ! builds_arch "$version" "$other_arch"; then
      other_toolkits+=" $name (too new for sm_$other_arch, in another queue),"
    elif try_toolkit "$version" "$module"; then
      chosen_toolkit=${module:-none}
    else
      other_toolkits+=" $name ($objection),"
      toolkit_archs=''
    fi
  done < <(list_toolkits)
  other_toolkits=${other_toolkits%,}
}

# Prints the gcc modules that are not in the chain, each after a blank.
other_compilers() {
  local gcc
  loadable_modules | versions_of "$GCC_MODULE" | while read -r _ gcc _; do
    if [[ " ${chain[*]} " != *" $gcc "* ]]; then printf ' %s' "$gcc"; fi
  done
}

put_toolkit() {
  local compilers
  if [[ ${setting[NVCC]} != nvcc ]]; then put_choice NVCC; fi
  put_pins "${chain[@]}"
  if ((${#chain[@]} > 0)); then
    tell "modules: ${chain[*]}"
  else
    remark 'No modulefile is needed, since nvcc and g++ already work.'
  fi
  if [[ -n $other_toolkits ]]; then tell "  other CUDA modules:$other_toolkits"; fi
  compilers=$(other_compilers)
  if [[ -n $compilers ]]; then
    tell "  other compilers:$compilers (this CUDA supports gcc $oldest_gcc to $newest_gcc)"
  fi
  if [[ $found_cuda == none ]]; then
    tell "  $chosen_toolkit puts no nvcc on PATH here. To check the module:  $(suggest doctor)"
  fi
  if ! is_given DRIVER_CUDA; then
    tell "  The GPU nodes need driver $least_driver or later. That cannot be checked from here."
  fi
}

ask_about_cuda() {
  local finding='No CUDA module is listed here, and no nvcc is on PATH.'
  if [[ -n $other_toolkits ]]; then
    finding="No CUDA here suits both the GPUs and a compiler:$other_toolkits."
  fi
  question NVCC "$finding" 'Where is the CUDA compiler? Give the path of nvcc.' \
    "Or write  NVCC = nvcc  and pin its modules in $(site_modulefile), as docs/sites.md shows." \
    'If only the compute nodes have those modules, also add  BUILD_IN_JOB = yes'
}

draft_modules() {
  put_typed MODULE_INIT DRIVER_CUDA
  find_archs
  choose_toolkit
  put_archs
  draft_other_queues "$drafted_archs" "$toolkit_archs"
  if [[ -n $chosen_toolkit ]]; then put_toolkit; else ask_about_cuda; fi
}
