# What the kit says. A refusal is also kept as a kind with fields, for a caller that outlives it.

FIELD=$'\037' rerun_words=''

# advise_on WORDS: how to name again what this command runs, where PROG does not.
advise_on() { rerun_words=$1; }

# as_advice [LINE...]: prints them, or standard input, with each command as this user must type it.
as_advice() {
  if (($# == 0)); then
    if [[ -n $outputs$rerun_words ]]; then own_folder=$outputs rerun=$rerun_words awk -f "${kit}tools/core/advice.awk"; else cat; fi
  elif [[ -n $outputs$rerun_words && $* == *make* ]]; then
    printf '%s\n' "$@" | as_advice
  else
    printf '%s\n' "$@"
  fi
}

say() { as_advice "cuda-kit: $1"; }

# warn LINE...: the cause first, then what to type.
warn() {
  say "$1" >&2
  if (($# > 1)); then as_advice "${@:2}" >&2; fi
}

# warn_once LINE...: for a step that a command takes for each of many programs.
warn_once() { ! mkdir "$scratch/warned.$(cksum <<<"$1")" 2>/dev/null || warn "$@"; }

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
