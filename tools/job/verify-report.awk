# Turns the log of make verify's job into a table of lessons and one of GPUs, and into JUnit in the file $junit.
# A line from a node starts with @NODE. $on_each_gpu and $once name the programs, so that one that the job never
# reached still counts as failed. Exits with 1 if any failed.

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
  if (!(name in fact)) { fact_names[++fact_count] = name; fact[name] = "" }
  if (value != "" && !told[name, value]++) fact[name] = fact[name] (fact[name] == "" ? "" : ", ") value
}

# A place is one GPU of one node, or with no number the job itself.
function add_place(name, gpu, model, driver, bus) {
  place_of[name] = ++places; node_of[places] = name; gpu_of[places] = gpu
  about[places] = sprintf("%-24s %-11s %-17s", model == "" ? "-" : model, driver == "" ? "-" : driver, bus == "" ? "-" : bus)
  label[places] = name (gpu == "-" ? "" : ", GPU " gpu)
  add_fact("node", name); add_fact("gpu", model); add_fact("driver", driver)
}

function add_result(place, name, verdict, why, seconds) {
  seen[place, name] = 1
  results++
  r_place[results] = place; r_name[results] = name; r_verdict[results] = verdict; r_why[results] = why
  r_seconds[results] = seconds; r_output[results] = output[node]
  output[node] = last_line[node] = ""
}

function add_unreached(place, names,   list, i) {
  for (i = 1; i <= split(names, list, " "); i++)
    if (!((place, list[i]) in seen)) add_result(place, list[i], "FAILED", "the job ended before it ran", 0)
}

function status_in_words(status) {
  if (status == "hung") return "hung, and was stopped"
  return status + 0 <= 128 || status + 0 >= 193 ? "exit status " status : status == 139 ? "Segmentation fault" : "killed by signal " (status - 128)
}

# A lesson's verdict is its worst, and its time its longest.
function sum_up(n,   name, place) {
  name = r_name[n]; place = r_place[n]
  if (!(name in verdict_of)) { lessons[++lesson_count] = name; verdict_of[name] = "skipped"; why_of[name] = r_why[n] }
  if (r_seconds[n] > longest[name]) longest[name] = r_seconds[n]
  if (r_verdict[n] == "passed") { passed_on[place]++; if (verdict_of[name] == "skipped") { verdict_of[name] = "passed"; why_of[name] = "" } }
  if (r_verdict[n] != "FAILED") return
  failed_on[place] = failed_on[place] " " name
  if (failures_of[name]++) return
  verdict_of[name] = "FAILED"; why_of[name] = r_why[n] where(place)
  if (r_output[n] != "") print "The output of " name where(place) ":\n" r_output[n]
}

function where(place) { return place && places > 1 ? " (" label[place] ")" : "" }

function print_tables(   i, name, verdict, good) {
  for (i = 1; i <= fact_count; i++) printf "%-8s %s\n", fact_names[i], fact[fact_names[i]] == "" ? "none" : fact[fact_names[i]]
  printf "\n%-16s %-8s %9s\n", "lesson", "verdict", "time"
  for (i = 1; i <= lesson_count; i++) {
    name = lessons[i]; count[verdict_of[name]]++
    if (failures_of[name] > 1) why_of[name] = why_of[name] ", and on " (failures_of[name] - 1) " more"
    printf "%-16s %-8s %7.2f s%s\n", name, verdict_of[name], longest[name], why_of[name] == "" ? "" : "  " why_of[name]
  }
  if (places) printf "\n%-16s %-4s %-24s %-11s %-17s %s\n", "node", "gpu", "name", "driver", "bus", "verdict"
  for (i = 1; i <= places; i++) {
    verdict = failed_on[i] != "" ? "FAILED:" failed_on[i] : passed_on[i] ? "passed" : "unchecked"
    printf "%-16s %-4s %s %s\n", node_of[i], gpu_of[i], about[i], verdict
  }
  print "\n" count["passed"] + 0 " passed, " count["FAILED"] + 0 " failed, " count["skipped"] + 0 " skipped"
}

function write_junit(file,   n, total) {
  for (n = 1; n <= results; n++) total[r_verdict[n]]++
  print "<?xml version=\"1.0\" encoding=\"UTF-8\"?>" > file
  printf "<testsuite name=\"cuda-kit\" tests=\"%d\" failures=\"%d\" skipped=\"%d\">\n  <properties>\n", results, total["FAILED"], total["skipped"] > file
  for (n = 1; n <= fact_count; n++)
    printf "    <property name=\"%s\" value=\"%s\"/>\n", fact_names[n], xml(fact[fact_names[n]] == "" ? "none" : fact[fact_names[n]]) > file
  print "  </properties>" > file
  for (n = 1; n <= results; n++) {
    printf "  <testcase classname=\"cuda-kit%s\" name=\"%s\" time=\"%.3f\">\n", xml(where(r_place[n])), xml(r_name[n]), r_seconds[n] > file
    if (r_verdict[n] != "passed") print "    <" (r_verdict[n] == "FAILED" ? "failure" : "skipped") " message=\"" xml(r_why[n]) "\"/>" > file
    print "    <system-out>" xml(r_output[n]) "</system-out>\n  </testcase>" > file
  }
  print "</testsuite>" > file
}

{ node = "" }
/^@[^ ]+ / { node = substr($1, 2); $0 = after(1) }
/^  / { output[node] = output[node] $0 "\n"; last_line[node] = substr($0, 3); next }
$1 == "node" && NF == 2 { expected_nodes[++node_count] = $2 }
$1 == "verify-gpu" { split(after(1), part, "\t"); add_place(node, part[1], part[2], part[3], part[4]) }
$1 == "verify-missing" { add_place(node, "?"); add_result(places, "gpus", "FAILED", after(1), 0); is_absent[places] }
$1 == "verify-fact" { if ($2 !~ /^(node|gpu|driver)$/) add_fact($2, after(2)); output[node] = "" }
$1 == "verify-left-out" { add_result(0, $2, "skipped", after(2), 0) }
$1 == "verify-failure" { add_result(0, $2, "FAILED", after(2), 0) }
$1 == "verify-result" {
  sub("^" $2 ": (skipped: )?", "", last_line[node])
  add_result(node == "" ? 0 : place_of[node], $2, $3 == "0" ? "passed" : $3 == "77" ? "skipped" : "FAILED", \
    $3 == "0" ? "" : $3 == "77" ? last_line[node] : status_in_words($3), $4 / 1000)
}

END {
  node = ""
  for (n = 1; n <= node_count; n++) {
    if (expected_nodes[n] in place_of) continue
    add_place(expected_nodes[n], "?"); is_absent[places]
    add_result(places, "node", "FAILED", "it gave no answer", 0)
  }
  for (n = 1; n <= places; n++) if (!(n in is_absent)) { node = node_of[n]; add_unreached(n, ENVIRON["on_each_gpu"]) }
  node = ""
  add_unreached(0, (places ? "" : ENVIRON["on_each_gpu"]) " " ENVIRON["once"])
  for (n = 1; n <= results; n++) sum_up(n)
  print_tables()
  write_junit(ENVIRON["junit"])
  exit count["FAILED"] > 0
}
