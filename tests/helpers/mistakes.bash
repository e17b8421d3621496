# The corpus in tests/mistakes/. A program's first line ends in its [kind], and `// here` marks the lines to name.

kind_of() { sed -n '1s/.*\[\(.*\)\]$/\1/p' "$1"; }

# names_mistake FILE: $output has one finding, of the file's kind, with every marked line.
names_mistake() {
  local line
  [[ $(grep -cE ' \[[a-z-]+\]$' <<<"$output") == 1 ]] || fail "$1: not one finding" "$output" || return
  contains "[$(kind_of "$1")]" || return
  while IFS=: read -r line _; do
    grep -qE "${1##*/}:$line([^0-9]|\$)" <<<"$output" || fail "$1:$line is not named" "$output" || return
  done < <(grep -n '// here$' "$1")
}
