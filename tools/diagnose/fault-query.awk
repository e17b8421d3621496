# Prints one kind's text for a key; or, with no kind, the patterns under a key ("patterns" gives all).

END {
  if (kind != "") {
    if (!((kind, key) in field)) exit 1
    print field[kind, key]
    exit
  }
  for (rule = 1; rule <= rule_count; rule++)
    if (key == "patterns" || key == rule_key[rule]) print rule_pattern[rule]
}
