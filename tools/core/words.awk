# Splits text into words as a shell would, but expands nothing.
#
# These variables describe the last text that was read:
#   word        the word so far
#   nest        the quotes that are open, the innermost last
#   opened_at   where the last quote was opened
#   stopped_at  where the reading stopped: at a comment, or just past the end

function add(text) { word = word text; in_word = 1 }

function innermost() { return substr(nest, length(nest)) }

function close_nest() { nest = substr(nest, 1, length(nest) - 1) }

# Reads the character at position `at` if it is a quote, an escape or inside quotes, and returns
# the position of the last character that it read. For any other character it returns 0.
function take_quoting(text, at,   c, inside) {
  c = substr(text, at, 1)
  inside = innermost()
  if (c == inside && c ~ /["']/) {
    close_nest()
  } else if (c == "\\" && inside != "'" && at < length(text)) {
    c = substr(text, ++at, 1)
    # Between double quotes, a backslash escapes only four characters.
    if (inside == "\"" && c !~ /[$`"\\]/) add("\\")
    add(c)
  } else if (inside ~ /["']/) {
    add(c)
  } else if (c ~ /["']/) {
    add("")
    nest = nest c
    opened_at = at
  } else {
    return 0
  }
  return at
}

function starts_comment(at, comment) {
  return comment == "anywhere" || (comment == "after a blank" && !in_word && at > 1)
}

# Fills list[] and returns its length. `comment` says where a # starts a comment:
# "anywhere", "after a blank", or nowhere if it is empty.
function split_words(text, list, comment,   at, last, c, count) {
  word = nest = ""
  in_word = count = 0
  for (at = 1; at <= length(text); at++) {
    c = substr(text, at, 1)
    last = take_quoting(text, at)
    if (last) {
      at = last
    } else if (c == "#" && starts_comment(at, comment)) {
      break
    } else if (c !~ /[ \t]/) {
      add(c)
    } else if (in_word) {
      list[++count] = word
      word = ""
      in_word = 0
    }
  }
  if (in_word) list[++count] = word
  stopped_at = at
  return count
}
