#!/usr/bin/env bats
# The fault catalogue: its form, what it finds, and the page that is made from it.

load ../helpers/kit
load ../helpers/faults

CATALOGUE=("$ROOT"/tools/schedulers/*/terms "$ROOT"/tools/diagnose/faults/*.faults "$ROOT"/tools/schedulers/*/faults)

setup() {
  plain_environment
  cd "$ROOT" || return
}

all_kinds() { sed -n 's/^\[\(.*\)\]$/\1/p' "${CATALOGUE[@]}"; }

# Prints what is wrong with the rules, by their own examples and by the tables of messages.
check_rules() {
  LC_ALL=C awk -v "messages=$WORK/messages" -f tools/diagnose/cuda-errors.awk \
    -f tools/diagnose/catalogue.awk -f tools/diagnose/fault-match.awk -f tests/helpers/rule-examples.awk \
    tools/diagnose/cuda-errors.tsv "${CATALOGUE[@]}" "$@" reading=text tests/fixtures/faults/*.tsv
}

# bats test_tags=slow
@test "every rule matches its example and not its near miss, and every message gets its kind" {
  use_awk mawk # gawk takes a minute
  run -0 check_rules
  [[ -z $output ]]
  # Each of those lines also survives the quick search, which reads a few hundred at a time, and drops repeats.
  sort -u "$WORK/messages" | sed 's/ *$//' | split -l 250 - "$WORK/part."
  for part in "$WORK"/part.*; do
    output=$(in_kit suspect_lines <"$part" | tr -d 0-9 | sort -u)
    [[ $output == "$(tr -d 0-9 <"$part" | sort -u)" ]]
  done
}

# bats test_tags=slow
@test "a rule fails that check with no example, with a miss that it matches, or with an untested choice" {
  use_awk mawk
  printf '%s\n' '[bare]' 'sure = tangled mesh' '[loose]' 'sure = the mesh|the grid' 'like = the mesh is bent' 'unlike = the mesh is fine' >"$WORK/more"
  run -0 check_rules "$WORK/more"
  contains 'bare: is not what this gives' 'bare: is no near miss' 'loose: is given for: the mesh is fine' 'loose: no message has: the grid'
}

@test "every kind has one entry, a cause, a fix, and a tested message unless it is silent" {
  run awk -F'[][\t?]' '
    FILENAME ~ /tsv$/ { tested[$1]; next }
    /^\[/ { kind = $2; kinds[kind] }
    /^cause = / && causes[kind]++ && last !~ /^cause/ { print kind " twice" }
    { last = $0 }
    { has[kind, substr($0, 1, index($0, " ") - 1)] }
    /^  like = / { tested[kind] }
    END {
      for (kind in kinds) if (!((kind, "cause") in has && (kind, "fix") in has)) print kind " lacks a cause or a fix"
      for (kind in kinds) if (!(kind in tested || (kind, "silent") in has)) print kind " has no tested message"
    }' tests/fixtures/faults/*.tsv "${CATALOGUE[@]}"
  [[ -z $output ]]
}

@test "the catalogue has no stray line, and no pattern that an awk would read differently" {
  run --separate-stderr -0 in_kit with_catalogue fault-query.awk question=patterns
  [[ -z $stderr ]]
  run -1 env LC_ALL=C grep -E '[A-Z]|\{[0-9]|\[\[:|(^|[^\])\\[a-z]' <<<"$output"
}

@test "every kind that the kit prints in brackets is in the catalogue" {
  grep -rhoE '( \[|die_of |setting_fault |(error|warning|level") )[a-z]{3,}(-[a-z0-9]+)+[] ]' --exclude='*faults' src tools jobs/templates |
    grep -oE '[a-z]+(-[a-z0-9]+)+' | grep -vx cuda-kit | sort -u >"$WORK/printed"
  [[ -s $WORK/printed ]]
  run -1 grep -vxFf <(all_kinds) "$WORK/printed"
}

@test "describe_fault gives the cause and the fix, and fails for no such kind" {
  run -0 in_kit describe_fault time-limit-reached
  [[ ${lines[0]} == '[time-limit-reached] The job ran until'* && ${lines[1]} == *'make run MINUTES='* ]]
  run -1 in_kit describe_fault no-such-kind
}

@test "name_fault prints the kind alone, and nothing for harmless text" {
  run -0 in_kit name_fault <<<'sbatch: error: invalid partition specified: gpu2'
  [[ $output == queue-name-wrong ]]
  run -0 in_kit name_fault <tests/fixtures/faults/healthy.out
  [[ -z $output ]]
}

# bats test_tags=slow
@test "the manual's list of faults is current, under both awks" {
  for awk in mawk gawk; do
    use_awk "$awk"
    tools/dev/fault-pages "$BATS_TEST_TMPDIR/$awk"
    diff -r docs/faults "$BATS_TEST_TMPDIR/$awk" || fail 'Run: tools/dev/fault-pages'
  done
}
