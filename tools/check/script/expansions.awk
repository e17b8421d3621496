# Expands a word as Bash would, for follow.awk. What cannot be worked out becomes UNKNOWN.

BEGIN {
  # In an expanded text: where one word ends, and a mark that keeps an empty word.
  BREAK = "\001"
  KEEP = "\002"
  USUAL_SEPARATORS = " \t\n"
  VARIABLE_NAME = "^([A-Za-z_][A-Za-z0-9_]*|[0-9?@*#$!])"
}

# TEXT is a word as it was written. If MAY_SPLIT is set, give the result to split_fields.
function expand(text, may_split,   at, c, last, in_quotes, value, result) {
  # With no arguments, this is no word at all.
  if (may_split && text ~ /^"\$(@|\{@\})"$/ && !count_elements("@")) return ""
  if (may_split && text !~ /["'`(]/) text = expand_braces(text)
  for (at = 1; at <= length(text); at = last + 1) {
    c = value = substr(text, at, 1)
    last = at
    if (c == "\"") {
      in_quotes = !in_quotes
      value = KEEP
    } else if (c == "'" && !in_quotes) {
      last = at + index(substr(text, at + 1), "'")
      value = KEEP substr(text, at + 1, last - at - 1)
    } else if (c == "\\") {
      value = substr(text, ++last, 1)
      if (in_quotes && value !~ /[$`"\\]/) value = c value
    } else if (!in_quotes && match(substr(text, at), /^[$]'( |\\[nt])*'/)) {
      last = at + RLENGTH - 1
      value = KEEP substr(text, at + 2, RLENGTH - 3)
      gsub(/\\n/, "\n", value)
      gsub(/\\t/, "\t", value)
    } else if (c ~ /[$`]/) {
      last = end_of_expansion(text, at)
      value = value_of_expansion(substr(text, at, last - at + 1))
      if (in_quotes && substr(text, at, last - at + 1) ~ /^[$]([*]|[{].*[*]\]?[}])$/)
        gsub(BREAK, substr(separators(), 1, 1), value)
      # As in $'text', or the old form of arithmetic.
      if (substr(text, at, 2) ~ (in_quotes ? "^[$][[]" : "^[$][[\"']")) value = UNKNOWN
      if (may_split && !in_quotes) value = with_breaks(value)
    } else if (!in_quotes && at == 1 && c == "~") {
      value = unknown("where the home folder is")
    } else if (!in_quotes && may_split) {
      if (c ~ /[ \t\n]/) value = BREAK
      if (c == "*" && result !~ /[0-9=]$/) value = unknown("which files * stands for")
      if (substr(text, at) ~ /^\{[^}]*(,|\.\.)/) value = unknown("this list in braces")
    }
    result = result value
  }
  result = result ""
  if (may_split) return result
  gsub(KEEP, "", result)
  gsub(BREAK, " ", result)
  return result
}

function separators() { return is_set("IFS", 0) ? value_of["IFS", 0] : USUAL_SEPARATORS }

# Marks where the shell splits the value of an expansion that has no quotes.
function with_breaks(value) {
  if (separators() ~ /[^ \t\n]/) give_up("a $ with no quotes, after a change of $IFS")
  else if (separators() != "") gsub("[" separators() "]+", BREAK, value)
  return value
}

# As in  {2..6..2}000  or  {a,b}.sh.  Returns the words with blanks between them.
function expand_braces(text,   before, after, inside, items, count, n, result) {
  if (!match(text, /[{]([0-9]+\.\.[0-9]+(\.\.[0-9]+)?|[^{} $]*,[^{} $]*)[}]/)) return text
  before = substr(text, 1, RSTART - 1)
  inside = substr(text, RSTART + 1, RLENGTH - 2)
  after = substr(text, RSTART + RLENGTH)
  if (before ~ /[$]$/ || before ~ /[^ \t\n][ \t\n]/) return text
  count = split(inside, items, inside ~ /,/ ? "," : "[.][.]")
  if (inside !~ /,/)
    count = split(output_of_seq(items[1] " " (count == 3 ? items[3] " " : "") items[2]), items, " ")
  if (count == 0 || after ~ /[ \t\n][^ \t\n]/) return text
  for (n = 1; n <= count; n++) result = result " " before items[n] after
  return result
}

# Adds the words of an expanded text to the COUNT words in list[], and returns the new count.
function split_fields(text, list, count,   parts, part_count, n) {
  part_count = split(text, parts, BREAK)
  for (n = 1; n <= part_count; n++) {
    if (parts[n] == "") continue
    gsub(KEEP, "", parts[n])
    list[++count] = parts[n] ""
  }
  return count + 0
}

# Returns the position of the last character of the expansion that starts at AT.
function end_of_expansion(text, at) {
  if (substr(text, at, 1) == "$" && match(substr(text, at + 1), VARIABLE_NAME)) return at + RLENGTH
  nest = ""
  at = read_expansion(text, at)
  while (nest != "" && at < length(text)) at = read_character(text, at + 1)
  if (nest != "") give_up("this use of brackets or quotes")
  return at
}

function value_of_expansion(text) {
  if (text == "$") return text
  if (!is_running()) return UNKNOWN
  if (text ~ /^`/) return substituted(substr(text, 2, length(text) - 2))
  if (text ~ /^\$\([^(]/) return substituted(substr(text, 3, length(text) - 3))
  if (++expansion_depth > MOST_NESTING) give_up("so many expansions inside each other")
  if (text ~ /^\$\(\(.*\)\)$/) text = calculate(expand(substr(text, 4, length(text) - 5), 0))
  else if (text ~ /^\$\{/) text = value_in_braces(substr(text, 3, length(text) - 3))
  else text = text ~ /^\$\(/ ? UNKNOWN : read_variable(substr(text, 2), 0)
  expansion_depth--
  return text
}

function substituted(commands,   printed) {
  printed = output_of(commands)
  sub(/\n+$/, "", printed)
  return printed
}

# TEXT is what stands between ${ and }.
function value_in_braces(text,   name, element, rest, closing) {
  if (text ~ /^[#!]?[A-Za-z0-9_]+\[[@*]\]$/) {
    name = text
    gsub(/^[#!]|...$/, "", name)
    return text ~ /^#/ ? count_elements(name) : all_elements(name, text ~ /^!/)
  }
  if (text ~ /^[#!]./) {
    rest = value_in_braces(substr(text, 2))
    if (is_unknown(rest)) return UNKNOWN
    return text ~ /^#/ ? length(rest) : read_variable(rest, 0)
  }
  if (!match(text, VARIABLE_NAME)) return UNKNOWN
  name = substr(text, 1, RLENGTH)
  rest = substr(text, RLENGTH + 1)
  element = 0
  if (rest ~ /^\[/) {
    closing = index(rest, "]")
    element = calculate(expand(substr(rest, 2, closing - 2), 0))
    if (element ~ /^-/ && !is_unknown_array(name)) element = count_elements(name) + element
    rest = substr(rest, closing + 1)
  }
  if (rest == "") return read_variable(name, element)
  if (element == UNKNOWN) return UNKNOWN
  if (rest ~ /^:?[-=?]/) return value_or_default(name, element, rest)
  if (rest ~ /^:?[+]/) return value_if_set(name, element, rest)
  return edited(read_variable(name, element), rest)
}

function value_if_set(name, element, rest) {
  if (!is_set(name, element)) return ""
  # With a colon, an empty variable counts as not set.
  if (sub(/^:/, "", rest) && read_variable(name, element) == "") return ""
  return expand(substr(rest, 2), 0)
}

function value_or_default(name, element, rest,   wants_text, value) {
  wants_text = sub(/^:/, "", rest)
  if (is_set(name, element)) {
    value = read_variable(name, element)
    if (value != "" || !wants_text) return value
  }
  value = expand(substr(rest, 2), 0)
  if (rest ~ /^=/) set_variable(name, value)
  if (rest ~ /^\?/) {
    emit("unset", this_line, name)
    fail_for_unset()
  }
  return value
}

# Takes the end of ${x##pattern}, ${x%pattern}, ${x//pattern/text} or ${x:start}.
function edited(value, rest,   operator, pattern, new_text) {
  if (index(value, UNKNOWN)) return UNKNOWN
  if (rest ~ /^:[0-9]+$/) return substr(value, substr(rest, 2) + 1)
  if (!match(rest, /^(##?|%%?|\/\/?)/)) return UNKNOWN
  operator = substr(rest, 1, RLENGTH)
  pattern = substr(rest, RLENGTH + 1)
  if (operator ~ /\// && match(pattern, /\//)) {
    new_text = substr(pattern, RSTART + 1)
    pattern = substr(pattern, 1, RSTART - 1)
  }
  pattern = glob_as_regex(expand(pattern, 0))
  if (pattern == UNKNOWN || new_text !~ /^[A-Za-z0-9 ]*$/) return UNKNOWN
  if (operator == "/") sub(pattern, new_text, value)
  else if (operator == "//") gsub(pattern, new_text, value)
  else value = trimmed(value, operator, "^" pattern "$")
  return value
}

# One # or % takes away the shortest match, and two take the longest.
function trimmed(value, operator, pattern,   size, n, cut) {
  size = length(value)
  for (n = 0; n <= size; n++) {
    cut = length(operator) == 1 ? n : size - n
    if (operator ~ /#/ && substr(value, 1, cut) ~ pattern) return substr(value, cut + 1)
    if (operator ~ /%/ && substr(value, size - cut + 1) ~ pattern)
      return substr(value, 1, size - cut)
  }
  return value
}

function glob_as_regex(glob) {
  gsub(/\[!/, "[^", glob)
  gsub(/\./, "[.]", glob)
  gsub(/\?/, ".", glob)
  gsub(/\*/, ".*", glob)
  return glob ~ /^\^|[+$]/ ? UNKNOWN : simple_regex(glob)
}

# Only a pattern that every awk reads in the same way may be used, since a bad one would end awk.
function simple_regex(pattern,   range, atom) {
  gsub(/\[:digit:\]/, "0-9", pattern)
  gsub(/\[:alpha:\]/, "a-zA-Z", pattern)
  gsub(/\[:space:\]|\[:blank:\]/, " ", pattern)
  range = "0-[1-9]|1-[2-9]|2-[3-9]|3-[4-9]|4-[5-9]|5-[6-9]|a-z|A-Z"
  atom = "([A-Za-z0-9 ;:,_./-]|\\[\\^?(" range "|[0-9 ;.:])+\\])"
  return pattern ~ "^\\^?(" atom "[*+]?)+\\$?$" ? pattern : UNKNOWN
}
