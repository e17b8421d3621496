# Prints what verify-results.awk has read: a table of lessons, a table of GPUs, and JUnit in the
# file $junit. Exits with status 1 if any lesson has failed.

# Names a place, if the job had several.
function where(place) {
  if (place == 0 || places < 2) return ""
  return " (" node_of[place] (gpu_of[place] == "-" ? "" : ", GPU " gpu_of[place]) ")"
}

function fact_value(name) { return fact[name] == "" ? "none" : fact[name] }

# A lesson's verdict is its worst, and its time is its longest.
function add_to_lesson(result,   name, place) {
  name = result_name[result]
  place = result_place[result]
  if (!(name in verdict_of)) {
    lessons[++lesson_count] = name
    verdict_of[name] = "skipped"
    reason_of[name] = result_reason[result]
  }
  if (result_seconds[result] > longest[name]) longest[name] = result_seconds[result]
  if (result_verdict[result] == "passed") {
    passes_at[place]++
    if (verdict_of[name] == "skipped") { verdict_of[name] = "passed"; reason_of[name] = "" }
  } else if (result_verdict[result] == "FAILED") {
    failed_at[place] = failed_at[place] " " name
    if (++failures_of[name] == 1) note_first_failure(result, name, place)
  }
}

function note_first_failure(result, name, place) {
  verdict_of[name] = "FAILED"
  reason_of[name] = result_reason[result] where(place)
  if (result_output[result] == "") return
  print "The output of " name where(place) ":\n" result_output[result]
}

function print_lessons(   n, name, reason) {
  printf "\n%-16s %-8s %9s\n", "lesson", "verdict", "time"
  for (n = 1; n <= lesson_count; n++) {
    name = lessons[n]
    lessons_with[verdict_of[name]]++
    reason = reason_of[name]
    if (failures_of[name] > 1) reason = reason ", and on " (failures_of[name] - 1) " more"
    if (reason != "") reason = "  " reason
    printf "%-16s %-8s %7.2f s%s\n", name, verdict_of[name], longest[name], reason
  }
}

function print_places(   n, verdict) {
  if (!places) return
  printf "\n%-16s %-4s %-24s %-11s %-17s %s\n", "node", "gpu", "name", "driver", "bus", "verdict"
  for (n = 1; n <= places; n++) {
    verdict = "unchecked"
    if (passes_at[n]) verdict = "passed"
    if (failed_at[n] != "") verdict = "FAILED:" failed_at[n]
    printf "%-16s %-4s %s %s\n", node_of[n], gpu_of[n], hardware_of[n], verdict
  }
}

function xml(text) {
  gsub(/&/, "\\&amp;", text)
  gsub(/</, "\\&lt;", text)
  gsub(/>/, "\\&gt;", text)
  gsub(/"/, "\\&quot;", text)
  return text
}

function write_testcase(n, file,   tag) {
  printf "  <testcase classname=\"cuda-kit%s\" name=\"%s\" time=\"%.3f\">\n",
    xml(where(result_place[n])), xml(result_name[n]), result_seconds[n] > file
  if (result_verdict[n] != "passed") {
    tag = result_verdict[n] == "FAILED" ? "failure" : "skipped"
    print "    <" tag " message=\"" xml(result_reason[n]) "\"/>" > file
  }
  print "    <system-out>" xml(result_output[n]) "</system-out>\n  </testcase>" > file
}

function write_junit(file,   n, total) {
  for (n = 1; n <= results; n++) total[result_verdict[n]]++
  print "<?xml version=\"1.0\" encoding=\"UTF-8\"?>" > file
  printf "<testsuite name=\"cuda-kit\" tests=\"%d\" failures=\"%d\" skipped=\"%d\">\n",
    results, total["FAILED"], total["skipped"] > file
  print "  <properties>" > file
  for (n = 1; n <= fact_count; n++) {
    printf "    <property name=\"%s\" value=\"%s\"/>\n",
      fact_names[n], xml(fact_value(fact_names[n])) > file
  }
  print "  </properties>" > file
  for (n = 1; n <= results; n++) write_testcase(n, file)
  print "</testsuite>" > file
}

END {
  for (n = 1; n <= results; n++) add_to_lesson(n)
  for (n = 1; n <= fact_count; n++) printf "%-8s %s\n", fact_names[n], fact_value(fact_names[n])
  print_lessons()
  print_places()
  printf "\n%d passed, %d failed, %d skipped\n",
    lessons_with["passed"], lessons_with["FAILED"], lessons_with["skipped"]
  write_junit(ENVIRON["junit"])
  exit lessons_with["FAILED"] > 0
}
