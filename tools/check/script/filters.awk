# Works out what a few small programs print, for follow.awk: those with which people build a word
# or cut a job's id out of a line. The output of any other program is UNKNOWN.

# words[at] is the program. INPUT is what it reads.
function output_of_program(words, at, count, input,   name, text) {
  name = words[at]
  text = joined(words, at + 1, count)
  if (name == "pwd") return read_variable("PWD", 0) "\n"
  if (name == "echo" && sub(/^-e /, "", text)) gsub(/\\n/, "\n", text)
  if (name == "echo") return sub(/^-n /, "", text) ? text : text "\n"
  if (name == "printf") return output_of_printf(words, at + 1, count)
  if (name == "tee" || (name == "cat" && text == "")) return input
  if (is_unknown(text)) return UNKNOWN
  if (name == "cat") return text_of_file(text)
  if (name == "expr") return output_of_expr(text, count - at)
  if (name == "seq") return output_of_seq(text)
  if (name ~ /^(realpath|readlink)$/ && count > at) return full_path(words[count]) "\n"
  if (name == "basename" && count == at + 1) return base_name(text) "\n"
  if (name == "dirname" && count > at) return folder_of(words[count]) "\n"
  if (name !~ /^(head|tail|cut|awk|grep|sed|tr|bc)$/) return UNKNOWN
  if (count > at + 1 && words[count] ~ /^[A-Za-z0-9_\/-]+\.[a-z]+$/) {
    input = text_of_file(words[count])
    text = joined(words, at + 1, count - 1)
  }
  return is_unknown(input) ? UNKNOWN : output_of_filter(name, text, input)
}

function output_of_filter(name, options, input,   lines, count, n, text, printed) {
  if (name == "tr" && options ~ /^(-s )?[ ,] \\n$/) {
    gsub("[" substr(options, length(options) - 3, 1) "]", "\n", input)
    return input
  }
  sub(/\n$/, "", input)
  count = split(input, lines, "\n")
  for (n = 1; n <= count; n++) {
    text = filtered_line(name, options, lines[n], n, count)
    if (text == UNKNOWN) return UNKNOWN
    if (text != "") printed = printed text "\n"
  }
  return printed ""
}

# TEXT is line NUMBER of COUNT.
function filtered_line(name, options, text, number, count,   wanted) {
  wanted = options
  gsub(/[^0-9]/, "", wanted)
  wanted = wanted == "" ? 10 : wanted + 0
  if (name == "head" && options ~ /^(-(n ?)?[0-9]+)?$/) return number <= wanted ? text : ""
  if (name == "tail" && options ~ /^(-(n ?)?[0-9]+)?$/) return number > count - wanted ? text : ""
  if (name == "tail" && options ~ /^-n ?[+][0-9]+$/) return number >= wanted ? text : ""
  if (name == "sed" && options ~ /^(-n [0-9]+ ?p|[0-9]+(q;|!)d)$/)
    return number == wanted ? text : ""
  if (name == "cut") return output_of_cut(options, text)
  if (name == "awk") return output_of_awk(options, text, number)
  if (name == "grep") return output_of_grep(options, text)
  if (name == "sed") return output_of_sed(options, text)
  if (name == "tr") return output_of_tr(options, text)
  if (name == "bc" && options == "" && text ~ /^[-+*\/() 0-9]+$/) return calculate(text)
  return UNKNOWN
}

function joined(words, first, last,   n, text) {
  for (n = first; n <= last; n++) text = text (n > first ? " " : "") words[n]
  return text ""
}

function folder_of(path) { return sub(/\/[^\/]+$/, "", path) ? path : "." }

# words[at] is the format, which is used again for as long as there are words.
function output_of_printf(words, at, count,   format, rest, value, printed) {
  if (at > count) return UNKNOWN
  format = words[at++]
  gsub(/\\n/, "\n", format)
  do {
    for (rest = format; match(rest, /%[sd]/); rest = substr(rest, RSTART + 2)) {
      value = at <= count ? words[at++] : ""
      printed = printed substr(rest, 1, RSTART - 1) value
    }
    printed = printed rest
  } while (at <= count && format ~ /%[sd]/)
  return format ~ /%[^sd]|\\/ ? printed UNKNOWN : printed
}

function output_of_expr(text, word_count) {
  if (word_count < 3 || text !~ /^[0-9]+( [-+*\/%] [0-9]+)+$/) return UNKNOWN
  return calculate(text) "\n"
}

function output_of_seq(text,   part, count, step, n, result) {
  if (text ~ /^[0-9]+$/) text = "1 " text
  if (text !~ /^[0-9]+ ([1-9][0-9]* )?[0-9]+$/) return UNKNOWN
  count = split(text, part, " ")
  step = count == 3 ? part[2] : 1
  if (length(text) > 30 || (part[count] - part[1]) / step > 100) return UNKNOWN
  for (n = part[1] + 0; n <= part[count] + 0; n += step) result = result sprintf("%.0f\n", n)
  return result
}

function output_of_cut(options, input,   separator, number, part) {
  if (options ~ /^-c ?[1-9][0-9]*-$/) {
    gsub(/[^0-9]/, "", options)
    return substr(input, options + 0)
  }
  if (!match(options, /(-f ?|--fields[= ])[1-9][0-9]?/)) return UNKNOWN
  number = substr(options, RSTART, RLENGTH)
  gsub(/[^0-9]/, "", number)
  if (RSTART == 1) options = substr(options, RLENGTH + 2)
  else if (RSTART + RLENGTH > length(options)) options = substr(options, 1, RSTART - 2)
  if (options == "") return input
  if (options !~ /^(-d ?|--delimiter[= ])[ ;:,.]$/) return UNKNOWN
  separator = substr(options, length(options))
  if (!index(input, separator)) return input
  return split(input, part, "[" separator "]") >= number + 0 ? part[number + 0] : ""
}

