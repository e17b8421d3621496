# Prints an array's tasks from its record: as a table or, with `csv` set, for a spreadsheet.
# Lines of  NUMBER N  give the tasks in order. `offset` is what the scheduler adds to each number.
# A task's log is $stem, its number and .out. $stem is empty where the user names the logs.

function or_dash(text) { return text == "" ? "-" : text }

function log_of(task) { return ENVIRON["stem"] == "" ? "" : ENVIRON["stem"] task ".out" }

# Returns the time of all the task's attempts together, or "".
function seconds_of(task,   attempt, n, sum) {
  for (n = split(values(task, "SECONDS_USED"), attempt, "\n") - 1; n > 0; n--) sum += attempt[n]
  return sum ""
}

function add_row(a, b, c, d, e) {
  rows++
  cell[rows, 1] = a; cell[rows, 2] = b; cell[rows, 3] = c; cell[rows, 4] = d; cell[rows, 5] = e
}

function print_rows(   row, column, line, size) {
  for (row = 1; row <= rows; row++) {
    for (column = 1; column < 5; column++) {
      size = length(cell[row, column])
      if (size > width[column] && size <= WIDEST) width[column] = size
    }
  }
  for (row = 1; row <= rows; row++) {
    line = ""
    for (column = 1; column < 5; column++) {
      line = line sprintf("%-" width[column] "s ", cell[row, column])
    }
    line = line cell[row, 5]
    sub(/ +$/, "", line)
    print line
  }
}

function add_task(task,   verdict, seconds) {
  verdict = task_value(task, "VERDICT")
  count[verdict]++
  sub(/failed/, "FAILED", verdict)
  if (!is_sweep) {
    add_row(task - offset, verdict, or_dash(task_value(task, "STATUS")),
      or_dash(task_value(task, "STATE")), log_of(task))
    return
  }
  seconds = seconds_of(task)
  add_row(task - offset, verdict, seconds == "" ? "-" : duration_in_words(seconds),
    task_value(task, "ARGUMENTS") " ", of_last_attempt(task, "LAST_LINE"))
}

function print_table(   n, others, totals) {
  split("6 8 7 " (is_sweep ? 0 : 14), width, " ")
  if (is_sweep) add_row("task", "verdict", "time", "arguments ", "last line")
  else add_row("task", "verdict", "status", "state", ENVIRON["stem"] == "" ? "" : "log")
  for (n = 1; n in numbers; n++) add_task(numbers[n])
  print_rows()
  totals = count["passed"] + 0 " passed, " count["failed"] + 0 " failed"
  split("skipped cancelled unknown running ending pending unreachable", others, " ")
  for (n = 1; n in others; n++) {
    if (count[others[n]]) totals = totals ", " count[others[n]] " " others[n]
  }
  print totals
}

# A spreadsheet takes a leading = + - or @ for a formula, and an apostrophe for "this is text".
function csv_text(text) {
  if (text ~ /^ *[-=+@]/ && text !~ /^[-+]?[0-9]+(\.[0-9]+)?([eE][-+]?[0-9]+)?$/) text = "'" text
  if (text !~ /[",; ]/) return text
  gsub(/"/, "\"\"", text)
  return "\"" text "\""
}

function print_csv(   n, task) {
  OFS = ","
  print "task,arguments,verdict,status,seconds,last_line,log"
  for (n = 1; n in numbers; n++) {
    task = numbers[n]
    print task - offset, csv_text(task_value(task, "ARGUMENTS")), task_value(task, "VERDICT"),
      task_value(task, "STATUS"), seconds_of(task),
      csv_text(of_last_attempt(task, "LAST_LINE")), csv_text(log_of(task))
  }
}

# A cell that is wider than this does not widen its column.
BEGIN { WIDEST = 50 }

$1 == "NUMBER" { numbers[++number_count] = $2; next }
{ take_line($0) }

END {
  is_sweep = setting("SWEEP") != ""
  if (csv) print_csv()
  else print_table()
}
