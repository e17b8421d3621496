# Prints plain strings, one of which stands in every line that the catalogue can match.
# grep finds those far faster than it does the patterns themselves.

# Tries each choice of the first innermost group in turn; with none left, takes the longest plain run.
function print_words(pattern,    before, after, choices, n, count, longest) {
  if (match(pattern, /\([^()]*\)/)) {
    before = substr(pattern, 1, RSTART - 1)
    after = substr(pattern, RSTART + RLENGTH)
    if (after ~ /^[?*+]/) return print_words(before "." substr(after, 2))
    count = split(substr(pattern, RSTART + 1, RLENGTH - 2), choices, "|")
    for (n = 1; n <= count; n++) print_words(before choices[n] after)
    return
  }
  count = split(pattern, choices, /.[?*]|[.+^$]/)
  for (n = 1; n <= count; n++) if (length(choices[n]) > length(longest)) longest = choices[n]
  if (!printed[longest]++) print longest
}

END {
  for (rule = 1; rule <= rule_count; rule++) {
    pattern = rule_pattern[rule]
    gsub(/\\.|\[[^]]*\]/, ".", pattern)
    gsub(/_\?/, "(_|)", pattern)
    count = split(pattern, pieces, "|")
    for (n = 1; n <= count; n++) {
      choice = choice pieces[n]
      # A | inside brackets belongs to its group.
      if (gsub(/\(/, "(", choice) != gsub(/\)/, ")", choice)) {
        choice = choice "|"
      } else {
        print_words(choice)
        choice = ""
      }
    }
  }
}
