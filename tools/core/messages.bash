# What the kit says. A refusal is also kept as a kind with fields, for a caller that outlives it.

FIELD=$'\037'

say() { printf 'cuda-kit: %s\n' "$1"; }

# warn LINE...: the cause first, then what to type.
warn() {
  say "$1" >&2
  if (($# > 1)); then printf '%s\n' "${@:2}" >&2; fi
}

# die_of KIND TEXT [ADVICE...]: KIND is the fault's name in the catalogue.
die_of() {
  printf "%s$FIELD" "$@" 2>/dev/null >"$scratch/refusal" || true
  warn "$2${1:+ [$1]}" "${@:3}"
  exit 1
}

die() { die_of '' "$@"; }

has_refused() { [[ -e $scratch/refusal ]]; }

# attempt COMMAND...: tries it quietly in a subshell, so that a refusal ends only that.
attempt() {
  rm -f "$scratch/refusal"
  ("$@") &>"$scratch/attempt" && return
  has_refused || (die "$(tail -n 1 "$scratch/attempt")") 2>/dev/null || true
  return 1
}

# with_refusal COMMAND...: runs it with the last refusal's KIND TEXT ADVICE... as further arguments.
with_refusal() {
  local fields
  IFS=$FIELD read -rd '' -a fields <"$scratch/refusal" || true
  "$@" "${fields[0]:-setting-invalid}" "${fields[@]:1}"
}
