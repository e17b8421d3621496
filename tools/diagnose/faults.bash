# Reads the fault catalogue, and finds its kinds in text.

# with_catalogue PROGRAM [AWK_ARGUMENT...]: runs that awk file once the catalogue has been read.
with_catalogue() {
  local here=${kit}tools/diagnose
  awk -f "$here/catalogue.awk" -f "$here/$1" "$here"/faults/*.faults "${kit}tools/schedulers"/*/faults "${@:2}"
}

# fault_field KIND KEY: prints that entry's lines for the key, and fails if it has none.
fault_field() { with_catalogue fault-query.awk "kind=$1" "key=$2" | as_advice; }

# describe_fault KIND: prints the kind with its cause, then its fix, indented.
describe_fault() {
  local cause
  cause=$(fault_field "$1" cause) || return
  printf '[%s] %s\n' "$1" "${cause//$'\n'/ }"
  fault_field "$1" fix | sed 's/^/  /'
}

# suspect_lines: prints the lines of standard input that the catalogue may know.
suspect_lines() {
  # Compilers colour single words, which hides a phrase until the colours are gone.
  local coloured=$'\e''.*(error|warning|fatal|undefined)|(error|warning|fatal).*'$'\e'
  # The patterns alone would take a minute over a large, varied log; their plain words take two seconds.
  short_lines |
    keep_lines -F -e $'\e[' -e "$(with_catalogue fault-words.awk)" | uniq |
    keep_lines -E -e "$coloured" -e "$(with_catalogue fault-query.awk key=patterns)" |
    clean_lines
}

# rank_faults OUTCOME: reads such lines; prints "KIND RIVALS LINE" for at most three kinds, likeliest first.
# RIVALS counts the other kinds named for the same line. Less evidence will do if OUTCOME is "unknown" or "failed".
rank_faults() { with_catalogue fault-rank.awk reading=text "outcome=$1" -; }

# name_faults: prints at most three kinds for the text on standard input, one a line, likeliest first.
name_faults() { suspect_lines | rank_faults failed | cut -d ' ' -f 1; }

# likeliest_kind TEXT [FALLBACK]
likeliest_kind() { name_faults <<<"$1" | sed -n 1p | grep . || echo "${2-}"; }

# never_clears REASON: true if a job that pends for this reason will wait for ever.
never_clears() { grep -aqiE -e "$(with_catalogue fault-query.awk key=stuck)" <<<"$1"; }
