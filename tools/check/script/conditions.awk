# Works out the status of test, [ ] and [[ ]], for follow.awk. It is UNKNOWN for all but a single
# comparison, or a question about a file that is known to exist.

BEGIN {
  COMPARISON["-eq"] = "=="
  COMPARISON["-ne"] = "!="
  COMPARISON["-lt"] = "<"
  COMPARISON["-le"] = "<="
  COMPARISON["-gt"] = ">"
  COMPARISON["-ge"] = ">="
}

function status_of_test(words, count,   first, n, result) {
  if (words[1] != "test") count--
  for (n = 2; n <= count; n++) if (index(words[n], UNKNOWN)) return UNKNOWN
  first = words[2] == "!" ? 3 : 2
  if (count < first) result = 0
  else if (count == first) result = words[first] != ""
  else if (count == first + 1) result = holds_for_one(words[first], words[count])
  else if (count == first + 2) result = holds_for_two(words[first], words[first + 1], words[count])
  else result = UNKNOWN
  if (result == UNKNOWN) return UNKNOWN
  return first == 3 ? result : !result
}

function holds_for_one(operator, text) {
  if (operator == "-z") return text == ""
  if (operator == "-n") return text != ""
  return operator ~ /^-[efrx]$/ && plain_path(text) in is_there ? 1 : UNKNOWN
}

function holds_for_two(left, operator, right) {
  if (operator in COMPARISON) {
    if (left !~ /^-?[0-9]+$/ || right !~ /^-?[0-9]+$/) return UNKNOWN
    return operate(left + 0, COMPARISON[operator], right + 0)
  }
  if (operator == "=~") return simple_regex(right) == UNKNOWN ? UNKNOWN : left ~ simple_regex(right)
  if (operator !~ /^(=|==|!=)$/ || right ~ /[*?[]/) return UNKNOWN
  return (left "" == right "") == (operator != "!=")
}
