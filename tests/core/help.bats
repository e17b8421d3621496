#!/usr/bin/env bats
# make help, cuda-kit --help, and the help of each command.

load ../helpers/kit

setup() {
  plain_environment
  cd "$WORK" || return
  PATH=$ROOT/tools:$PATH
  mapfile -t KIT_COMMANDS < <(basename -s .bash "$ROOT"/tools/commands/*.bash)
  mapfile -t MAKE_COMMANDS < <(sed -n 's/^kit_commands .= //p' "$ROOT/tools/commands.mk" | xargs -n 1)
}

kit_make() { make -f "$ROOT/Makefile" "$@"; }

fits_one_screen() {
  (($(wc -l <<<"$output") < 24)) || fail 'it has 24 lines or more'
  (($(wc -L <<<"$output") <= 80)) || fail 'it is wider than 80 columns'
}

names_each() {
  local name
  for name; do grep -qw "$name" <<<"$output" || fail "it lacks $name" || return; done
}

@test "make help fits on one screen, starts with the first steps, and names every command" {
  run -0 kit_make help
  fits_one_screen
  [[ ${lines[1]} == 'First steps' && ${lines[3]} == '  make run '*'show its output' ]]
  names_each "${MAKE_COMMANDS[@]}"
}

@test "cuda-kit --help does too, and with no command it is an error" {
  run -0 cuda-kit --help
  fits_one_screen
  names_each "${KIT_COMMANDS[@]}"
  overview=$output
  run -2 --separate-stderr cuda-kit
  # shellcheck disable=SC2154 # Bats sets it.
  [[ -z $output && $stderr == "$overview" ]]
}

# bats test_tags=slow
@test "each command's help has an example and a page, and is in the manual's list" {
  for command in $(printf '%s\n' "${KIT_COMMANDS[@]}" "${MAKE_COMMANDS[@]}" | sort -u); do
    run -0 cuda-kit help "$command"
    grep -qE "^  (make|cuda-kit) $command" <<<"$output" || fail "$command has no example"
    [[ -f ${lines[-1]#Manual: } ]] || fail "$command names no page"
    (($(sed '$d' <<<"$output" | wc -L) <= 80)) || fail "the help of $command is too wide"
    grep -qF "| \`$command\` |" "$ROOT/docs/reference/commands.md" || fail "no row for $command"
  done
}

@test "COMMAND --help shows that command's settings and its caller's examples, and runs nothing" {
  run -0 cuda-kit submit missing.cu --help
  contains '  SWEEP ' 'time limit [15]' '  EXECUTABLE ' '  cuda-kit submit mine.cu'
  lacks HANDINS 'make submit'
  run -0 kit_make help grade
  contains '  HANDINS ' '  make grade HANDINS='
  lacks MINUTES 'cuda-kit grade'
  [[ ! -e logs && ! -e .cuda-kit ]]
}

@test "the help and the manual list every setting" {
  run -0 kit_make help settings
  page=$(<"$ROOT/docs/settings.md")
  while read -r name _; do
    contains "  $name "
    [[ $page == *"\`$name\`"* ]] || fail "docs/settings.md lacks $name"
  done < <(grep -v '^#' "$ROOT/tools/core/settings.tsv")
}

@test "help about something that is no command is refused" {
  for topic in nothing ../start '*' mdbook; do
    run -1 cuda-kit help "TOPIC=$topic"
    contains "there is no command $topic"
  done
}
