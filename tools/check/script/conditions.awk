# Works out the status of test, [ ] and [[ ]], for follow.awk. The holds functions return 1, 0 or
# UNKNOWN.

BEGIN {
  COMPARISON["-eq"] = "=="
  COMPARISON["-ne"] = "!="
  COMPARISON["-lt"] = "<"
  COMPARISON["-le"] = "<="
  COMPARISON["-gt"] = ">"
  COMPARISON["-ge"] = ">="
}

function status_of_test(words, count,   closing) {
  if (words[1] == "test") return negated(holds(words, 2, count))
  closing = words[1] == "[" ? "]" : "]]"
  if (words[count] != closing)
    report(this_line, "error", "script-syntax", "this test does not end with a separate " closing,
      "A bracket needs a space on each side.")
  return negated(holds(words, 2, count - 1))
}

function negated(result) { return result == UNKNOWN ? UNKNOWN : !result }

function holds(words, first, last,   n) {
  for (n = first + 1; n < last; n++)
    if (words[n] ~ /^(-o|[|][|])$/) return joined_results(words, first, n, last, 1)
  for (n = first + 1; n < last; n++)
    if (words[n] ~ /^(-a|&&)$/) return joined_results(words, first, n, last, 0)
  if (last < first) return 0
  if (words[first] == "!") return negated(holds(words, first + 1, last))
  if (last == first) return holds_for_one("-n", words[first])
  if (last == first + 1) return holds_for_one(words[first], words[last])
  if (last == first + 2) return holds_for_two(words[first], words[first + 1], words[last])
  return UNKNOWN
}

# Word AT is the operator. If one side is DECISIVE, so is the whole.
function joined_results(words, first, at, last, decisive,   left, right) {
  left = holds(words, first, at - 1)
  if (left == decisive) return left
  right = holds(words, at + 1, last)
  return left == UNKNOWN && right != decisive ? UNKNOWN : right
}

function holds_for_one(operator, text) {
  if (operator == "-z") return negated(holds_for_one("-n", text))
  # An inherited variable is not empty.
  if (operator == "-n") return text == UNKNOWN && cause !~ /^\$/ ? UNKNOWN : text != ""
  if (operator == "-v") return is_set(text, 0)
  return operator ~ /^-[defrsx]$/ && plain_path(text) in is_there ? 1 : UNKNOWN
}

function holds_for_two(left, operator, right) {
  if (operator in COMPARISON) {
    if (left !~ /^-?[0-9]+$/ || right !~ /^-?[0-9]+$/) return UNKNOWN
    return operate(left + 0, COMPARISON[operator], right + 0)
  }
  if (operator == "=~") return matches_regex(left, right)
  if (operator == "!=") return negated(matches_glob(left, right))
  return operator ~ /^==?$/ ? matches_glob(left, right) : UNKNOWN
}

function matches_glob(text, glob) {
  if (is_unknown(text glob)) return UNKNOWN
  if (glob !~ /[*?[(]/) return text "" == glob ""
  glob = glob_as_regex(glob)
  return glob == UNKNOWN ? UNKNOWN : text ~ "^" glob "$"
}

function matches_regex(text, pattern,   found, result) {
  forget_variable("BASH_REMATCH")
  result = find_pattern(text, pattern, found)
  if (result != 1) return result
  set_element("BASH_REMATCH", 0, substr(text, found["start"], found["size"]))
  set_element("BASH_REMATCH", 1, found["group"])
  return 1
}

# Returns 1, 0 or UNKNOWN. Fills found["start"] and found["size"], and found["group"] for the one
# pair of ( ) that the pattern may have.
function find_pattern(text, pattern, found,   part, whole, from, to) {
  whole = pattern
  if (pattern ~ /^[^()]*\([^()*+][^()]*\)([^()*+][^()]*)?$/) gsub(/[()]/, "", whole)
  whole = simple_regex(whole)
  if (whole == UNKNOWN || is_unknown(text) || length(text) > 100) return UNKNOWN
  if (!match(text, whole)) return 0
  found["start"] = RSTART
  found["size"] = RLENGTH
  found["group"] = ""
  text = substr(text, RSTART, RLENGTH)
  gsub(/^\^|\$$/, "", pattern)
  if (split(pattern, part, /[()]/) != 3) return 1
  # Each part takes as much as it can, from the left.
  for (from = length(text); from >= 0; from--) {
    if (!matches_all(substr(text, 1, from), part[1])) continue
    for (to = length(text); to >= from; to--) {
      found["group"] = substr(text, from + 1, to - from)
      if (!matches_all(found["group"], part[2])) continue
      if (matches_all(substr(text, to + 1), part[3])) return 1
    }
  }
  return UNKNOWN
}

function matches_all(text, pattern) {
  if (pattern == "") return text == ""
  return simple_regex(pattern) != UNKNOWN && text ~ "^" simple_regex(pattern) "$"
}
