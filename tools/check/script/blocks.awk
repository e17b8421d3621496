# Finds the blocks of a script, for follow.awk. Each keyword and each command becomes an item I:
#
#   item_kind[I]      the keyword, or command, function (for its name) or pattern (of a case)
#   item_command[I]   the tokenizer's command that holds it, and item_word[I] its first word there
#   item_end[I]       what ends it, such as && or |
#   next_part[I]      for a keyword, the next keyword of the same block

BEGIN {
  OPENS_BLOCK = "^(if|while|until|for|select|case|[{(])$"
  CONTINUES_BLOCK = "^(then|elif|else|do|pattern)$"
  CLOSES_BLOCK = "^(fi|done|esac|[})])$"
}

# gawk 5.2.1 may crash if a function is given an array's element that does not exist.
function word_of(c, at) { return at <= command_size[c] ? as_written[c, at] "" : "" }

function add_item(kind, c, at) {
  item_kind[++item_count] = kind
  item_command[item_count] = c
  item_word[item_count] = at
  item_end[item_count] = ""
  if (kind ~ CONTINUES_BLOCK || kind ~ CLOSES_BLOCK) {
    if (!open_blocks) return give_up("how these blocks are nested")
    next_part[last_part[open_blocks]] = item_count
    last_part[open_blocks] = item_count
  }
  if (kind ~ OPENS_BLOCK) last_part[++open_blocks] = item_count
  if (kind ~ CLOSES_BLOCK) open_blocks--
}

# Adds the items of the commands from FIRST on.
function find_items(first,   c, at, first_item) {
  for (c = first; c <= command_count; c++) {
    first_item = item_count + 1
    if (c in case_patterns) add_item("pattern", c, 0)
    for (at = 1; at <= command_size[c]; ) at = read_item(c, at)
    # What follows a ) is a command with no words.
    if (!command_size[c] && c > first && command_end[c - 1] == ")") item_command[--first_item] = c
    else if (!command_size[c] && command_input[c] != "") add_item("command", c, 1)

    if (command_end[c] ~ /[()]/) add_item(command_end[c], c, 0)
    else if (item_count >= first_item) item_end[item_count] = command_end[c]
    else if (command_end[c] == "&") give_up("a branch of `case` that falls through to the next")
  }
  if (open_blocks) give_up("how these blocks are nested")
}

# Returns the position of the next item's first word.
function read_item(c, at,   text) {
  text = word_of(c, at)
  if (text == "time" && word_of(c, at + 1) ~ /^[({]/) return at + 1
  if (text == "function") return read_function_name(c, at + 1)
  if ((text word_of(c, at + 1)) ~ /^[A-Za-z0-9_-]+\( *\)/) return read_function_name(c, at)
  if (text ~ KEYWORD || text ~ CLOSES_BLOCK) {
    add_item(text, c, at)
    return at + 1
  }
  add_item(text ~ OPENS_BLOCK ? text : "command", c, at)
  return command_size[c] + 1
}

function read_function_name(c, at) {
  add_item("function", c, at)
  if (word_of(c, at + 1) ~ /^\( *\)/) at++
  if (word_of(c, at) ~ /\{$/) add_item("{", c, at)
  return at + 1
}

function word_of_item(i, offset) { return word_of(item_command[i], item_word[i] + offset) }

# The last item of the command or block that starts at item I.
function last_item(i) {
  while (i < item_count && item_kind[i] ~ /^(function|!)$/) i++
  while (i in next_part) i = next_part[i]
  return i
}

# The last item of the commands, from item I on, that such separators join.
function end_of_chain(i, last, separators) {
  for (i = last_item(i); i < last && item_end[i] ~ separators; ) i = last_item(i + 1)
  return i
}

# True if these items end the script with a failure, as a branch does that reports an error.
function is_error_branch(first, last, depth,   i, name, body) {
  for (i = first; i <= last && depth < MOST_NESTING; i = end_of_chain(i, last, JOINS_CHAIN) + 1) {
    name = word_of_item(i, 0)
    if (name ~ /^(exit|return)$/) return word_of_item(i, 1) ~ /^"?[1-9$]/
    body = name in function_body ? function_body[name] : i
    if (item_kind[body] != "{") continue
    if (is_error_branch(body + 1, last_item(body) - 1, depth + 1)) return 1
  }
  return 0
}
