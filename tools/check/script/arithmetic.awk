# Works out the shell's arithmetic on whole numbers, for follow.awk.
# `formula` is the text that is still to be read.

BEGIN {
  set_precedence(1, "||")
  set_precedence(2, "&&")
  set_precedence(3, "== !=")
  set_precedence(4, "< <= > >=")
  set_precedence(5, "<< >>")
  set_precedence(6, "+ -")
  set_precedence(7, "* / %")
  set_precedence(8, "**")
  OPERATOR = "^(\\*\\*|<<|>>|&&|[|][|]|[<>=!]=|[-+*/%<>])"
  # Up to here, awk's numbers are exact.
  LARGEST_NUMBER = 2 ^ 52
}

function set_precedence(level, operators,   list, n) {
  for (n = split(operators, list, " "); n > 0; n--) precedence[list[n]] = level
}

# Returns the value of the text, or UNKNOWN. The text must end in CLOSING, if that is given.
function calculate(text, closing,   value) {
  if (length(text) > 100 || text ~ /\+\+|--/) return UNKNOWN
  if (text ~ /[A-Za-z0-9_][ \t]+[A-Za-z0-9_]/) return UNKNOWN
  formula = text
  gsub(/[ \t\n]|10#/, "", formula)
  if (formula == "") return 0
  formula_failed = 0
  value = read_formula(1)
  if (formula_failed || formula != closing "") return unknown("this arithmetic")
  return value == 0 ? 0 : sprintf("%.0f", value)
}

# Reads operands for as long as the operators between them have at least that precedence.
function read_formula(lowest,   value, operator) {
  value = read_operand()
  while (match(formula, OPERATOR) && precedence[substr(formula, 1, RLENGTH)] >= lowest) {
    operator = take_from_formula(RLENGTH)
    value = operate(value, operator, read_formula(precedence[operator] + (operator != "**")))
    if (value > LARGEST_NUMBER || value < -LARGEST_NUMBER) value = fail_formula()
  }
  return value
}

function take_from_formula(size,   text) {
  text = substr(formula, 1, size)
  formula = substr(formula, size + 1)
  return text
}

function fail_formula() {
  formula_failed = 1
  return 0
}

function read_operand(   value, element) {
  if (sub(/^-/, "", formula)) return -read_operand()
  if (sub(/^!/, "", formula)) return !read_operand()
  if (sub(/^\(/, "", formula)) {
    value = read_formula(1)
    return sub(/^\)/, "", formula) ? value : fail_formula()
  }
  if (!match(formula, /^[A-Za-z0-9_]+/)) return fail_formula()
  value = take_from_formula(RLENGTH)
  element = 0
  if (sub(/^\[/, "", formula)) {
    element = read_formula(1)
    if (!sub(/^\]/, "", formula)) return fail_formula()
  }
  if (value !~ /^[0-9]/) value = read_variable(value, element)
  # With a leading zero, the number would be octal.
  return value ~ /^(0|-?[1-9][0-9]*)?$/ ? value + 0 : fail_formula()
}

function operate(left, operator, right) {
  if (operator == "||") return left || right
  if (operator == "&&") return left && right
  if (operator == "+") return left + right
  if (operator == "-") return left - right
  if (operator == "*") return left * right
  if (operator ~ /^[\/%]$/ && right == 0) return fail_formula()
  if (operator == "/") return int(left / right)
  if (operator == "%") return left % right
  if (operator ~ /^(\*\*|<<|>>)$/ && (right < 0 || right > 52)) return fail_formula()
  if (operator == "**") return left ^ right
  if (operator == "<<") return left * 2 ^ right
  if (operator == ">>") return int(left / 2 ^ right)
  if (operator == "==") return left == right
  if (operator == "!=") return left != right
  if (operator == "<") return left < right
  if (operator == "<=") return left <= right
  if (operator == ">") return left > right
  return left >= right
}

# Follows the text in (( )), or a word after let. It may assign, as in  n = 2 * i,  n += 1  or  n++.
function follow_arithmetic(text,   parts, count, n, name, value) {
  count = split(text, parts, ",")
  for (n = 1; n <= count; n++) {
    text = parts[n]
    name = ""
    if (text ~ /^[ A-Za-z0-9_]*\+\+[ A-Za-z0-9_]*$/ && sub(/\+\+/, "", text)) text = text "+=1"
    if (text ~ /^[ A-Za-z0-9_]*--[ A-Za-z0-9_]*$/ && sub(/--/, "", text)) text = text "-=1"
    if (text ~ /^ *[A-Za-z_][A-Za-z0-9_]* *[-+*\/%]?=[^=]/) {
      name = substr(text, 1, index(text, "=") - 1)
      text = substr(text, index(text, "=") + 1)
      if (name ~ /[-+*\/%]$/) text = name "(" text ")"
      gsub(/[-+*\/% ]/, "", name)
    }
    if (text ~ /(^|[^<>=!])=([^=]|$)|\+\+|--/) give_up("this arithmetic")
    value = calculate(text)
    if (name != "") set_variable(name, value)
    # The value of n++ is that from before.
    if (value != UNKNOWN) value += (parts[n] ~ /-- *$/) - (parts[n] ~ /\+\+ *$/)
  }
  status = value == UNKNOWN ? UNKNOWN : value == 0
}
