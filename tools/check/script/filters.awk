# Works out what a few small programs print, for follow.awk: those with which people build a word
# or cut a job's id out of a line. The output of any other program is UNKNOWN.

# words[at] is the program. INPUT is what it reads.
function output_of_program(words, at, count, input,   name, text) {
  name = words[at]
  text = joined(words, at + 1, count)
  if (name == "pwd") return START_FOLDER "\n"
  if (index(text, UNKNOWN)) return UNKNOWN
  if (name == "echo" && sub(/^-n /, "", text)) return text
  if (name == "echo") return text ~ /^-[neE]+( |$)/ ? UNKNOWN : text "\n"
  if (name == "printf") return output_of_printf(words[at + 1], words[at + 2], count - at)
  if (name == "expr") return output_of_expr(text, count - at)
  if (name == "seq") return output_of_seq(text)
  if (name == "realpath" && text ~ /^[^- ][^ ]*$/)
    return (text ~ /^\// ? "" : START_FOLDER "/") text "\n"
  if (name == "dirname") return sub(/\/[^\/ ]+$/, "", text) ? text "\n" : UNKNOWN

  # The rest are followed only for one line of input.
  if (index(input, UNKNOWN) || input ~ /\n./) return UNKNOWN
  if (name == "tee" || (name == "cat" && text == "")) return input
  if (name ~ /^(head|tail)$/ && text ~ /^(-(n ?)?[1-9])?$/) return input
  sub(/\n$/, "", input)
  if (name == "cut") text = output_of_cut(text, input)
  else if (name == "awk") text = output_of_awk(text, input)
  else if (name == "grep") text = output_of_grep(text, input)
  else if (name == "sed") text = output_of_sed(text, input)
  else if (name == "tr") text = output_of_tr(text, input)
  else text = UNKNOWN
  return text == UNKNOWN || text == "" ? text : text "\n"
}

function joined(words, first, last,   n, text) {
  for (n = first; n <= last; n++) text = text (n > first ? " " : "") words[n]
  return text ""
}

function output_of_printf(format, value, word_count) {
  gsub(/\\n/, "\n", format)
  if (format ~ /^-v/) give_up("`printf -v`")
  if (word_count != 2 || format !~ /^[^%\\]*%[sd][^%\\]*$/) return UNKNOWN
  if (format ~ /%d/ && value !~ /^(0|[1-9][0-9]*)$/) return UNKNOWN
  return substr(format, 1, index(format, "%") - 1) value substr(format, index(format, "%") + 2)
}

function output_of_expr(text, word_count) {
  if (word_count < 3 || text !~ /^[0-9]+( [-+*\/%] [0-9]+)+$/) return UNKNOWN
  return calculate(text) "\n"
}

function output_of_seq(text,   part, count, step, n, result) {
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

function output_of_awk(program, input,   separator, part, count) {
  separator = " "
  if (match(program, /^-F ?[ ;:,] /)) {
    separator = substr(program, RLENGTH - 1, 1)
    program = substr(program, RLENGTH + 1)
  }
  if (match(program, /^\/[A-Za-z ]+\//)) {
    if (!index(input, substr(program, 2, RLENGTH - 2))) return ""
    program = substr(program, RLENGTH + 1)
  }
  gsub(/[ ;()]/, "", program)
  if (program !~ /^\{print\$([1-9]|NF)\}$/) return UNKNOWN
  count = split(input, part, separator)
  gsub(/[^0-9]/, "", program)
  return part[program == "" ? count : program + 0] ""
}

# Takes the words of grep -o.
function output_of_grep(text, input,   pattern, result) {
  if (!match(text, /^(-[oEP]+ )+/) || substr(text, 1, RLENGTH) !~ /o/) return UNKNOWN
  pattern = substr(text, RLENGTH + 1)
  if (text ~ /^(-o )*-o?P/) gsub(/\\d/, "[0-9]", pattern)
  pattern = regex_of_tool(pattern, text ~ /^(-o )*-o?[EP]/)
  if (pattern == UNKNOWN || pattern ~ /^\^./) return UNKNOWN
  while (input != "") {
    if (!match(input, pattern)) break
    if (RLENGTH) result = result (result == "" ? "" : "\n") substr(input, RSTART, RLENGTH)
    input = substr(input, RSTART + (RLENGTH ? RLENGTH : 1))
  }
  return result ""
}

# In a basic expression, a + repeats only if it has a backslash.
function regex_of_tool(pattern, is_extended) {
  if (!is_extended && pattern ~ /(^|[^\\])\+/) return UNKNOWN
  if (!is_extended) gsub(/\\\+/, "+", pattern)
  return simple_regex(pattern)
}

# Takes a substitution that deletes, as in  s/.* //.
function output_of_sed(program, input,   is_extended, part, pattern) {
  is_extended = sub(/^-[Er] /, "", program)
  sub(/^-e /, "", program)
  if (program !~ /^s\/[^\/]+\/\/g?$/) return UNKNOWN
  split(program, part, "/")
  pattern = regex_of_tool(part[2], is_extended)
  if (pattern == UNKNOWN) return UNKNOWN
  if (program ~ /g$/) gsub(pattern, "", input)
  else sub(pattern, "", input)
  return input
}

function output_of_tr(options, input) {
  if (options !~ /^(-dc|-cd|-d -c|-c -d) (0-9|\[0-9\]|\[:digit:\])$/) return UNKNOWN
  gsub(/[^0-9]/, "", input)
  return input
}