# Takes a program that prints a line or one field, as in  -v id=3 $1 == id {print $2}.
# INPUT is line NUMBER.
function output_of_awk(program, input, number,   separator, given, pair, part, side) {
  separator = " "
  while (match(program, /^(-F ?[ ;:,]|-v ?[A-Za-z_][A-Za-z0-9_]*=[0-9]+) /)) {
    if (program ~ /^-F/) separator = substr(program, RLENGTH - 1, 1)
    else if (split(substr(program, 3, RLENGTH - 3), pair, "=")) given[bare(pair[1])] = pair[2]
    program = substr(program, RLENGTH + 1)
  }
  if (match(program, /^\/[A-Za-z ]+\//)) {
    if (!index(input, substr(program, 2, RLENGTH - 2))) return ""
    program = substr(program, RLENGTH + 1)
  }
  given["NR"] = number
  given["NF"] = split(input, part, separator)
  part[0] = input
  program = bare(program)
  if (match(program, /^[$A-Za-z0-9_]+==[$A-Za-z0-9_]+/)) {
    split(substr(program, 1, RLENGTH), side, "==")
    program = substr(program, RLENGTH + 1)
    side[1] = awk_value(side[1], given, part)
    side[2] = awk_value(side[2], given, part)
    if (is_unknown(side[1] side[2]) || program !~ /^(\{[^{}]*\})?$/) return UNKNOWN
    if (!is_equal_in_awk(side[1], side[2])) return ""
  }
  if (program ~ /^(\{print\})?$/) return input
  if (program !~ /^\{print[$A-Za-z0-9_]+\}$/) return UNKNOWN
  return awk_value(substr(program, 7, length(program) - 7), given, part)
}

# awk compares two numbers by their values, and anything else as text.
function is_equal_in_awk(left, right) {
  if (left ~ /^[0-9.]+$/ && right ~ /^[0-9.]+$/) return left + 0 == right + 0
  return left == right
}

function bare(text) {
  gsub(/[ ;()]/, "", text)
  return text
}

# TEXT is a number, a variable of given[], or a field of part[].
function awk_value(text, given, part,   is_field) {
  is_field = sub(/^[$]/, "", text)
  if (text in given) text = given[text]
  if (text !~ /^[0-9]+$/) return UNKNOWN
  return is_field ? part[text + 0] "" : text ""
}

function output_of_grep(text, input,   flags, pattern, found, matches, result) {
  match(text, /^(-[oEPq]+ )*/)
  flags = substr(text, 1, RLENGTH)
  pattern = substr(text, RLENGTH + 1)
  if (pattern ~ /^-/) return UNKNOWN
  if (flags ~ /P/) gsub(/\\d/, "[0-9]", pattern)
  # Only what follows \K is printed.
  if (flags ~ /P/ && sub(/\\K/, "(", pattern)) pattern = pattern ")"
  else if (pattern ~ /[(]/) return UNKNOWN
  if (flags !~ /[EP]/) pattern = as_extended_regex(pattern)
  while (input != "") {
    matches = find_pattern(input, pattern, found)
    if (matches == UNKNOWN || flags ~ /q/) return UNKNOWN
    if (!matches) break
    if (flags !~ /o/) return input
    text = pattern ~ /[(]/ ? found["group"] : substr(input, found["start"], found["size"])
    if (text != "") result = result (result == "" ? "" : "\n") text
    if (pattern ~ /^\^/) break
    input = substr(input, found["start"] + (found["size"] ? found["size"] : 1))
  }
  return result ""
}

# In a basic expression, + and ( ) are special only after a backslash.
function as_extended_regex(pattern) {
  if (pattern ~ /(^|[^\\])[+()]/) return UNKNOWN
  gsub(/\\[+]/, "+", pattern)
  gsub(/\\[(]/, "(", pattern)
  gsub(/\\[)]/, ")", pattern)
  return pattern
}

# Takes a substitution that deletes, as in  s/.* //,  or that keeps only its group.
function output_of_sed(program, input,   flags, part, pattern, found, matches) {
  match(program, /^(-[Ernge]+ )*/)
  flags = substr(program, 1, RLENGTH)
  program = substr(program, RLENGTH + 1)
  if (program !~ /^s\/[^\/]+\/(\\1\/p?|\/[gp]?)$/) return UNKNOWN
  # Only -n together with p prints each changed line once.
  if ((flags ~ /n/) != (program ~ /p$/)) return UNKNOWN
  split(program, part, "/")
  pattern = flags ~ /[Er]/ ? part[2] : as_extended_regex(part[2])
  matches = find_pattern(input, pattern, found)
  if (matches == UNKNOWN || (part[4] == "g" && pattern ~ /[(]/)) return UNKNOWN
  if (!matches) return flags ~ /n/ ? "" : input
  if (part[4] == "g") {
    gsub(simple_regex(pattern), "", input)
    return input
  }
  if (part[3] == "") found["group"] = ""
  return substr(input, 1, found["start"] - 1) found["group"] \
    substr(input, found["start"] + found["size"])
}

function output_of_tr(options, input) {
  if (options ~ /^-d \\[nr]$/) return input
  if (options !~ /^(-dc|-cd|-d -c|-c -d) (0-9|\[0-9\]|\[:digit:\])$/) return UNKNOWN
  gsub(/[^0-9]/, "", input)
  return input
}
