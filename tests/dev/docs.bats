#!/usr/bin/env bats
# Holds the manual to the product. docs/contributing/testing.md explains the marks above its code blocks.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit
load ../helpers/exercises

setup() {
  cd "$ROOT" || return
  mapfile -t PAGES < <(find README.md CONTRIBUTING.md docs -name '*.md' | sort)
}

# copy_for_page PAGE FOLDER: a copy of $KIT. To save building, it has only the lessons that the page's
# code blocks name, and the checks are ready for make learn.
copy_for_page() {
  local page=$1 folder=$2 built=$KIT text lesson name
  text=$(sed -n '/^```/,/^```$/p' "$ROOT/$page")
  KIT=$folder clone_seed "$built"
  find "$built" -mindepth 1 -maxdepth 1 -name '.*' -exec cp -a -t "$folder" {} +
  if grep -q '^\$ make learn' "$ROOT/$page"; then
    build_teaching_seed
    cp -an "$TEACHING_SEED/build" "$folder"
  fi
  for lesson in "$folder"/src/*; do
    name=${lesson##*/} name=${name%.*}
    if [[ $name != @(include|add_cuda) && $text != *"$name"* ]]; then rm -r "$lesson"; fi
  done
}

# pages_run MARK [WRAPPER...]: runs each page's blocks with that mark, in one shell, in a fresh kit.
pages_run() {
  local page kit count=0
  new_built_kit
  (cd "$ROOT" && source tools/release/files.bash && tar -c "${RELEASE_PATHS[@]}") | tar -x --skip-old-files
  make jobs >/dev/null
  for page in "${PAGES[@]}"; do
    grep -qxF "<!-- $1 -->" "$ROOT/$page" || continue
    kit=$WORK/page$((++count))
    copy_for_page "$page" "$kit"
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
  require gfortran solutions
  pages_run run bash .doc.sh
}

@test "the commands for a cluster give the output shown, in the sandbox" {
  require slurm lmod nvcc solutions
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
  links=$(grep -HoE '\]\([^)# ]+[)#]' "${PAGES[@]}")
  # Bats makes each command slow, so a shell of its own walks the links.
  run -0 bash -c 'while IFS=: read -r page link; do
      page=./$page target=${link:2:-1}
      [[ $target == http* || -e ${page%/*}/$target ]] || echo "$page: no $target"
    done' <<<"$links"
  [[ -z $output ]]
}

@test "every page that a message, a lesson or an exercise names exists" {
  named=$(grep -rohE 'docs/[A-Za-z0-9/_-]+\.md' --exclude=shipped.txt exercises src tools | sort -u)
  [[ $named == *docs/first-job.md* ]]
  for page in $named; do
    [[ -f $page ]] || fail "there is no $page"
  done
}

@test "every make command and setting that a page names exists" {
  while read -r _ goal; do
    [[ $goal == @(all|build) || -f tools/commands/$goal.bash || -x tools/dev/$goal ]] || fail "no make $goal"
  done < <(grep -ohE '(`|\$ )make [a-z]+' "${PAGES[@]}" | sed 's/^\$ //' | sort -u)
  while read -r name; do
    grep -q "^$name	" tools/core/{settings,options}.tsv || fail "no setting $name"
  done < <(grep -ohE '(`|\$ )make [^`'\''"|&]*' "${PAGES[@]}" | grep -oE ' [A-Z_]+=' | tr -d ' =' | sort -u)
}

@test "a link to a heading leads to one" {
  run -0 awk '
    function has_heading(file, anchor,   line, found) {
      while ((getline line < file) > 0) {
        if (!sub(/^#+ /, "", line)) continue
        line = tolower(line); gsub(/[^a-z0-9_ -]/, "", line); gsub(/ /, "-", line)
        if (line == anchor) found = 1
      }
      close(file)
      return found
    }
    {
      for (rest = $0; match(rest, /\]\([^):# ]+\.md#[^)]+/); rest = substr(rest, RSTART + RLENGTH)) {
        split(substr(rest, RSTART + 2, RLENGTH - 2), part, "#")
        folder = FILENAME; sub(/[^\/]*$/, "", folder)
        if (!has_heading("./" folder part[1], part[2])) print FILENAME ":" FNR ": no heading " part[2]
      }
    }' "${PAGES[@]}"
  [[ -z $output ]]
}

@test "every figure is shown with a description, has a title and a background of its own, and loads nothing" {
  for figure in docs/figures/*.svg; do
    grep -qE "!\[[^]]{30,}\]\([./]*figures/${figure##*/}\)" "${PAGES[@]}" || fail "no page shows and describes $figure"
    grep -q '<svg .*viewBox=' "$figure" && grep -q '<title>..*</title>' "$figure" || fail "$figure needs a viewBox and a title"
    grep -m 1 -oE '<rect [^>]*' "$figure" | grep -qE '^<rect width="100%" height="100%"( rx="[0-9]+")? fill="(white|#f[0-9a-f]f[0-9a-f]f[0-9a-f])"/$' ||
      fail "$figure must start with a light rect of 100% by 100%, for dark pages"
    ! grep -E '<script|href=|@import|currentColor|prefers-color-scheme' "$figure" || fail "$figure depends on more than itself"
  done
}

@test "every page of the course is in its index, opens with its aims, and closes with an exercise, key points and questions" {
  for page in docs/course/*.md; do
    [[ $page != */README.md ]] || continue
    grep -qF "](${page##*/})" docs/course/README.md || fail "the index lacks $page"
    [[ $(grep '^## ' "$page" | tr '\n' ,) == '## What you will learn,'*'## Exercise,## Key points,## Questions,' ]] ||
      fail "$page lacks the first heading, or the last three"
    questions=$(sed '1,/^## Questions$/d' "$page" | grep -cE '^\*\*[0-9]+\.\*\* ')
    ((questions >= 2 && $(grep -cxF '</details>' "$page") == questions)) || fail "$page needs questions, each with an answer to unfold"
    sed '1,/^## Exercise$/d' "$page" | grep -qE 'Try this|make learn EXERCISE=' || fail "$page sets nothing to do"
  done
}

@test "the course sets each exercise once, by its whole name, and no other" {
  endings=$(awk 'FNR == 1 { ending = 0 } /^## Exercise$/ { ending = 1 } ending' docs/course/*.md)
  diff <(printf '%s\n' exercises/*/exercise.* | cut -d/ -f2) <(grep -oE 'make learn EXERCISE=[a-z0-9-]+' <<<"$endings" | cut -d= -f2 | sort)
}

@test "the glossary is in order, and each term has a page" {
  rows=$(sed '1,/^|---/d' docs/reference/glossary.md)
  cut -d'|' -f2 <<<"$rows" | tr -cd '[:alnum:]\n' | LC_ALL=C sort -cfs
  run -1 grep -v '\.md[^|]*) |$' <<<"$rows"
}
