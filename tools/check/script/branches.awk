# Follows if, case, loops and functions, for follow.awk. I is the item of the block's keyword.

# I may also be an elif, an else or the fi.
function follow_if(i,   then, other, printed) {
  if (item_kind[i] == "else") return follow_list(i + 1, next_part[i] - 1, UNKNOWN)
  if (item_kind[i] == "fi") status = 0
  if (!(i in next_part) || !(next_part[i] in next_part)) return ""
  then = next_part[i]
  other = next_part[then]
  printed = follow_condition(i + 1, then - 1)
  if (!is_running()) return printed
  if (status == UNKNOWN && is_error_branch(then + 1, other - 1, 0)) status = 1
  if (status == UNKNOWN && item_kind[other] == "else")
    if (is_error_branch(other + 1, next_part[other] - 1, 0)) status = 0

  if (status == 0) return printed follow_list(then + 1, other - 1, UNKNOWN)
  if (status != UNKNOWN) return printed follow_if(other)
  return printed follow_parts_in_doubt(then)
}

# Follows what is left of a block, from that keyword on.
function follow_parts_in_doubt(i,   start, printed) {
  for (start = this_line; i in next_part; i = next_part[i]) {
    this_line = start
    printed = printed follow_in_doubt(i + 1, next_part[i] - 1)
  }
  return printed ""
}

function follow_case(i,   value, matches) {
  value = expand(word_of_item(i, 1), 0)
  if (next_part[i] != i + 1) give_up("this form of `case`")
  status = 0
  for (i = next_part[i]; item_kind[i] == "pattern"; i = next_part[i]) {
    matches = matches_any(value, case_patterns[item_command[i]])
    if (matches == UNKNOWN) return follow_parts_in_doubt(i)
    if (matches) return follow_list(i + 1, next_part[i] - 1, UNKNOWN)
  }
  return ""
}

function matches_any(value, patterns,   list, n, matches) {
  for (n = split(patterns, list, "\n"); n > 0 && !matches; n--)
    matches = matches_glob(value, expand(list[n], 0))
  return matches
}

function follow_loop(i,   body, printed) {
  body = next_part[i]
  if (item_kind[body] != "do") return give_up("this form of loop")
  if (item_kind[i] != "for") printed = follow_while(i, body)
  else if (word_of_item(i, 1) ~ /^\(\(/) printed = follow_counting_loop(i, body)
  else printed = follow_for(i, body)
  if (leaving == "break") leaving = ""
  return printed
}

# BODY is the item of the loop's do.
function follow_iteration(body,   printed) {
  printed = follow_list(body + 1, next_part[body] - 1, UNKNOWN)
  if (leaving == "continue") leaving = ""
  return printed
}

# A monitor in the background often runs until it is killed. So such a loop is followed only once,
# and it is in doubt, as is all that comes after it in the same background process.
function follow_background_loop(i) {
  may_not_end[background_id] = 1
  if (!doubt_line) doubt_line = this_line
  return follow_parts_in_doubt(i)
}

# TEXT is the arguments of the command NAME.
function check_background_loops(name, text,   id) {
  for (id in may_not_end) {
    if (name == "kill" && index(text, id) && text !~ /^-0/ && !doubt_line) delete may_not_end[id]
    if (name == "wait" && (index(text, id) || text !~ /[0-9][0-9]/))
      give_up("a loop in the background that this line waits for, since the loop may not end")
  }
}

function follow_while(i, body,   printed) {
  if (background_id && !open_substitutions) return follow_background_loop(i)
  while (is_running()) {
    printed = printed follow_condition(i + 1, body - 1)
    if (status == UNKNOWN) return printed follow_parts_in_doubt(body)
    if ((status == 0) != (item_kind[i] == "while")) break
    printed = printed follow_iteration(body)
  }
  if (is_running()) status = 0
  return printed ""
}

# As in  for ((i = 0; i < 6; i++)).
function follow_counting_loop(i, body,   text, part, printed) {
  text = word_of_item(i, 1)
  if (split(substr(text, 3, length(text) - 4), part, ";") != 3) return give_up("this form of loop")
  follow_arithmetic(expand(part[1], 0))
  while (is_running()) {
    follow_arithmetic(expand(part[2], 0))
    if (status == UNKNOWN) return printed follow_parts_in_doubt(body)
    if (status != 0) break
    printed = printed follow_iteration(body)
    if (is_running()) follow_arithmetic(expand(part[3], 0))
  }
  if (is_running()) status = 0
  return printed ""
}

function follow_for(i, body,   words, count, n, printed) {
  if (word_of_item(i, 2) != "in") count = split_fields(all_elements("@"), words, 0)
  for (n = 3; word_of_item(i, n) != ""; n++)
    count = split_fields(expand(word_of_item(i, n), 1), words, count)
  status = 0
  for (n = 1; n <= count && is_running(); n++) {
    set_variable(word_of_item(i, 1), words[n])
    if (is_unknown(words[n])) printed = printed follow_parts_in_doubt(body)
    else printed = printed follow_iteration(body)
  }
  return printed ""
}

function define_function(i,   name) {
  name = word_of_item(i, 0)
  sub(/\(.*/, "", name)
  if (i < item_count) function_body[name] = i + 1
  status = 0
}

function call_function(words, count, input,   depth, printed) {
  depth = ++call_depth
  make_local("@")
  fill_array("@", words, 2, count)
  printed = follow_item(function_body[words[1]], input)
  if (leaving == "return") leaving = ""
  restore_variables("call" depth, local_names[depth] "")
  delete local_names[call_depth--]
  return printed
}
