# Gathers the manual's pages for mdBook. Call write_pages in the top folder of a release.
# The pages keep their paths, so the links between them need no change.
# OUT is the folder that mdBook reads.

# Longer than any fence that a source file may hold.
FENCE='`````'

# The pages that the table of contents lists, and the source files that they link to, as keys.
declare -A is_listed_page=() is_linked_source=()

is_picture_or_binary() { [[ $1 == *.svg ]] || { [[ -f $1 && -s $1 ]] && ! grep -qI '' "$1"; }; }

language_of() {
  case $1 in
    *.cu | *.cuh | *.h) echo cuda ;;
    *.c | *.cpp) echo cpp ;;
    *.sh | *.bash | *.bats) echo bash ;;
    *) echo text ;;
  esac
}

# print_source_page PATH: the page of a folder shows the folder's text files, but no answers.
print_source_page() {
  local path=$1 file
  printf '%s\n' "# \`$path\`"
  while IFS= read -r file; do
    if [[ $file != "$path" ]]; then
      if is_picture_or_binary "$file" || [[ $file == */@(solution.*|hints.md) ]]; then continue; fi
      printf '%s\n' "## \`$file\`"
    fi
    printf '%s\n' "$FENCE$(language_of "$file")" "$(<"$file")" "$FENCE"
  done < <(find "$path" -type f | sort)
}

# write_page PATH OUT: standard input becomes that page.
write_page() {
  local page=$2/$1
  mkdir -p "${page%/*}"
  cat >"$page"
}

# Prints each link to a file on standard input, as in ](../a.cu#L3).
file_links() { grep -oE '\]\([^):# ]+([# ][^)]*)?\)' | sort -u; }

# paths_from_top FOLDER PATH...: takes paths from that folder, and prints them from the top folder.
paths_from_top() {
  local folder=$1
  shift
  if (($# > 0)); then realpath -m --relative-to=. -- "${@/#/$folder/}"; fi
}

# add_page PAGE OUT: copies the page and its pictures. A browser would download a source file, so
# a link to the file PATH becomes a link to a page of its own, PATH.md.
add_page() {
  local page=$1 out=$2 folder text links targets paths number link target path
  folder=$(dirname "$page")
  text=$(read_text "$page")
  mapfile -t links < <(file_links <<<"$text")
  targets=("${links[@]#']('}")
  targets=("${targets[@]%%[#\ )]*}")
  mapfile -t paths < <(paths_from_top "$folder" "${targets[@]}")
  for number in "${!links[@]}"; do
    link=${links[number]} target=${targets[number]} path=${paths[number]}
    if [[ -n ${is_listed_page[$path]-} ]]; then
      continue
    elif [[ ! -e $path && $target != *[./]* ]]; then
      # This is C++, as in [=](int i).
      continue
    elif [[ ! -e $path || $path == .* ]]; then
      warn "$page links to $target, which is not in the kit, so that link will not work"
    elif is_picture_or_binary "$path"; then
      cp --parents "$path" "$out"
    else
      is_linked_source[$path]=yes
      text=${text//"$link"/"]($(realpath -m --relative-to="$folder" -- "$path.md"))"}
    fi
  done
  write_page "$page" "$out" <<<"$text"
}

# write_pages OUT
write_pages() {
  local out=$1 summary pages page path sources=()
  summary=$(print_summary)
  mapfile -t pages < <(sed -n 's/.*](<\(.*\)>)$/\1/p' <<<"$summary")
  for page in "${pages[@]}"; do
    [[ -f $page ]] || die "docs/README.md lists $page, but there is no such page"
    is_listed_page[$page]=yes
  done
  mkdir -p "$out"
  for page in "${pages[@]}"; do add_page "$page" "$out"; done

  while IFS= read -r path; do
    print_source_page "$path" | write_page "$path.md" "$out"
    sources+=("- [\`$path\`](<$path.md>)")
  done < <(printf '%s\n' "${!is_linked_source[@]}" | sort)
  printf '%s\n' '# Source files' 'The manual links to these files.' '' "${sources[@]}" \
    >"$out/sources.md"
  printf '%s\n' "$summary" '' '---' '- [Source files](sources.md)' "${sources[@]/#/  }" \
    >"$out/SUMMARY.md"
}
