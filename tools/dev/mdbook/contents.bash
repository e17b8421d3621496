# Turns the manual's table of contents, docs/README.md, into mdBook's SUMMARY.md.

# list_below PAGE...: prints an entry for each page, one level down, with the page's own title.
list_below() {
  local page title
  for page; do
    title=$(read_text "$page" | sed -n '1,2 s/^# //p' | sed -n '1 { s/[][<]/\\&/g; p; }')
    printf '%s\n' "  - [${title:-$page}](<$page>)"
  done
}

# Prints the headings and the pages of docs/README.md, with paths from the top folder.
# For example, "- [Changelog](../CHANGELOG.md)" becomes "- [Changelog](<CHANGELOG.md>)".
listed_contents() {
  read_text docs/README.md | sed -n '
    s/^## /\n# /p
    /^ *- \[.*\.md)/ {
      s|](\([^)]*\.md\)).*|](<docs/\1>)|
      s|<docs/\.\./|<|
      p
    }'
}

# Prints the pages of the list of faults, in the order of the headings of its index.
fault_pages() { read_text docs/faults/README.md | sed -n 's|^## .*(\(.*\.md\))$|docs/faults/\1|p'; }

# It adds the exercises' tasks and the pages of faults, which docs/README.md does not list.
print_summary() {
  local line faults
  mapfile -t faults < <(fault_pages)
  printf '%s\n\n' '# Summary' '[cuda-kit](<README.md>)' '[Contents](<docs/README.md>)'
  while IFS= read -r line; do
    printf '%s\n' "$line"
    case $line in
      *'<docs/exercises.md>)') list_below exercises/*/task.md ;;
      *'<docs/faults/README.md>)') list_below "${faults[@]}" ;;
    esac
  done < <(listed_contents)
}
