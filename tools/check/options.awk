# Checks the words of one directive, and prints an `option` fact for each that doctor has a use for.

function check_directive(number, mark, text,   at) {
  if (length(text) > LONGEST_LINE || ++directive_count > 500) return
  if (text ~ /^[A-Za-z0-9:_]/ && !has("traits", "posix")) {
    if (has("traits", "strict") || text ~ /^[^ ]* +-/)
      emit("error", number, "directive-misspelt", "a blank must follow " mark ", not " shown(substr(text, 1, 1)))
    return note_ignored(text)
  }
  token_count = split_words(text, token, has("traits", "getopt") ? "anywhere" : "after a blank")
  # Where there are no remarks, a value may start with #.
  if (has("traits", "posix") && token_count && has("takes-value", token[token_count])) token_count = split_words(text, token, "never")
  if (nest != "")
    return emit("error", number, "stray-text-in-directive", "a quote is left open", "Close it, or put # before a remark.")
  if (has("traits", "posix") && stopped_at <= length(text))
    emit("kin-takes", number, "stray-text-in-directive", title_of[scheduler] " refuses a remark in a directive", "Put it on a line of its own.")
  for (at = 1; at <= token_count; at++)
    if (is_typographic(token[at])) return report_typography(number, mark, text)
  if (token_count && token[1] !~ /^-/ && !reads_surely()) {
    # This scheduler passes over such a line, so it may be a remark.
    if (has("takes-value", "-" token[1]) && token_count == 2)
      emit("error", number, "directive-misspelt", shown(token[1]) " has lost its dash, so the line is ignored")
    return
  }
  for (at = 1; at && at <= token_count;) at = check_option(number, at)
}

# A job name may be in any language. Invisible characters, curly quotes and a dash in place of - may not.
function is_typographic(text) {
  return text ~ /^-*(\342\200[\220-\225]|\342\210\222)|^--?[A-Za-z-]*[^ -~]/ && text !~ /^-[A-Za-z][^ -~]*$/ ||
    text ~ /\302[\240\255]|\342\200[\200-\221\234\235\257]|\357\273\277|\343\200\200|(^|=)\342\200\230|^[\226\227]|^\240/
}

function report_typography(number, mark, text,   what) {
  what = text ~ /\342\200[\220-\225]|\342\210\222/ ? "a typographic dash" : text ~ /\302\240/ ? "a no-break space" : \
    text ~ /\342\200[\230-\235]/ ? "typographic quotes" : "a character that is not ASCII"
  gsub(/\302\240|\342\200[\200-\212\257]|\343\200\200/, " ", text)
  gsub(/\342\200[\220-\225]|\342\210\222/, "-", text)
  gsub(/\342\200[\230-\235]/, "\"", text)
  gsub(/[^\t -~]/, "", text)
  if (has("traits", "getopt") && text ~ /^ *-[a-z][a-z][a-z]/) sub(/-/, "--", text)
  emit("error", number, "non-ascii-in-directive", "this directive has " what, "You probably mean:  " mark text)
  note_ignored(text)
}

# Checks the option at token[at]. Returns the place of the next, or 0 to leave the rest of the line.
function check_option(number, at,   text, name, value, attached) {
  text = name = token[at]
  if (has("separator", tolower(text))) { component++; emit("option", number, "component"); return at + 1 }
  if (text !~ /^--?[A-Za-z]/) return report_stray(number, at)
  if (is_list_item(text)) return misspelt(number, shown(text) " is no option", list_item)
  if (text ~ /^--/ && has("traits", "getopt")) {
    if ((attached = index(text, "="))) { name = substr(text, 1, attached - 1); value = substr(text, attached + 1) }
    name = full_name(name)
  } else if (!is_option(text)) {
    sub(/=.*/, "", name)
    if (length(name) > 3 && is_option("-" name))
      return misspelt(number, shown(name) " has one dash, so it is read as " substr(name, 1, 2), "-" text)
    if (is_option(name))
      return misspelt(number, shown(name) " takes a blank before its value, not =", name " " substr(text, length(name) + 2))
    if (has("takes-value", substr(text, 1, 2)) && (joins_letters() || text !~ /^-.[a-z_]+$/)) {
      name = substr(text, 1, 2); value = substr(text, 3); attached = 1
    } else if (joins_letters() && has("flag", substr(text, 1, 2))) return 0
  }
  if (!is_option(name)) return report_unknown(number, name)
  if (has("kin-sign", name)) {
    emit("kin-sign", number)
    emit("kin-takes", number, "directive-misspelt", title_of[scheduler] " has no option " shown(name), "It is " first_word[scheduler, "kin"] "'s.")
  }

  if (!attached && has("takes-value", name)) {
    if (at == token_count || token[at + 1] ~ /^--[a-z]/ && role_of[scheduler, name] !~ /later|remark/)
      return misspelt(number, shown(name) " has no value" (has("traits", "posix") ? "" : ", so it takes the next option for one"))
    if ((value = token[++at]) ~ /^=/)
      return emit("error", number, "stray-text-in-directive", "a blank stands between " shown(name) " and =") + 0
  }
  if ((text = spaced_placeholder(at)) != "") {
    sub(/^-[^=]*=/, "", text)
    report_placeholder(number, "error", text)
    return emit("option", number, role_of[scheduler, name], "$") + 0
  }
  option_given[name] = 1
  if (has("takes-list", name)) return check_list(number, name, value) ? at + 1 : 0
  check_value(number, name, value)
  return at + 1
}

function joins_letters() { return has("traits", "getopt") || has("traits", "posix") }

