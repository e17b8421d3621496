#!/usr/bin/env bats
# Holds the manual to the product. docs/testing.md explains the marks above its code blocks.
# shellcheck disable=SC2016
# bats file_tags=slow

load helpers/kit

setup() {
  cd "$ROOT" || return
  mapfile -t PAGES < <(find README.md CONTRIBUTING.md docs -name '*.md' | sort)
}

# pages_run MARK [WRAPPER...]: runs each page's blocks with that mark, in one shell, in a fresh kit.
pages_run() {
  local page kit count=0
  new_built_kit
  cp -r "$ROOT"/tests/{fixtures,mistakes} tests
  make jobs >/dev/null
  for page in "${PAGES[@]}"; do
    grep -qxF "<!-- $1 -->" "$ROOT/$page" || continue
    kit=$WORK/page$((++count))
    cp -a "$KIT" "$kit"
    awk -v mark="<!-- $1 -->" -v dir="$kit" -f "$ROOT/tests/helpers/doc-blocks.awk" "$ROOT/$page"
    (cd "$kit" && "${@:2}" </dev/null >/dev/null 2>&1) || true
    for expected in "$kit"/.doc.*.expected; do
      awk -f "$ROOT/tests/helpers/doc-match.awk" "$expected" "${expected%.*}.actual" ||
        fail "$page:${expected//*.doc./}: the page shows" "$(<"$expected")" 'but the command gave' "$(cat "${expected%.*}.actual")" ||
        failed=yes
    done
  done
  ((count > 0)) && [[ -z ${failed-} ]]
}

@test "the commands that run anywhere give the output shown" {
  require gfortran
  pages_run run bash .doc.sh
}

@test "the commands for a cluster give the output shown, in the sandbox" {
  require slurm lmod nvcc
  pages_run 'run: sandbox' bash -c 'PATH=${REAL_NVCC%/*}:$PATH make sandbox CMD="bash .doc.sh"'
}

@test "every console block is run, tested elsewhere, or marked with what it needs" {
  run -0 awk '/^```console/ && last !~ /^<!-- (run|run: sandbox|needs: (gpu|cluster)|tested: tests\/.*) -->$/ { print FILENAME ":" FNR }
    { last = $0 }' "${PAGES[@]}"
  [[ -z $output ]]
  while IFS=': ' read -r page _ _ file _; do
    grep -qF "as_shown_in $page" "$file" || fail "$file does not compare its output with $page"
  done < <(grep -H '^<!-- tested: ' "${PAGES[@]}")
}

@test "code that a page quotes stands in its file" {
  run -0 awk '
    function trimmed(text) { sub(/^[ \t]+/, "", text); return text }
    /^<!-- from: / { file = $3; fences = 0; split("", has); while ((getline line < file) > 0) has[trimmed(line)]; close(file); next }
    file && /^```/ { if (++fences == 2) file = ""; next }
    file && NF && trimmed($0) != "..." && !(trimmed($0) in has) { print FILENAME ":" FNR ": not in " file }' "${PAGES[@]}"
  [[ -z $output ]]
}

@test "links lead to files that exist" {
  for page in "${PAGES[@]}"; do
    while read -r target; do
      [[ $target == http* || -e $(dirname "$page")/$target ]] || fail "$page: no $target"
    done < <(grep -oE '\]\([^)# ]+[)#]' "$page" | sed 's/^](//; s/.$//')
  done
}

@test "every make command and setting that a page names exists" {
  while read -r _ goal; do
    [[ $goal == @(all|build) || -x tools/$goal || -x tools/dev/$goal ]] || fail "no make $goal"
  done < <(grep -ohE '(`|\$ )make [a-z]+' "${PAGES[@]}" | sed 's/^\$ //' | sort -u)
  while read -r name; do
    [[ $name == @(CMD|SCRIPT|SOURCE|JOB|LOG|EXERCISE|HANDINS|PREFIX) ]] || grep -q "^$name	" tools/core/settings.tsv || fail "no setting $name"
  done < <(grep -ohE '(`|\$ )make [^`'\''"|&]*' "${PAGES[@]}" | grep -oE ' [A-Z_]+=' | tr -d ' =' | sort -u)
}
