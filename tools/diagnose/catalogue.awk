# Loads the fault catalogue for the awk program that follows.
# docs/contributing/fault-catalogue.md has its format.
#
#   kinds[1..kind_count], title[KIND], field[KIND, KEY]   the entries
#   term[NAME]                                            the patterns that rules share
#   rule_kind[R], rule_key[R], rule_pattern[R]            the rules, for R in 1..rule_count
#   rule_has[R, KEY]                                      a rule's conditions and examples
#   case_kind[C], case_has[C, KEY]                        the cases, for C in 1..case_count

BEGIN {
  split("with without not-after unless", CONDITIONS, " ")
  RULE_KEY = "^(sure|if-failed|else|maybe)$"
}

function complain(text) { print FILENAME ":" FNR ": " text ": " $0 > "/dev/stderr" }

function expanded(pattern,   name, done) {
  gsub(/'/, "([^a-z0-9 ]+)", pattern)
  while (match(pattern, /[{][a-z-]+[}]/)) {
    name = substr(pattern, RSTART + 1, RLENGTH - 2)
    if (!(name in term)) complain("no such term")
    done = done substr(pattern, 1, RSTART - 1) "(" term[name] ")"
    pattern = substr(pattern, RSTART + RLENGTH)
  }
  return done pattern
}

# Joins a further value to what the table has under that key.
function append(table, key, separator, value) {
  if (key in table) value = table[key] separator value
  table[key] = value
}

# Rule 0 holds the conditions that stand above an entry's rules, and so hold for them all.
function add_rule(key, pattern,   n) {
  this_rule = ++rule_count
  this_case = 0
  rule_kind[this_rule] = this_kind
  rule_key[this_rule] = key
  rule_pattern[this_rule] = pattern
  for (n in CONDITIONS)
    if ((0, CONDITIONS[n]) in rule_has) rule_has[this_rule, CONDITIONS[n]] = rule_has[0, CONDITIONS[n]]
}

function start_entry(kind,   n) {
  for (n in CONDITIONS) delete rule_has[0, CONDITIONS[n]]
  this_kind = kind
  # A scheduler's file may add to a kind that is already there.
  is_addition = kind in title
  if (!is_addition) {
    kinds[++kind_count] = kind
    title[kind] = stage_title
    add_rule("named", "\\[" kind "\\]")
  }
  this_rule = this_case = 0
}

function start_case(pattern) {
  this_case = ++case_count
  case_kind[this_case] = this_kind
  case_has[this_case, "pattern"] = pattern
}

function add_text(key, value) {
  if (key == "otherwise") {
    key = "fix"
    value = OTHERWISE value
  }
  if (this_case) return append(case_has, this_case SUBSEP key, "\n", value)
  # Another scheduler's advice would only confuse.
  if (is_addition && scheduler != "" && !index(FILENAME, "/" scheduler "/faults")) return
  append(field, this_kind SUBSEP key, "\n", value)
}

function add_choices(key, pattern) {
  if (key ~ /^[{]/) append(term, substr(key, 2, length(key) - 2), "|", pattern)
  else if (key ~ RULE_KEY) append(rule_pattern, this_rule, "|", pattern)
  else append(rule_has, this_rule SUBSEP key, "|", pattern)
}

function add_entry_line(key, value) {
  if (key != "or") last_key = key
  if (key == "or") add_choices(last_key, expanded(value))
  else if (key == "title") stage_title = value
  else if (key == "case") start_case(value)
  else if (key ~ RULE_KEY) add_rule(key, expanded(value))
  else if (key ~ /^([{][a-z-]+[}]|with|without|not-after|unless)$/) add_choices(key, expanded(value))
  else if (key ~ /^(cause|fix|otherwise|tell|doctor|silent)$/) add_text(key, value)
  else if (key == "like" && this_case) add_text(key, value)
  else if (key ~ /^(as-written|stuck|warnings|like|unlike)$/) rule_has[this_rule, key] = value
  else complain("not a line of the catalogue")
}

reading != "text" {
  if (/^\[[a-z0-9-]+\]$/) start_entry(substr($0, 2, length($0) - 2))
  else if (!/^( *#|$)/) add_entry_line($2 == "=" ? $1 : "", substr($0, index($0, "=") + 2))
  next
}
