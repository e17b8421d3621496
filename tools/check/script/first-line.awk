# The rules for a script's #! line.

function check_first_line(   problem) {
  if (line[1] ~ /^#!/) return check_shebang()
  problem = misplaced_shebang()
  if (problem == "" && has("traits", "posix")) return
  if (problem == "") problem = "the script has no #! line"
  if (scheduler == "local" || has("traits", "strict") || line[1] ~ /^!/)
    return report(1, "error", "shebang-missing", problem)
  problem = problem ", so the script will run under "
  problem = problem (has("traits", "posix") ? "your login shell" : "/bin/sh")
  report(1, "warning", "shebang-missing", problem)
}

# Says what is wrong with a line that was meant as the #! line; "" if there is no such line.
function misplaced_shebang(   number) {
  for (number = 1; number <= line_count && number <= 50; number++) {
    if (line[number] !~ /^[ \t]*#! ?\// || number in is_text) continue
    if (number == 1) return "there is a space before #!"
    return "the #! line is line " number ", where it is only a comment"
  }
  if (line[1] ~ /^[#! \t]*\/?(usr\/)?bin\//) return shown(line[1]) " does not start with #!"
  return ""
}

# Linux hands all the words after the interpreter to it as one argument.
function has_unusable_argument(part, count) {
  if (shell !~ /^(ba|da|k)?sh$/ || count == 1 || part[2] == "-S") return 0
  return count > 2 || (part[1] !~ /env$/ && part[2] !~ /^[-+]/)
}

function check_shebang(   part, count) {
  count = split(substr(line[1], 3), part, " ")
  if (!count || part[1] !~ /^\// || line[1] ~ /[^\t -~]/) {
    report(1, "error", "shebang-missing",
      shown(line[1]) " does not name an interpreter by its full path")
  } else if (has_unusable_argument(part, count)) {
    report(1, "error", "shebang-missing",
      part[1] " gets the rest of this line as a single argument, and will refuse that argument")
  } else {
    emit("interpreter", 1, part[1])
  }
}
