# Reads the fault catalogue, and finds its kinds in text.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# with_catalogue PROGRAM [AWK_ARGUMENT...]: runs that awk file once the catalogue has been read.
with_catalogue() {
  local here=${kit}tools/diagnose
  # Another scheduler's advice would only confuse.
  local scheduler=${setting[SCHEDULER]-}
  [[ -f ${kit}tools/schedulers/$scheduler/faults ]] || scheduler=''
  awk -v "scheduler=$scheduler" -f "$here/catalogue.awk" -f "$here/fault-match.awk" -f "$here/$1" \
    "${kit}tools/schedulers"/*/terms "$here"/faults/*.faults "${kit}tools/schedulers"/*/faults "${@:2}"
}

# sole_scheduler_in TEXT: the scheduler whose name or commands stand in it, if there is just one.
sole_scheduler_in() {
  local name words named=()
  for name in "${schedulers[@]}"; do
    words=$(use_scheduler "$name" && scheduler_says commands)
    if [[ -n $words ]] && grep -aqiE "(^|[^a-z])($name|${words// /|})" <<<"$1"; then named+=("$name"); fi
  done
  ((${#named[@]} != 1)) || echo "${named[0]}"
}

# fault_field KIND KEY: prints that entry's lines for the key, and fails if it has none.
fault_field() { with_catalogue fault-query.awk "kind=$1" "key=$2" | fill_in_commands; }

# Fills in each {suggest COMMAND ...} and {again COMMAND ...} on standard input: see faults/README.md.
fill_in_commands() {
  local line before how command words after form='^(.*)\{(suggest|again) ([a-z]+) ?([^}]*)\}(.*)$'
  while IFS= read -r line; do
    after=''
    # From the right, so that a user's own text is never searched for a placeholder.
    while [[ $line =~ $form ]]; do
      before=${BASH_REMATCH[1]} how=${BASH_REMATCH[2]} command=${BASH_REMATCH[3]}
      words=${BASH_REMATCH[4]} after=${BASH_REMATCH[5]}$after
      if [[ $words == *'>='* ]]; then words=$(larger_request "${words%%>=*}" "${words#*>=}"); fi
      if [[ $how == again ]]; then how=suggest_again; fi
      after=$("$how" "$command" "$words")$after
      line=$before
    done
    printf '%s\n' "$line$after"
  done
}

# larger_request KEY LEAST: prints KEY=value, with twice what the job asked for and at least LEAST.
larger_request() {
  local key=$1 least=$2 asked=${setting[$1]-} twice
  if [[ $key == MEMORY ]]; then
    twice=$((2 * $(in_megabytes "$asked")))
    if ((twice > $(in_megabytes "$least"))); then least=$(as_size "$twice"); fi
  elif ((2 * ${asked:-0} > least)); then
    least=$((2 * asked))
  fi
  echo "$key=$least"
}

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
  local patterns
  patterns=$(with_catalogue fault-query.awk key=patterns)
  # The patterns alone would take a minute over a large, varied log; their plain words take two seconds.
  short_lines |
    keep_lines -F -e $'\e[' -e "$(awk -f "${kit}tools/diagnose/fault-words.awk" <<<"$patterns")" | uniq |
    keep_lines -E -e "$coloured" -e "$patterns" |
    clean_lines
}

# rank_faults OUTCOME: reads such lines. Prints "ending HOW", and then "certain KIND LINE" and "possible KIND LINE",
# the cause first, with its "support KIND LINE". Other errors are "earlier - LINE", "later - LINE" or, with no cause,
# "stray - LINE". fault-match.awk says what OUTCOME and HOW may be.
rank_faults() { with_catalogue fault-rank.awk reading=text "outcome=$1" -; }

# name_fault: prints the kind of the failure on standard input, if that is certain.
name_fault() { suspect_lines | rank_faults failed | awk 'NR == 2 && $1 == "certain" { print $2 }'; }

# likeliest_kind TEXT [FALLBACK]: a kind that is only possible will do. TEXT is a command's reply,
# which is short enough for the rules to see every line.
likeliest_kind() {
  local reply=$1 fallback=${2-} findings kind=''
  findings=$(short_lines <<<"$reply" | clean_lines | rank_faults failed)
  # The first line is  ending HOW,  and the second is  LEVEL KIND LINE.
  if [[ $findings == *$'\n'* ]]; then read -r _ kind _ <<<"${findings#*$'\n'}"; fi
  if [[ -z $kind || $kind == - ]]; then kind=$fallback; fi
  echo "$kind"
}

# error_lines: prints the few lines of standard input that look most like the error.
error_lines() { trouble_lines | with_catalogue error-lines.awk reading=text -; }

# never_clears REASON: true if a job that pends for this reason will wait for ever.
never_clears() { grep -aqiE -e "$(with_catalogue fault-query.awk key=stuck)" <<<"$1"; }
