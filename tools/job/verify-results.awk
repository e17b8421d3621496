# Reads the log of make verify's job into results. verify-report.awk prints them.
#
# A place is one GPU of one node. Place 0 is the job itself. A result is one program at one place.
# A line that a node has printed starts with @NODE. $on_each_gpu and $once name the programs, so
# that a program which the job never reached still counts as failed.

# Returns the line without its first few words.
function after(words,   text) {
  text = $0
  while (words-- > 0) sub(/^[^ ]* ?/, "", text)
  return text
}

function or_dash(text) { return text == "" ? "-" : text }

# A fact, such as the driver, lists each of its values once.
function add_fact(name, value) {
  if (!(name in fact)) { fact_names[++fact_count] = name; fact[name] = "" }
  if (value == "" || (name, value) in has_value) return
  has_value[name, value]
  fact[name] = fact[name] (fact[name] == "" ? "" : ", ") value
}

function add_place(name, gpu, model, driver, bus) {
  current_place[name] = ++places
  node_of[places] = name
  gpu_of[places] = gpu
  hardware_of[places] = sprintf("%-24s %-11s %-17s", or_dash(model), or_dash(driver), or_dash(bus))
  add_fact("node", name)
  add_fact("gpu", model)
  add_fact("driver", driver)
}

# The result takes the output that its node has printed since the node's last result.
function add_result(node, place, name, verdict, reason, seconds) {
  has_result[place, name]
  results++
  result_place[results] = place
  result_name[results] = name
  result_verdict[results] = verdict
  result_reason[results] = reason
  result_seconds[results] = seconds
  result_output[results] = output[node]
  output[node] = last_line[node] = ""
}

# For a GPU or a node that the job should have had.
function add_absent_place(node, name, reason) {
  add_place(node, "?")
  is_absent[places]
  add_result(node, places, name, "FAILED", reason, 0)
}

function add_unreached(node, place, names,   list, count, n) {
  count = split(names, list, " ")
  for (n = 1; n <= count; n++) {
    if ((place, list[n]) in has_result) continue
    add_result(node, place, list[n], "FAILED", "the job ended before it ran", 0)
  }
}

function status_in_words(status) {
  if (status == "hung") return "hung, and was stopped"
  if (status == 139) return "Segmentation fault"
  if (status + 0 > 128 && status + 0 < 193) return "killed by signal " (status - 128)
  return "exit status " status
}

function add_run(node, name, status, seconds,   place, reason) {
  place = node == "" ? 0 : current_place[node]
  if (status == "0") {
    add_result(node, place, name, "passed", "", seconds)
  } else if (status == "77") {
    reason = last_line[node]
    sub("^" name ": (skipped: )?", "", reason)
    add_result(node, place, name, "skipped", reason, seconds)
  } else {
    add_result(node, place, name, "FAILED", status_in_words(status), seconds)
  }
}

{ from = "" }
/^@[^ ]+ / { from = substr($1, 2); $0 = after(1) }

# A program's output is indented, so it cannot pass for one of the lines below.
/^  / { output[from] = output[from] $0 "\n"; last_line[from] = substr($0, 3); next }

$1 == "node" && NF == 2 { expected_node[++expected_nodes] = $2 }
$1 == "verify-gpu" {
  split(after(1), part, "\t")
  add_place(from, part[1], part[2], part[3], part[4])
}
$1 == "verify-missing" { add_absent_place(from, "gpus", after(1)) }
$1 == "verify-fact" { output[from] = "" }
$1 == "verify-fact" && $2 !~ /^(node|gpu|driver)$/ { add_fact($2, after(2)) }
$1 == "verify-left-out" { add_result(from, 0, $2, "skipped", after(2), 0) }
$1 == "verify-failure" { add_result(from, 0, $2, "FAILED", after(2), 0) }
$1 == "verify-result" { add_run(from, $2, $3, $4 / 1000) }

END {
  for (n = 1; n <= expected_nodes; n++) {
    if (expected_node[n] in current_place) continue
    add_absent_place(expected_node[n], "node", "it gave no answer")
  }
  for (n = 1; n <= places; n++) {
    if (!(n in is_absent)) add_unreached(node_of[n], n, ENVIRON["on_each_gpu"])
  }
  if (!places) add_unreached("", 0, ENVIRON["on_each_gpu"])
  add_unreached("", 0, ENVIRON["once"])
}
