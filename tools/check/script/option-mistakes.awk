# The messages for a directive that cannot be read. Each returns 0, so that the rest of its line
# is left alone.

function misspelt(number, problem, meant) {
  report(number, "error", "directive-misspelt", problem, meant ? "You probably mean:  " meant : "")
  note_unread(line[number])
  return 0
}

function report_stray(number, level, problem, advice) {
  report(number, level, "stray-text-in-directive", problem, advice "")
  note_unread(line[number])
  return 0
}

function report_stray_word(number, at,   name, dashes) {
  name = token[at]
  sub(/=.*/, "", name)
  dashes = is_option("--" name) ? "--" : "-"
  if (at == 1 && is_option(dashes name))
    return misspelt(number, shown(name) " has no dash before it", dashes token[at])
  return report_stray(number, error_unless_variant(),
    shown(token[at]) " is neither an option nor an option's value")
}

# The closest spelling, or else a longer option that starts with NAME.
function nearest_option(name,   known, count, n, too_far, distance, closest, longer) {
  if (length(name) <= 3) return ""
  too_far = length(name) > 7 ? 3 : 2
  count = list_options(known)
  for (n = 1; n <= count; n++) {
    if (longer == "" && index(known[n], name) == 1) longer = known[n]
    distance = edit_distance(tolower(name), known[n])
    if (distance >= too_far) continue
    too_far = distance
    closest = known[n]
  }
  return closest != "" ? closest : longer ""
}

# A site may add options of its own, in the scheduler's usual form. So only a near miss, or an
# option of another form, is taken for a mistake. A trial has the last word.
function report_unknown(number, name,   problem, meant, has_usual_form) {
  problem = says("title") " has no option " shown(name)
  note_unread(line[number])
  if (trial == "accepted") return 0
  if (!has("no-longer", name)) {
    meant = nearest_option(name)
    has_usual_form = (name ~ /^--/) == has("traits", "getopt")
    if (meant != "" || !has_usual_form) {
      report(number, "error", "directive-misspelt", problem, meant ? "Did you mean " meant "?" : "")
      return 0
    }
  }
  if (is_named_by_refusal(name)) report(number, "error", "directive-misspelt", problem, new_name(name))
  else report(number, "warning", "directive-misspelt", problem ", unless this site has added it",
    new_name(name))
  return 0
}

# The advice for an option that has been renamed; "" for any other.
function new_name(name,   pairs, n, part) {
  for (n = split(says("renamed"), pairs, " "); n > 0; n--) {
    split(pairs[n], part, "=")
    if (part[1] == name) return "Newer versions call it " part[2] "."
  }
  return ""
}

function is_named_by_refusal(name,   words) {
  words = " " tolower(ENVIRON["refusal"]) " "
  gsub(/[^a-z0-9_-]/, " ", words)
  return index(words, " " tolower(name) " ") > 0
}

BEGIN {
  CURLY_QUOTE = "\342\200[\230-\235]"
  WIDE_SPACE = "(\302\240|\342\200[\200-\212\257]|\343\200\200)"
  # A soft hyphen, the characters with no width, and a byte-order mark.
  INVISIBLE = "(\302\255|\342\200[\213-\221]|\357\273\277)"
  # The dashes and the no-break space of Windows-1252.
  WINDOWS_DASH_OR_SPACE = "[\226\227\240]"
}

# A job's name may be in any language. But an option's name, and the marks round a value, may not.
function is_typographic(text) {
  if (text ~ "^-*" LONG_DASH || text ~ "^" WINDOWS_DASH_OR_SPACE) return 1
  if (text ~ /^--?[A-Za-z-]*[^ -~]/ && text !~ /^-[A-Za-z][^ -~]*$/) return 1
  if (text ~ WIDE_SPACE || text ~ INVISIBLE) return 1
  # A single closing quote may be an apostrophe.
  return text ~ /\342\200[\234\235]|(^|=)\342\200\230/
}

function report_typography(number, text,   what) {
  if (text ~ LONG_DASH) what = "a typographic dash"
  else if (text ~ NO_BREAK_SPACE) what = "a no-break space"
  else if (text ~ CURLY_QUOTE) what = "typographic quotes"
  else what = "a character that is not ASCII"
  gsub(WIDE_SPACE, " ", text)
  gsub(LONG_DASH, "-", text)
  gsub(CURLY_QUOTE, "\"", text)
  gsub(/[^\t -~]/, "", text)
  # An editor makes one long dash out of two short ones.
  if (has("traits", "getopt") && text ~ /^ *-[a-z][a-z][a-z]/) sub(/-/, "--", text)
  report(number, "error", "non-ascii-in-directive", "this directive has " what,
    "You probably mean:  " prefix_of(scheduler) text)
  note_unread(text)
  return 0
}
