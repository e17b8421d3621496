# Gathers the manual's pages for mdBook. Call write_pages in the top folder of a release.
# The pages keep their paths, so the links between them need no change.

# Longer than any fence that a source file may hold.
FENCE='`````'

# list_below PAGE...: prints an entry for each page, one level down, with the page's own title.
list_below() {
  local page title
  for page; do
    title=$(sed -n '/^# / { s///p; q; }' "$page")
    printf '%s\n' "  - [$title]($page)"
  done
}

# Prints the headings and the links of docs/README.md, with paths from the top folder.
listed_contents() {
  sed -n -e 's/^## /\n# /p' \
    -e '/^ *- \[/ { s|](|](docs/|; s|(docs/\.\./|(|; s/\.md).*/.md)/p; }' docs/README.md
}

# Prints mdBook's table of contents. It adds the exercises, and the stages of the list of faults.
print_summary() {
  local line stages
  mapfile -t stages < <(sed -n 's|^## .*(\(.*\.md\))$|docs/faults/\1|p' docs/faults/README.md)
  printf '%s\n\n' '# Summary' '[cuda-kit](README.md)' '[Contents](docs/README.md)'
  while IFS= read -r line; do
    printf '%s\n' "$line"
    case $line in
      *'(docs/exercises.md)') list_below exercises/*/task.md ;;
      *'(docs/faults/README.md)') list_below "${stages[@]}" ;;
    esac
  done < <(listed_contents)
}

# links_of PAGE: prints the targets of its links that are files or folders here.
links_of() {
  local page=./$1 target
  while IFS= read -r target; do
    if [[ -e ${page%/*}/$target ]]; then printf '%s\n' "$target"; fi
  done < <(grep -oE '\]\([^)#]+[)#]' "$page" | sed 's/^..//; s/.$//' | sort -u)
}

language_of() {
  case $1 in
    *.cu | *.cuh | *.h) echo cuda ;;
    *.c | *.cpp) echo cpp ;;
    *.sh | *.bash | *.bats) echo bash ;;
    *) echo text ;;
  esac
}

# print_source_page PATH: the page of a folder shows all of the folder's files.
print_source_page() {
  local path=$1 file
  printf '%s\n' "# \`$path\`"
  while IFS= read -r file; do
    if [[ $file != "$path" ]]; then printf '%s\n' "## \`$file\`"; fi
    printf '%s\n' "$FENCE$(language_of "$file")" "$(<"$file")" "$FENCE"
  done < <(find "$path" -type f | sort)
}

# add_source PATH BOOK: a browser would download a source file, so the file gets a page, PATH.md.
add_source() {
  local path=$1 book=$2
  mkdir -p "$(dirname "$book/$path")"
  print_source_page "$path" >"$book/$path.md"
  printf '%s\n' "$path" >>"$scratch/sources"
}

# add_page PAGE BOOK: copies the page and its pictures, and adds the sources that it links to.
add_page() {
  local page=$1 book=$2 text target path
  text=$(<"$page")
  while IFS= read -r target; do
    if [[ $target == *.md ]]; then continue; fi
    path=$(realpath --relative-to=. -- "$(dirname "$page")/$target")
    if [[ $path == ..* ]]; then die "$page links to $target, which is outside the kit"; fi
    if [[ $path == *.@(svg|png|jpg|jpeg|gif|pdf) ]]; then
      cp --parents "$path" "$book"
    else
      add_source "$path" "$book"
      text=${text//"]($target)"/"](${target%/}.md)"}
    fi
  done < <(links_of "$page")
  mkdir -p "$(dirname "$book/$page")"
  printf '%s\n' "$text" >"$book/$page"
}

# print_source_list BOOK: also writes the page that leads to the sources.
print_source_list() {
  local book=$1 entries
  entries=$(sort -u "$scratch/sources" | sed 's/.*/- [`&`](&.md)/')
  printf '%s\n\n' '# Source files' 'These are the files that the manual links to.' "$entries" \
    >"$book/sources.md"
  printf '\n%s\n' '---' '- [Source files](sources.md)'
  printf '  %s\n' "${entries//$'\n'/$'\n'  }"
}

# write_pages BOOK: fills that folder.
write_pages() {
  local book=$1 page summary
  mkdir -p "$book"
  summary=$(print_summary)
  while IFS= read -r page; do
    [[ -f $page ]] || die "docs/README.md lists $page, but there is no such page"
    add_page "$page" "$book"
  done < <(sed -n 's/.*](\(.*\))$/\1/p' <<<"$summary")
  printf '%s\n' "$summary" "$(print_source_list "$book")" >"$book/SUMMARY.md"
}
