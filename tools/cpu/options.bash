# Reads nvcc's command line, by the table in options.txt. read_options sets the variables below.

compiler=(g++) flags=() link_flags=() depend_flags=() rewrite_flags=() run_arguments=() inputs=()
unknown_options=()
runtime='' output='' depend_file='' language='' mode=link
also_depends=no forwards_unknown=no
# The value of __CUDA_ARCH__, if an option gives one.
architecture=0

declare -A short_name_of=() value_kind_of=() meaning_of=()

stop_build() {
  printf 'CPU runtime: %s\n' "$*" >&2
  exit 1
}

read_option_table() {
  local short long value_kind meaning
  while read -r short long value_kind meaning; do
    [[ $short == -* ]] || continue
    short_name_of[$short]=$short short_name_of[$long]=$short
    value_kind_of[$short]=$value_kind meaning_of[$short]=$meaning
  done <"${BASH_SOURCE[0]%/*}/options.txt"
}

# apply_option SHORT_NAME [VALUE]
apply_option() {
  local option=$1 value=${2-} words
  case ${meaning_of[$option]} in
    runtime) runtime=$value ;;
    compiler) if [[ -d $value ]]; then compiler=("$value/g++"); else compiler=("$value"); fi ;;
    output) output=$value ;;
    language) language=$value ;;
    compile | device-link | run) mode=${meaning_of[$option]} ;;
    compile-relocatable) mode=compile rewrite_flags+=(--rdc) ;;
    relocatable) if [[ $value == true ]]; then rewrite_flags+=(--rdc); fi ;;
    default-stream)
      if [[ $value == per-thread ]]; then flags+=(-DCUDA_API_PER_THREAD_DEFAULT_STREAM); fi
      ;;
    run-argument) run_arguments+=("$value") ;;
    depend) mode=depend depend_flags+=("${option}D") ;;
    also-depend) also_depends=yes depend_flags+=("$option") ;;
    depend-file) depend_file=$value ;;
    depend-flag) depend_flags+=("$@") ;;
    flag) flags+=("$@") ;;
    joined-flag) flags+=("$option$value") ;;
    standard) flags+=("-std=$value") ;;
    debug) flags+=(-g) ;;
    linker-flag) link_flags+=(-Xlinker "$value") ;;
    link-flag) link_flags+=("$option$value") ;;
    relaxed-constexpr) rewrite_flags+=(--expt-relaxed-constexpr) ;;
    extended-lambda) rewrite_flags+=(--extended-lambda) ;;
    fast-math) rewrite_flags+=(--use_fast_math) ;;
    forward) forwards_unknown=yes ;;
    library) add_library "$value" ;;
    architecture) note_architecture "$value" ;;
    host-flags)
      read -ra words <<<"$value"
      flags+=(${words[@]+"${words[@]}"})
      ;;
    options-file)
      [[ -r $value ]] || stop_build "cannot read the options in $value"
      mapfile -t words < <(tr -d '\r' <"$value" | xargs -r printf '%s\n')
      read_words ${words[@]+"${words[@]}"}
      ;;
  esac
}

# The CPU runtime takes the place of CUDA's own libraries.
add_library() {
  case $1 in
    cuda | cudart | cudart_static | cudadevrt | culibos | nvToolsExt) ;;
    cublas | cublas_static | cublasLt | cublasLt_static | curand | curand_static) ;;
    *) link_flags+=("-l$1") ;;
  esac
}

# Of several, a GPU would use the newest that it can run.
note_architecture() {
  if [[ $1 =~ (compute|sm)_([0-9]+) ]] && ((BASH_REMATCH[2] * 10 > architecture)); then
    architecture=$((BASH_REMATCH[2] * 10))
  fi
}

# apply_to_each OPTION LIST: a comma inside double quotes, or after a backslash, is a real one.
apply_to_each() {
  local option=$1 rest=$2, item='^((\\.|"[^"]*"|[^,])*),(.*)$'
  while [[ $rest =~ $item ]]; do
    rest=${BASH_REMATCH[3]}
    if [[ -n ${BASH_REMATCH[1]} ]]; then apply_option "$option" "${BASH_REMATCH[1]//\\,/,}"; fi
  done
}

apply_with_value() {
  local option=$1 value=$2
  if [[ ${value_kind_of[$option]} == list ]]; then
    apply_to_each "$option" "$value"
  else
    apply_option "$option" "$value"
  fi
}

# A value may be the next word, or follow an equals sign, or follow a name of one letter at once.
read_words() {
  local word name option
  while (($# > 0)); do
    word=$1 name=${1%%=*}
    shift
    if [[ $word != -?* ]]; then
      inputs+=("$word")
      continue
    fi
    option=${short_name_of[$name]-}
    if [[ -n $option && ${value_kind_of[$option]} == none ]]; then
      apply_option "$option"
    elif [[ -n $option && $word == *=* ]]; then
      apply_with_value "$option" "${word#*=}"
    elif [[ -n $option ]]; then
      (($# > 0)) || stop_build "$word needs a value"
      apply_with_value "$option" "$1"
      shift
    elif [[ $word == -[DUILl]* || $word == -[Omt][0-9]* ]]; then
      apply_with_value "${word:0:2}" "${word:2}"
    else
      unknown_options+=("$word")
    fi
  done
}

read_options() {
  read_option_table
  read_words "$@"
  if ((${#unknown_options[@]} == 0)); then return; fi
  if [[ $forwards_unknown == no ]]; then
    stop_build "its nvcc does not have the option ${unknown_options[0]}." \
      "If the option is for the host compiler, put -Xcompiler before it"
  fi
  flags+=("${unknown_options[@]}")
}
