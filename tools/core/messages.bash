# Prints the kit's messages. A refusal is also saved, so that doctor can report it and go on.
source "${BASH_SOURCE[0]%/*}/shared.bash"

# Separates the fields of a saved refusal.
FIELD=$'\037'

say() { printf '%s\n' "cuda-kit: $1"; }

# warn TEXT [ADVICE...]: the cause first, and then what to type.
warn() { printf '%s\n' "cuda-kit: $1" "${@:2}" >&2; }

# warn_once TEXT [ADVICE...]: for a step that runs for each of many programs.
warn_once() {
  if mkdir "$scratch/warned.$(cksum <<<"$1")" 2>/dev/null; then warn "$@"; fi
}

# die_of KIND TEXT [ADVICE...]: KIND is the fault's name in the catalogue.
die_of() {
  local kind=$1 text=$2
  printf "%s$FIELD" "$@" 2>/dev/null >"$scratch/refusal" || true
  warn "$text${kind:+ [$kind]}" "${@:3}"
  exit 1
}

# die TEXT [ADVICE...]
die() { die_of '' "$@"; }

# True if die has been called, in this shell or in a subshell.
has_refused() { [[ -e $scratch/refusal ]]; }
forget_refusal() { rm -f "$scratch/refusal"; }

# attempt COMMAND...: runs it quietly in a subshell, so that a refusal ends only that subshell.
attempt() {
  forget_refusal
  if ("$@") &>"$scratch/attempt"; then return 0; fi
  if ! has_refused; then
    printf "%s$FIELD" '' "$(tail -n 1 "$scratch/attempt")" >"$scratch/refusal"
  fi
  return 1
}

# with_refusal COMMAND...: runs it with the last refusal's KIND TEXT ADVICE... as more arguments.
with_refusal() {
  local fields
  IFS=$FIELD read -rd '' -a fields <"$scratch/refusal" || true
  "$@" "${fields[0]:-setting-invalid}" "${fields[@]:1}"
}
