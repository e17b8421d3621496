# The one reader of a shell's quoting. It expands nothing. `word` grows, and `nest` holds what is open.

function add(text) { word = word text; in_word = 1 }

function innermost() { return substr(nest, length(nest)) }

function close_nest() { nest = substr(nest, 1, length(nest) - 1) }

# Reads the character at `at` if it is a quote, an escape, or quoted. Returns the place of the last
# character read, or 0 for a bare one, which is for the caller to judge.
function take_quoting(text, at,   c, inside) {
  c = substr(text, at, 1); inside = innermost()
  if (c == inside && c ~ /["']/) close_nest()
  else if (c == "\\" && inside != "'" && at < length(text)) {
    c = substr(text, ++at, 1)
    add(inside == "\"" && c !~ /[$`"\\]/ ? "\\" c : c)
  }
  else if (inside ~ /["']/) add(c)
  else if (c ~ /["']/) { add(""); nest = nest c; opened_at = at }
  else return 0
  return at
}

# Fills list[] and returns its length. A # ends the text "after a blank", "anywhere" or never, at `stopped_at`.
function split_words(text, list, comment,   at, last, c, count) {
  word = nest = ""; in_word = 0
  for (at = 1; at <= length(text); at++) {
    if ((last = take_quoting(text, at))) { at = last; continue }
    c = substr(text, at, 1)
    if (c == "#" && (comment == "anywhere" || comment == "after a blank" && !in_word && at > 1)) break
    if (c !~ /[ \t]/) add(c)
    else if (in_word) { list[++count] = word; word = ""; in_word = 0 }
  }
  if (in_word) list[++count] = word
  stopped_at = at
  return count + 0
}
