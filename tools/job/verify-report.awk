# Turns the log of tools/node/verify into a table, and into JUnit in the file $junit.
# $expected names the programs, so that one that the job never reached still counts as failed.
# Exits with 1 if any failed.

function xml(text) {
  gsub(/&/, "\\&amp;", text)
  gsub(/</, "\\&lt;", text)
  gsub(/>/, "\\&gt;", text)
  gsub(/"/, "\\&quot;", text)
  return text
}

function after(words,   text) {
  text = $0
  while (words-- > 0) sub(/^[^ ]* ?/, "", text)
  return text
}

function add_fact(name, value) {
  if (value == "") value = "none"
  facts = facts sprintf("%-8s %s\n", name, value)
  properties = properties "    <property name=\"" name "\" value=\"" xml(value) "\"/>\n"
}

function add_result(name, verdict, why, seconds,   tag) {
  seen[name] = 1
  count[verdict]++
  rows = rows sprintf("%-16s %-8s %7.2f s%s\n", name, verdict, seconds, why == "" ? "" : "  " why)
  tag = verdict == "FAILED" ? "failure" : "skipped"
  cases = cases sprintf("  <testcase classname=\"cuda-kit\" name=\"%s\" time=\"%.3f\">\n", xml(name), seconds)
  if (verdict != "passed") cases = cases "    <" tag " message=\"" xml(why) "\"/>\n"
  cases = cases "    <system-out>" xml(output) "</system-out>\n  </testcase>\n"
  if (verdict == "FAILED" && output != "") failures = failures "The output of " name ":\n" output "\n"
  output = ""
}

/^  / { output = output $0 "\n"; last_line = substr($0, 3); next }
$1 == "verify-fact" { add_fact($2, after(2)); output = "" }
$1 == "verify-left-out" { add_result($2, "skipped", after(2), 0) }
$1 == "verify-failure" { add_result($2, "FAILED", after(2), 0) }
$1 == "verify-result" {
  sub("^" $2 ": (skipped: )?", "", last_line)
  if ($3 == "0") add_result($2, "passed", "", $4 / 1000)
  else if ($3 == "77") add_result($2, "skipped", last_line, $4 / 1000)
  else if ($3 == "hung") add_result($2, "FAILED", "hung, and was stopped", $4 / 1000)
  else add_result($2, "FAILED", $3 > 128 && $3 < 193 ? $3 == 139 ? "Segmentation fault" : "killed by signal " ($3 - 128) : "exit status " $3, $4 / 1000)
  last_line = ""
}

END {
  for (i = 1; i <= split(ENVIRON["expected"], names, " "); i++)
    if (!(names[i] in seen)) add_result(names[i], "FAILED", "the job ended before it ran", 0)
  passed = count["passed"] + 0; failed = count["FAILED"] + 0; skipped = count["skipped"] + 0

  print failures facts
  printf "%-16s %-8s %9s\n", "lesson", "verdict", "time"
  print rows
  print passed " passed, " failed " failed, " skipped " skipped"

  junit = ENVIRON["junit"]
  print "<?xml version=\"1.0\" encoding=\"UTF-8\"?>" > junit
  printf "<testsuite name=\"cuda-kit\" tests=\"%d\" failures=\"%d\" skipped=\"%d\">\n", passed + failed + skipped, failed, skipped > junit
  print "  <properties>\n" properties "  </properties>\n" cases "</testsuite>" > junit
  exit failed > 0
}
