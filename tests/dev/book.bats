#!/usr/bin/env bats
# make book, and its web site in a real browser.
# bats file_tags=slow
# shellcheck disable=SC2016

load ../helpers/kit

# browse SITE: prints what book.html finds there, in a browser that prefers dark pages.
browse() {
  chromium --headless --no-sandbox --disable-gpu --disable-background-networking \
    --no-proxy-server '--host-resolver-rules=MAP * ~NOTFOUND' "--user-data-dir=$WORK/browser" \
    --force-dark-mode --allow-file-access-from-files --virtual-time-budget=600000 \
    --dump-dom "file://$ROOT/tests/dev/book.html?$1" 2>/dev/null | sed -n '/<pre>/,/<\/pre>/p'
}

# As an instructor might write it, in an editor on Windows.
add_instructors_exercise() {
  local folder=exercises/50-range
  mkdir "$folder"
  touch "$folder"/{check,exercise}.cu
  echo '// the secret answer' >"$folder/solution.cu"
  cp docs/course/heat.png "$folder/plot.PNG"
  printf '%s\r\n' $'\xef\xbb\xbf# 50. The range [0, n) of a vector<float>' '![A plot](plot.PNG)' \
    '[A line](exercise.cu#L3), [the check](check.cu "It is empty") and [all the files](.)' \
    >"$folder/task.md"
}

setup() {
  require chromium "$ROOT/.deps/tools/bin/mdbook"
  plain_environment
  PATH+=:$ROOT/.deps/tools/bin
  mkdir "$WORK/kit"
  cd "$WORK/kit" || return
  (cd "$ROOT" && source tools/release/files.bash && tar -c "${RELEASE_PATHS[@]}") | tar -x
}

@test "the site works from disk: links, pictures, search, CUDA's colours, a phone's width, dark pages" {
  mkdir -p build/book
  echo mine >build/book/CNAME
  in_kit 'cd "$1" && write_output build/book/old-page.html <<<old' "$PWD"
  add_instructors_exercise
  run -0 make book
  lacks 'will not work'
  run -1 grep -r 'the secret answer' build/book
  [[ -e build/book/CNAME && ! -e build/book/old-page.html ]]
  # It must not depend on where it was built.
  mv build/book "$WORK/site"

  run -0 browse "$WORK/site"
  lacks 'broken:' 'too wide:'
  has_line finished 'light text on a dark page' 'found: docs/course/transpose.html'
  has_line 'highlighted: __global__' 'highlighted: threadIdx'
  while read -r page; do
    has_line "page: ${page%.md}.html"
  done < <(find docs exercises/*/task.md -name '*.md')
  for lesson in src/*.cu; do has_line "page: $lesson.html"; done
  grep -qF 'The range [0, n) of a vector&lt;float&gt;' "$WORK/site/toc.html"
}

@test "a private file never reaches the site, and a page that is missing is named" {
  chmod 600 docs/first-job.md
  run -2 make book
  contains 'left out docs/first-job.md' 'lists docs/first-job.md, but there is no such page'
  [[ ! -e build/book ]]
}
