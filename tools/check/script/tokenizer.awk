# Splits a script into commands, as a shell would. core/words.awk reads the quoting.
# Nothing is expanded, so a word may hold a $. For each command C from 1 to command_count:
#
#   command_line[C]      the line where it starts
#   command_word[C, N]   its words, of which there are command_size[C]
#   as_written[C, N]     each word with its quotes; is_here_string[C, N] is set if it follows <<<
#   command_end[C]       what ends it, such as ; or &&; "" for the end of a line
#   command_input[C]     the file after <, if any
#   command_outputs[C]   the files after >, with line breaks between them
#   command_stdout[C]    the one of them that takes the standard output
#   command_uses[C]      the variables that it reads with no default, with spaces between them
#   case_patterns[C]     the patterns of the case branch that it starts, with line breaks between them
#
# It also sets shell, first_command_line, and is_text[LINE] for each line of a here-document or
# of a long string.

BEGIN { LONGEST_LINE = 8192 }

function find_shell(   part) {
  shell = "sh"
  if (line[1] !~ /^#!/) return
  split(substr(line[1], 3), part, " ")
  shell = part[1]
  if (shell ~ /\/env$/) shell = part[2] == "-S" ? part[3] : part[2]
  sub(/.*\//, "", shell)
}

function read_commands(   number) {
  find_shell()
  for (number = 1; number <= line_count; number++) {
    if (heredocs_read < heredoc_count) {
      skip_heredoc_line(number)
    } else if (nest !~ /["']$/ && line[number] ~ /^[ \t]*(#|$)/) {
      if (nest == "") end_command("")
    } else if (length(line[number]) > LONGEST_LINE) {
      # Such a line is data, and what follows it cannot be read with any confidence.
      if (!first_command_line) first_command_line = number
      while (number < line_count) is_text[++number] = 1
    } else {
      read_line(number)
    }
  }
  end_command("")
}

function skip_heredoc_line(number,   text) {
  is_text[number] = 1
  text = line[number]
  gsub(/^\t+|["'\\]/, "", text)
  if (text == heredoc_end[heredocs_read + 1]) heredocs_read++
}

function read_line(number,   text, at, from) {
  text = line[number]
  if (nest ~ /["']$/) is_text[number] = 1
  if (!first_command_line) first_command_line = number
  # A string may go on for thousands of lines.
  word = substr(word, 1, 1000)
  written = substr(written, 1, LONGEST_LINE)
  for (at = 1; at <= length(text); at++) {
    if (!word_count && !in_word) start_line = number
    if (substr(text, at) == "\\" && innermost() != "'") return
    from = at
    at = read_character(text, at)
    if (in_word) written = written substr(text, from, at - from + 1)
  }
  # In csh, a quote ends with its line.
  if (shell ~ /csh$/) nest = ""
  if (nest == "") end_command("")
  else written = written "\n"
}

# This and the other read_ functions below return the position of the last character they read.
function read_character(text, at,   c, last) {
  c = substr(text, at, 1)
  if (c ~ /[$`]/ && innermost() != "'") return read_expansion(text, at)
  last = take_quoting(text, at)
  if (last) return last
  if (innermost() != "{") {
    if (c == "#" && starts_word(text, at)) return length(text)
    if (substr(text, at, 2) == "<<") return read_heredoc_start(text, at)
    if (c == "(" && !starts_subshell(text, at)) return open_bracket(text, at)
    if (nest == "") return read_unquoted(text, at)
  }
  add(c)
  if (c == (innermost() == "{" ? "}" : ")")) close_nest()
  return at
}

function starts_word(text, at) { return at == 1 || substr(text, at - 1, 1) ~ /[ \t;]/ }

# Another ( belongs to an array, a function's definition or arithmetic.
function starts_subshell(text, at) {
  return nest == "" && !in_word && !word_count && substr(text, at, 2) != "(("
}

# Whatever stands in the brackets stays in the word. The $ marks the word as one whose value is
# not known, also for an array or a function's ().
function open_bracket(text, at) {
  add("$" substr(text, at, 1))
  nest = nest substr(text, at, 1)
  return at
}

function read_expansion(text, at,   name) {
  if (match(substr(text, at), /^\$([A-Za-z_][A-Za-z0-9_]*|[1-9]|\{[A-Za-z0-9_]+\})/)) {
    name = substr(text, at, RLENGTH)
    gsub(/[${}]/, "", name)
    variables = variables " " name
  }
  if (substr(text, at, 2) ~ /^\$[({]/) return open_bracket(text, at + 1)
  add("$")
  if (substr(text, at, 1) != "`") return at
  add("`")
  if (innermost() == "`") close_nest()
  else nest = nest "`"
  return at
}

function read_unquoted(text, at,   c, pair) {
  c = substr(text, at, 1)
  pair = substr(text, at, 2)
  if (c ~ /[ \t]/) {
    end_word()
  } else if (in_test && c ~ /[&|<>]/) {
    add(c)
  } else if (c ~ /[<>]/ || pair == "&>") {
    return read_redirection(text, at)
  } else if (pair == "&&" || pair == "||" || pair == "|&") {
    end_command(pair)
    return at + 1
  } else if (c == "(" && is_before_pattern()) {
    # As in  (1) ...,  which means the same as  1) ...
    return at
  } else if (c ~ /[;&|()]/) {
    end_command(c)
  } else {
    add(c)
  }
  return at
}

function read_heredoc_start(text, at,   name) {
  if (substr(text, at, 3) == "<<<") {
    if (nest == "") start_here_string()
    return at + 2
  }
  # In arithmetic, << is a shift.
  if (nest ~ /\(\($/) return at + 1
  if (!match(substr(text, at), /^<<-?[ \t]*("[^"]+"|'[^']+'|[^ \t;&|<>()]+)/)) return at + 1
  name = substr(text, at + 2, RLENGTH - 2)
  at += RLENGTH - 1
  gsub(/^-?[ \t]*|["'\\]/, "", name)
  heredoc_end[++heredoc_count] = name
  return at
}

function start_here_string() {
  end_word()
  is_here_string[command_count + 1, word_count + 1] = 1
}

function read_redirection(text, at) {
  redirects_stdout = word !~ /^[2-9]$/
  # The number in 2>file is no word.
  if (word ~ /^[0-9]+$/) forget_word()
  end_word()
  match(substr(text, at), /^[<>&!|]+/)
  redirection = substr(text, at, RLENGTH)
  return at + RLENGTH - 1
}

function forget_word() {
  word = written = ""
  in_word = 0
}

function end_word() {
  if (!in_word) return
  if (redirection == "") {
    command_word[command_count + 1, ++word_count] = word
    as_written[command_count + 1, word_count] = written
  } else if (redirection == "<") {
    input_file = word
  } else {
    output_files = output_files "\n" word
    if (redirects_stdout) stdout_file = (redirection ~ />&/ ? "&" : "") word
  }
  if (word == "[[" || word == "]]") in_test = word == "[["
  redirection = ""
  forget_word()
  # The first pattern of a case may stand on the same line.
  if (!ends_case_header()) return
  end_command("")
  is_case_header[command_count] = 1
}

# True after  case WORD in,  and after the ;; that ends a branch.
function is_before_pattern(   c) {
  c = command_count
  if ((c + 1) in case_patterns) return 0
  if (c in is_case_header) return 1
  return c > 1 && !command_size[c] && (command_end[c - 1] command_end[c]) == ";;"
}

function ends_case_header(   c) {
  c = command_count + 1
  if (word_count < 3) return 0
  return as_written[c, word_count] == "in" && as_written[c, word_count - 2] == "case"
}

function end_command(separator) {
  end_word()
  if (word_count || separator != "" || (input_file stdout_file) != "") {
    command_line[++command_count] = start_line
    command_size[command_count] = word_count
    command_end[command_count] = separator
    command_input[command_count] = input_file
    command_outputs[command_count] = output_files
    command_stdout[command_count] = stdout_file
    command_uses[command_count] = variables
  }
  if (separator == "(") subshells++
  if (separator == ")" && subshells) subshells--
  else if (separator == ")") drop_case_patterns()
  word_count = in_test = 0
  redirection = input_file = output_files = stdout_file = variables = ""
}

# A ) that closes nothing ends the patterns of a case, as in  a | b) ...
function drop_case_patterns(   patterns) {
  do patterns = as_written[command_count--, 1] (patterns == "" ? "" : "\n" patterns)
  while (command_count && command_end[command_count] == "|")
  case_patterns[command_count + 1] = patterns
}
