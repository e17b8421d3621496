# Reads a SWEEP file. Each line that is not blank or a comment is a task. `part` says what to print:
#   count    how many tasks there are. At a bad line it fails, and prints  LINE: FAULT  and advice
#   script   for each task, the branch of a shell's `case` that sets its words
#   record   for each task, its line for the job's record
#   paths    TASK PATH,  for each word that may name a file

function refuse(fault, advice) {
  print NR ": " fault "\n" advice
  failed = 1
  exit 1
}

function quoted(text,   piece, count, n) {
  if (text ~ /^[A-Za-z0-9_.\/:,=+@%-]+$/) return text
  count = split(text, piece, "'")
  text = piece[1]
  for (n = 2; n <= count; n++) text = text "'\\''" piece[n]
  return "'" text "'"
}

# Word processors and web pages change dashes, quotes and spaces. Inside real quotes, they are text.
function without_typography(line,   at, last, clean, starts_word) {
  nest = ""
  for (at = 1; at <= length(line); at = last + 1) {
    starts_word = clean ~ /(^|[ \t=])$/
    if ((last = take_quoting(line, at))) {
      clean = clean substr(line, at, last - at + 1)
    } else if (substr(line, at, 2) == NO_BREAK_SPACE) {
      clean = clean " "
      last = at + 1
    } else if (starts_word && substr(line, at, 1) == "#") {
      return clean substr(line, at)
    } else if (starts_word && substr(line, at, 3) ~ TYPOGRAPHY) {
      refuse("a word starts with a typographic dash or quote",
        "Retype it as a plain - or \". To keep that character, put the word in plain quotes.")
    } else {
      clean = clean substr(line, at, 1)
      last = at
    }
  }
  return clean
}

BEGIN {
  NO_BREAK_SPACE = "\302\240"
  TYPOGRAPHY = "^(\342\200[\220-\224\230\234\236]|\342\210\222)"
}

/[\302\342]/ { $0 = without_typography($0) }
/^[ \t]*(#|$)/ { next }

{
  count = split_words($0, words, "after a blank")
  if (nest != "") {
    refuse("this line leaves a quote open: " nest,
      "Add the closing quote. If the quote is a part of the text, write \\" nest ".")
  }
  line = substr($0, 1, stopped_at - 1)
  if (match(line, /\\+$/) && RLENGTH % 2) {
    refuse("this line ends in a backslash", "Write all of a task's arguments on one line.")
  }
  gsub(/^[ \t]+|[ \t]+$/, "", line)
  tasks++
}

part == "record" { print "TASK_" tasks "_ARGUMENTS = " line }

part == "script" {
  line = ""
  for (n = 1; n <= count; n++) line = line (n > 1 ? " " : "") quoted(words[n])
  print "  " tasks ") sweep_words=(" line ") ;;"
}

part == "paths" {
  for (n = 1; n <= count; n++) print tasks, substr(words[n], index(words[n], "=") + 1)
}

END { if (part == "count" && !failed) print tasks + 0 }
