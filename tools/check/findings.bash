# Collects doctor's findings and prints their advice. An error is certain, and makes doctor fail.
# A warning is not, and does not. Files keep the score, since some steps run in subshells.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

: >"$scratch/findings"

# Whatever has not answered in time is reported as unchecked, so that doctor ends within 10 s.
# A test allows more, so that a busy machine does not turn a check into "unchecked".
start_doctors_clock() { set_timeouts 20 "${CUDA_KIT_TEST_DOCTOR_SECONDS:-8}"; }

# add_finding PLACE LEVEL KIND TEXT [ADVICE...]: PLACE is a line, or an option's role such as queue.
add_finding() { printf '%s\n' "$(printf "%s$FIELD" "${@//[[:cntrl:]]/ }")" >>"$scratch/findings"; }

# findings_at PLACE [LEVEL [KIND]]: prints those, and fails if there are none. Each is a regular expression.
findings_at() { grep -E "^($1)$FIELD(${2:-[a-z]+})$FIELD(${3:-[^$FIELD]*})$FIELD" "$scratch/findings"; }

has_finding() { findings_at "$@" >/dev/null; }

# each_record COMMAND... <RECORDS: runs the command with each record's fields as further arguments.
each_record() {
  local records record fields
  mapfile -t records
  for record in "${records[@]}"; do IFS=$FIELD read -ra fields <<<"$record" && "$@" "${fields[@]}"; done
}

found_an_error() { [[ -e $scratch/failed ]]; }

# Where a finding of these kinds has advice of its own, the catalogue's would say the same again.
SELF_ADVISED='@(container-without-nv|value-hardly-meant|tasks-without-launcher|not-executable|directive-misspelt|non-ascii-in-directive|mixed-directives)'

# conclude INDENT LEVEL KIND [ADVICE...]: prints this case's advice, then the catalogue's, once a kind.
conclude() {
  local text
  if [[ $2 == error ]]; then : >"$scratch/failed"; fi
  {
    printf '%s\n' "${@:4}"
    # shellcheck disable=SC2053 # It is a pattern.
    if [[ $3 != $SELF_ADVISED || ${4-} != [!\>]* ]] && mkdir "$scratch/told-$3" 2>/dev/null; then
      text=$(fault_field "$3" cause && fault_field "$3" fix | sed 's/[^.]*:  .* doctor SCRIPT=.*//')
      # A script that loads its own modules is mended there, and not in the kit's modulefile.
      if [[ -n ${option[SCRIPT]-} && $(facts module) != *cuda-kit/* ]]; then text=${text//modules\/cuda-kit\/SITE/FILE}; fi
      text=${text//cuda-kit\/SITE/cuda-kit/${setting[SITE]:-SITE}}
      # FILE is the script, unless the fault is in a file that the script runs.
      [[ $3 == not-executable ]] || text=${text// FILE/ $(quote "${option[SCRIPT]:-FILE}")}
      printf '%s\n' "$text"
    fi
  } | sed "/^ *\$/d; s/[[:cntrl:]]/ /g; s/^/$1/"
}

# offer LABEL <<< NAMES: prints them on one line, if there are any, cut short where a site has many.
offer() {
  label=$1 awk 'NF && !seen[$0]++ && ++count <= 24 { list = list (count > 1 ? ", " : "") $0 }
    END { if (count) print ENVIRON["label"] ": " list (count > 24 ? ", ..." : "") }'
}

first_words() { grep -v '^[[:blank:]]*$' <<<"$1" | sed -n '1,4s/^[[:blank:]]*/> /p' || true; }

# survives COMMAND...: runs it, unless a first attempt is refused. Doctor must outlive the faults that it finds.
survives() { attempt "$@" && "$@"; }