# True for a list's item that is written as an option, such as --mem=4gb. Sets `list_item` to what it should be.
function is_list_item(text,   list) {
  list = first_word[scheduler, "takes-list"]
  sub(/^-+/, "", text)
  list_item = list " " text
  return role_of[scheduler, list ":" item_name(text)] != "" && text ~ /=/ || has("chunks", list ":" item_name(text))
}

function is_option(name) { return has("takes-value", name) || has("flag", name) }

# getopt takes any beginning that only one option has.
function full_name(name,   known, count, found) {
  if (is_option(name) || has("no-longer", name)) return name
  for (count = split(option_list[scheduler], known, " "); count; count--)
    if (index(known[count], name) == 1) found = found == "" ? known[count] : name
  return found == "" ? name : found
}

function misspelt(number, problem, meant) {
  emit("error", number, "directive-misspelt", problem, meant == "" ? "" : "You probably mean:  " meant)
  note_ignored(line[number])
  return 0
}

# A site may add options of its own, so only a near miss is taken for a mistake.
function report_unknown(number, name,   known, count, at, meant) {
  count = has("no-longer", name) ? 0 : split(option_list[scheduler], known, " ")
  for (at = 1; at <= count && meant == ""; at++)
    if (length(name) > 3 && (edit_distance(tolower(name), known[at]) <= (length(name) > 7 ? 2 : 1) || index(known[at], name) == 1))
      meant = known[at]
  emit(meant != "" || (name ~ /^--/) != has("traits", "getopt") && count ? "refused" : "unknown", number, "directive-misspelt",
       title_of[scheduler] " has no option " shown(name), meant != "" ? "Did you mean " meant "?" : "")
  note_ignored(line[number])
  return 0
}

function report_stray(number, at,   text) {
  text = token[at]
  sub(/=.*/, "", text)
  if (at == 1 && (is_option("--" text) || is_option("-" text)))
    return misspelt(number, shown(text) " has lost its dash", (is_option("--" text) ? "--" : "-") token[at])
  if (is_list_item(token[at])) return misspelt(number, shown(token[at]) " is no option", list_item)
  return report_text(number, shown(token[at]) " is neither an option nor an option's value")
}

function report_text(number, problem, advice) {
  emit(first_word[scheduler, "kin"] == "" ? "error" : "kin-ignores", number, "stray-text-in-directive", problem, advice)
  note_ignored(line[number])
  return 0
}

function check_value(number, name, value,   role, first) {
  role = role_of[scheduler, name]
  first = record_count + 1
  value = doubted(number, name, role, value)
  if (has("traits", "posix")) note_posix_value(number, name, role, value)
  else if (role != "") emit("option", number, role, value)
  if (joins_letters() && role ~ /^(time|queue|account|qos|reservation|folder|name|mail)$|log$|memory$/)
    override(component SUBSEP (role == "memory" || has("traits", "posix") && role == "account" ? name : role), role, first)
}

function note_posix_value(number, name, role, value) {
  voiding[name ":" value] = 1
  if (role == "shell" && line[1] !~ /^#!/) { shell = value; sub(/.*\//, "", shell) }
  if (role == "queue" && value ~ /^[^$]*@/) emit("option", number, "cluster", value)
  if (role ~ /log$/ && value ~ /%[jJxAaIu]/)
    emit("warning", number, "variable-in-directive", shown(value) " has another scheduler's % pattern, which is not filled in here",
         "Name a folder, and each job gets a file of its own there.")
  # Another host's folders cannot be seen from here.
  if (role !~ /log$/ || value !~ /^[A-Za-z0-9.-]+:/) emit("option", number, role == "" ? "other" : role, value, name)
}

function drop_voided(   given, role) {
  for (given in voiding)
    for (role = 0; role < 2; role++) if (has("voids", given "=" (role ? "log" : "error_log"))) override(SUBSEP (role ? "log" : "error_log"), "")
}

# Reports what is doubtful in a value, and returns it: after a $, if it is not to be taken as it stands.
function doubted(number, name, role, value) {
  sub(/:/, " ", name)
  if (role ~ TYPED_ROLE && role != "gpus" && value == "" || role == "resources" && value ~ /:$/) {
    emit(role ~ /time|nodes|tasks|cores/ ? "error" : "warning", number, "placeholder-in-directive", shown(name) " is left unfilled")
    value = "$"
  } else if (is_placeholder(role, value)) {
    report_placeholder(number, role ~ TYPED_ROLE ? "error" : "warning", value)
    value = "$" value
  } else if (role != "later" && (value ~ /\$[A-Za-z0-9_{(]|`/ || role ~ /log|folder/ && value ~ /^~/)) {
    # The job runs under an odd name. A log in an odd folder may be made or lost.
    emit(role ~ /log$|^folder$/ && first_word[scheduler, "kin"] != "" ? "kin-differs" : \
         role ~ /^(name|remark|mail|folder|log|error_log|variables)$/ ? "warning" : "error", number,
         "variable-in-directive", shown(value) " is not expanded in a directive",
         role ~ /log/ && value ~ /JOB_?ID/ && first_word[scheduler, "job-id-pattern"] != "" ? \
         "The job's id is " first_word[scheduler, "job-id-pattern"] " here." : "")
    value = "$" value
  } else doubt_value(number, role, value)
  return value
}

# The last value wins, so what was said of the one before is dropped. A time or an amount must still be readable.
function override(key, role, first,   at) {
  for (at = first_record[key]; at && at <= last_record[key]; at++)
    if (role !~ TYPED_ROLE || record[at] ~ /^warning/) delete record[at]
  first_record[key] = first; last_record[key] = record_count
}
