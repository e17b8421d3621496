# Loads the fault catalogue (faults/README.md has its format) for the awk program that follows:
#   kinds[1..kind_count], title[KIND], field[KIND, KEY],
#   and for 1..rule_count: rule_kind[], rule_key[], rule_pattern[].

function add_rule(key, pattern) {
  gsub(/'/, "([^a-z0-9 ]+)", pattern)
  rule_kind[++rule_count] = entry
  rule_key[rule_count] = key
  rule_pattern[rule_count] = pattern
}

function add_entry_line(key, value) {
  if (key == "title") {
    stage_title = value
  } else if (key ~ /^(sure|stuck|likely|maybe|weak|stray|clue)$/) {
    add_rule(key, value)
  } else if (key ~ /^(cause|fix|tell|doctor|silent|unless)$/) {
    if ((entry, key) in field) value = field[entry, key] "\n" value
    field[entry, key] = value
  } else {
    print FILENAME ":" FNR ": not a line of the catalogue: " $0 > "/dev/stderr"
  }
}

reading != "text" {
  if (/^\[[a-z0-9-]+\]$/) {
    entry = substr($0, 2, length($0) - 2)
    # A scheduler's file may add to a kind that is already there.
    if (entry in title) next
    kinds[++kind_count] = entry
    title[entry] = stage_title
    add_rule("named", "\\[" entry "\\]")
  } else if (!/^(#|$)/) {
    add_entry_line($2 == "=" ? $1 : "", substr($0, length($1) + 4))
  }
  next
}
