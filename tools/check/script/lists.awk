# Reads an option whose value is a list, as in  -l walltime=5:00,select=2:ncpus=4.
# Each item becomes an option of its own, with a name such as -l:walltime.
# For an item inside a chunk, option_chunk[N] is the number of the option that holds the chunk.

function item_name(item) {
  sub(/=.*/, "", item)
  return tolower(item)
}

function item_value(item) { return index(item, "=") ? substr(item, index(item, "=") + 1) : "" }

# For an item that is written as an option, such as --mem=4gb, returns its proper form; else "".
function as_list_item(text,   lists, name) {
  if (!split(says("takes-list"), lists, " ")) return ""
  sub(/^-+/, "", text)
  name = lists[1] ":" item_name(text)
  if ((role_of(name) != "" && text ~ /=/) || has("chunks", name)) return lists[1] " " text
  return ""
}

# Returns the position of the next option, as read_option does.
function read_list(number, at, option, list,   items, count, n, name) {
  # A comma within quotes, a variable or a template's marks may not separate two items.
  if (list ~ /["']|[({][^)}]*,/) {
    note_fact("unread-gpu-request")
    return 0
  }
  if (list ~ /=$/ && at < token_count && token[at + 1] !~ /^-/)
    return report_stray(number, "error", "there is a space after the = in " shown(list))
  gsub(/[ \t]/, "", list)
  count = split(list, items, ",")
  for (n = 1; n <= count; n++) {
    if (items[n] == "")
      return report_stray(number, error_unless_variant(), "a comma has no item beside it",
        "Do not put a space after a comma, and do not end the list with a comma.")
    name = option ":" item_name(items[n])
    if (name in first_option && has("first-stands", option)) {
      check_repeated_item(number, items[n], first_option[name])
      continue
    }
    add_option(number, name, item_value(items[n]))
    first_option[name] = option_count
    if (has("chunks", name)) read_chunks(option, option_count)
  }
  return at + 1
}

function check_repeated_item(number, item, first) {
  if (item_value(item) == option_value[first]) return
  report_unless_variant(number, "warning", "value-hardly-meant",
    shown(item) " is ignored, since the value on line " option_line[first] " is used",
    "Keep only one of the two values.")
}

# Chunks are joined by +. Each is a count of nodes, which may be left out, and then what each node
# needs, as in 2:ncpus=4:mem=1gb.
function read_chunks(option, owner,   number, text, chunks, chunk, items, count, n, nodes) {
  number = option_line[owner]
  text = option_value[owner]
  if (has_variable(text) || is_placeholder("nodes", text)) return note_unread(text)
  for (chunk = split(text, chunks, "+"); chunk > 0; chunk--) {
    count = split(chunks[chunk], items, ":")
    nodes += count && items[1] ~ /^[0-9]+$/ ? items[1] : 1
    for (n = 1; n <= count; n++) {
      if (item_value(items[n]) == "") continue
      add_option(number, option ":" item_name(items[n]), item_value(items[n]))
      option_chunk[option_count] = owner
    }
  }
  set_request(number, "nodes", sprintf("%.0f", nodes))
}
