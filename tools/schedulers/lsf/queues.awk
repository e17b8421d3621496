# Turns the hosts' GPUs, the host groups and bqueues -l into the rows of scheduler_queues.

BEGIN { OFS = "\t" }

function row(gpu) { if (!printed[queue, gpu]++) print queue, flags == "" ? "-" : substr(flags, 2), limit, gpu, "-" }

# As in node1+2 or gpu_hosts/. An excluded ~host only makes the list of models a little long.
function rows_of(name,   list, count, i, host) {
  sub(/\/?(\+[0-9]+)?\/?$/, "", name)
  if (name ~ /^(all|others)$/) { for (host in models) rows_of(host); row("-") }
  else if (name in models) { count = split(models[name], list, " "); for (i = 1; i <= count; i++) row(list[i]) }
  else if (name in members && !entered[queue, name]++) {
    count = split(members[name], list, " ")
    for (i = 1; i <= count; i++) rows_of(list[i])
  } else if (name !~ /^~/) row("-")
}

function finish_queue(   list, count, i) {
  count = split(hosts ~ /^ *all / ? "all" : hosts, list, " ")
  # The older dialect does not list its GPUs, so a queue is known by its name or its resources.
  if (old_dialect) row(queue ~ /[Gg][Pp][Uu]/ || wants_gpus ? "gpu" : "-")
  else for (i = 1; i <= count; i++) rows_of(list[i])
}

# A host is named only on the row of its first GPU.
$1 == "gpu" && $3 ~ /^[0-9]+$/ && $2 !~ /^[0-9]+$/ { host = $2; models[host] = $4; next }
$1 == "gpu" && $2 ~ /^[0-9]+$/ { models[host] = models[host] " " $3; next }
$1 == "group" { for (i = 3; i <= NF; i++) members[$2] = members[$2] " " $i; next }
$1 == "QUEUE:" { if (queue != "") finish_queue(); queue = $2; flags = ""; limit = "-"; hosts = "all"; wants_gpus = 0 }
/This is the default queue/ { flags = flags ",default" }
/ (Closed:|Open:Inact)|ONLY_INTERACTIVE/ && flags !~ /down/ { flags = flags ",down" }
$1 == "USERS:" && $2 != "all" { flags = flags ",private" }
/^PREEMPTION.*PREEMPTABLE/ { flags = flags ",preemptible" }
$1 == "HOSTS:" { hosts = substr($0, index($0, ":") + 1) }
/^RES_REQ.*ngpus/ { wants_gpus = 1 }

# Each limit stands under its heading, and the maximum comes after the default.
column { limit = substr($0, column) + 0; limit = limit >= 1 ? int(limit) : "-" }
{ column = /^[ A-Z]*RUNLIMIT/ ? index($0, "RUNLIMIT") : 0 }
