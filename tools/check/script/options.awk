# Reads a directive's words as options, and reports what the scheduler could not read.
# For each option N from 1 to option_count:
#
#   option_line[N], option_name[N], option_value[N]
#   option_group[N]   the part of a heterogeneous job that it belongs to
#
# is_given[NAME] is set for each of their names. token[1..token_count] are the directive's words.

BEGIN { MOST_OPTIONS = 500 }

function is_variant_option(name) {
  return has("variant-takes-value", name) || has("variant-flag", name)
}

function takes_value(name) { return has("takes-value", name) || has("variant-takes-value", name) }

function is_flag(name) { return has("flag", name) || has("variant-flag", name) }

function is_option(name) { return takes_value(name) || is_flag(name) }

function list_options(list) { return split(says("takes-value") " " says("flag"), list, " ") }

# True if a value may touch its option, as in -pgpu.
function joins_letters() { return has("traits", "getopt") || has("traits", "posix") }

function add_option(number, name, value) {
  option_line[++option_count] = number
  option_name[option_count] = name
  option_value[option_count] = value
  option_group[option_count] = group_count + 0
  is_given[name] = 1
}

function read_directive(number, text,   at) {
  if (length(text) > LONGEST_LINE || ++directive_count > MOST_OPTIONS) return note_unread(text)
  if (text ~ /^[A-Za-z0-9:_]/ && !has("traits", "posix")) {
    if (has("traits", "strict") || text ~ /^[^ ]* +-/)
      misspelt(number,
        "a space must follow " prefix_of(scheduler) ", not " shown(substr(text, 1, 1)))
    return
  }
  if (!split_directive(number, text)) return
  for (at = 1; at <= token_count; at++)
    if (is_typographic(token[at])) return report_typography(number, text)
  if (token_count && token[1] !~ /^-/ && !reads_only_header()) {
    # This scheduler passes over such a line, so it may be meant as a comment.
    if (token_count == 2 && takes_value("-" token[1]))
      misspelt(number, shown(token[1]) " has no dash before it, so the line is ignored")
    return
  }
  at = 1
  while (at && at <= token_count && option_count < MOST_OPTIONS) at = read_option(number, at)
}

# Fills token[], and returns 0 if the directive cannot be split.
function split_directive(number, text) {
  token_count = split_words(text, token, has("traits", "getopt") ? "anywhere" : "after a blank")
  # POSIX has no comments in directives, so there a value may start with #.
  if (has("traits", "posix") && token_count && takes_value(token[token_count]))
    token_count = split_words(text, token, "")
  if (nest != "") {
    report(number, "error", "stray-text-in-directive", "a quote is left open",
      "Close the quote. If the text is a comment, put # before it.")
    return 0
  }
  if (has("traits", "posix") && stopped_at <= length(text))
    report_unless_variant(number, "error", "stray-text-in-directive",
      says("title") " refuses a comment in a directive", "Put the comment on a line of its own.")
  return 1
}

# Reads the option at token[at]. This, and each function that it returns through, returns the
# position of the next option, or 0 to leave the rest of the line.
function read_option(number, at,   text, name, equals) {
  text = name = token[at]
  if (has("separator", tolower(text))) {
    group_count++
    note_fact("heterogeneous", number)
    return at + 1
  }
  if (as_list_item(text) != "")
    return misspelt(number, shown(text) " is not an option", as_list_item(text))
  if (text !~ /^--?[A-Za-z]/) return report_stray_word(number, at)
  if (is_option(text)) return read_value(number, at, text)

  sub(/=.*/, "", name)
  equals = index(text, "=")
  if (text !~ /^--/ || !has("traits", "getopt")) return read_short_option(number, at, name)
  name = full_name(name)
  if (!is_option(name)) return report_unknown(number, name)
  if (!equals) return read_value(number, at, name)
  return take_option(number, at, name, substr(text, equals + 1))
}

# NAME is the token, up to any =.
function read_short_option(number, at, name,   text, letter) {
  text = token[at]
  letter = substr(text, 1, 2)
  if (length(name) > 3 && is_option("-" name))
    return misspelt(number, shown(name) " has one dash, so it is read as " letter, "-" text)
  if (is_option(name))
    return misspelt(number, shown(name) " needs a space before its value, not =",
      name " " substr(text, length(name) + 2))
  if (takes_value(letter) && (joins_letters() || text !~ /^-.[a-z_]+$/))
    return take_option(number, at, letter, substr(text, 3))
  # Several flags may be joined, as in -Hk.
  if (joins_letters() && is_option(letter) && length(text) < 10) {
    token[at] = "-" substr(text, 3)
    return read_option(number, at)
  }
  return report_unknown(number, name)
}

function read_value(number, at, name,   problem) {
  if (!takes_value(name)) return take_option(number, at, name, "")
  if (at == token_count || (token[at + 1] ~ /^--[a-z]/ && role_of(name) !~ /later|remark/)) {
    problem = has("traits", "posix") ? "" : ", so the next option is read as its value"
    return misspelt(number, shown(name) " has no value" problem)
  }
  if (token[at + 1] ~ /^=/)
    return report_stray(number, "error", "there is a space between " shown(name) " and =")
  return take_option(number, at + 1, name, token[at + 1])
}

# AT is the position of the option's last word.
function take_option(number, at, name, value,   placeholder) {
  if (is_variant_option(name))
    report_unless_variant(number, "error", "directive-misspelt",
      says("title") " has no option " shown(name), "That option is for " says("variant") ".")
  placeholder = placeholder_with_blanks(at)
  if (placeholder != "") {
    report_placeholder(number, "error", placeholder)
    set_request(number, role_of(name), UNUSABLE)
    return 0
  }
  if (has("takes-list", name)) return read_list(number, at, name, value)
  add_option(number, name, value)
  return at + 1
}

# getopt takes any beginning that only one option has.
function full_name(name,   known, n, found) {
  if (is_option(name) || has("no-longer", name)) return name
  for (n = list_options(known); n > 0; n--) {
    if (index(known[n], name) != 1) continue
    if (found != "") return name
    found = known[n]
  }
  return found == "" ? name : found
}
