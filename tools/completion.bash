# Bash completion for cuda-kit: its commands, settings, programs and job ids.
# Source this file. It runs in the user's own shell, so it loads nothing else of the kit.

_cuda_kit_tools=$(dirname "$(realpath "${BASH_SOURCE[0]}")")

# _cuda_kit_names PATH...: prints each one's name, without its folder and its ending.
_cuda_kit_names() {
  local path
  for path; do
    if [[ ! -e $path || $path == */include/ ]]; then continue; fi
    path=${path%/}
    path=${path##*/}
    printf '%s\n' "${path%.*}"
  done
}

_cuda_kit_programs() {
  local folder
  for folder in src "$_cuda_kit_tools/../src"; do _cuda_kit_names "$folder"/*{.cu,.c,/}; done
}

_cuda_kit_settings() {
  awk '!/^#/ { print $1 "=" }' "$_cuda_kit_tools/core/settings.tsv"
  echo CMD=
}

_cuda_kit_job_ids() {
  tail -n 200 "${XDG_STATE_HOME:-$HOME/.local/state}/cuda-kit/jobs" 2>/dev/null | cut -s -f 2
}

# _cuda_kit_offer START: adds the lines of standard input that start so. None is ever expanded.
_cuda_kit_offer() {
  local start=$1 line
  while IFS= read -r line; do
    if [[ -n $line && $line == "$start"* ]]; then COMPREPLY+=("$line"); fi
  done
}

# _cuda_kit_values KEY: for any other key, Bash offers file names.
_cuda_kit_values() {
  case $1 in
    PROG) _cuda_kit_programs ;;
    JOB) _cuda_kit_job_ids ;;
    SITE) _cuda_kit_names "$_cuda_kit_tools"/../jobs/sites/*.conf .cuda-kit/jobs/sites/*.conf ;;
    DEVICE) printf '%s\n' gpu cpu auto ;;
    BUILD_IN_JOB | ACCOUNT_REQUIRED) printf '%s\n' yes no ;;
  esac
}

# _cuda_kit_words COMMAND START
_cuda_kit_words() {
  local command=$1 start=$2
  case $command in
    status | log | cancel | rerun) _cuda_kit_job_ids ;;
    explain) _cuda_kit_job_ids && compgen -f -- "$start" ;;
    help) _cuda_kit_names "$_cuda_kit_tools"/commands/*.bash && echo settings ;;
    init) compgen -d -- "$start" ;;
    *)
      compgen -f -- "$start"
      _cuda_kit_programs
      # There are many settings, so they wait for a first letter.
      if [[ -n $start ]]; then _cuda_kit_settings; fi
      ;;
  esac
}

_cuda_kit() {
  # Bash ends a word at each =, so take the whole word from the line itself.
  local line=${COMP_LINE:0:COMP_POINT} word
  word=${line##* }
  COMPREPLY=()
  if [[ $line == *' -- '* ]]; then
    return
  elif ((COMP_CWORD == 1)); then
    _cuda_kit_offer "$word" < <(_cuda_kit_names "$_cuda_kit_tools"/commands/*.bash)
  elif [[ $word == [A-Z]*=* ]]; then
    _cuda_kit_offer "${word#*=}" < <(_cuda_kit_values "${word%%=*}")
  else
    _cuda_kit_offer "$word" < <(_cuda_kit_words "${COMP_WORDS[1]}" "$word")
    # compopt works only while Bash itself is completing.
    if [[ ${COMPREPLY[*]-} == *= ]]; then compopt -o nospace; else compopt -o filenames; fi \
      2>/dev/null || true
  fi
}

complete -o default -F _cuda_kit cuda-kit
