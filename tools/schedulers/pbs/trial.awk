# Holds a job's request against the queues and limits that cluster.awk has read, since qsub has no
# trial run. The status is 1 if one of them is in the job's way. Otherwise it is 2: only qsub
# knows the rest, such as a site's hooks.
#
# The job script follows the cluster's facts, with in_script set. Chunk 0 stands for the whole job.

function note_resource(item, chunk,   name) {
  name = tolower(item)
  sub(/=.*/, "", name)
  # PBS keeps the first of two values.
  if ((chunk, name) in asked) return
  asked[chunk, name] = substr(item, length(name) + 2)
  names_in[chunk] = names_in[chunk] "," name
}

function note_select(text,   chunks, chunk, items, n) {
  chunk_count = split(text, chunks, "+")
  for (chunk = 1; chunk <= chunk_count; chunk++) {
    for (n = split(chunks[chunk], items, ":"); n > 0; n--) note_resource(items[n], chunk)
    copies[chunk] = chunks[chunk] ~ /^[0-9]+(:|$)/ ? chunks[chunk] + 0 : 1
  }
}

function note_directive(text,   words, count, at, option, given, items, item_count, n) {
  count = split_words(text, words, "after a blank")
  for (at = 1; at <= count; at++) {
    option = substr(words[at], 1, 2)
    if (option !~ /^-[lq]$/) continue
    given = words[at] == option ? words[++at] : substr(words[at], 3)
    if (option == "-q") named_queue = given
    item_count = option == "-l" ? split(given, items, ",") : 0
    for (n = 1; n <= item_count; n++) note_resource(items[n], 0)
  }
}

function in_chunk(chunk, name, queue) {
  if ((chunk, name) in asked) return amount(asked[chunk, name])
  return amount(in_force(queue, "default_chunk." name))
}

# What the whole job asks for; "" if that is not known.
function in_whole_job(name, queue,   chunk, each, sum) {
  if ((0, name) in asked) return amount(asked[0, name])
  if (name !~ /^(nodect|ncpus|v?mem|mpiprocs)$/ && name != GPUS) return ""
  sum = ""
  for (chunk = 1; chunk <= chunk_count; chunk++) {
    each = name == "nodect" ? 1 : in_chunk(chunk, name, queue)
    if (each != "") sum += copies[chunk] * each
  }
  return sum
}

# Each function named ..._obstacle returns a message, or "" if it sees no obstacle.

# An entry is [+-]NAME[@HOST]. If an entry might let this user in, it is taken to.
function is_shut_out(queue, list, names,   entries, n) {
  if (of_queue(queue, "acl_" list "_enable") != "True") return 0
  n = split(of_queue(queue, "acl_" list "s"), entries, ",")
  if (!n) return 0
  for (; n > 0; n--) {
    gsub(/^\+|@.*/, "", entries[n])
    if (entries[n] ~ /^$|\*/ || index(" " names " ", " " entries[n] " ")) return 0
  }
  return 1
}

function limit_in_words(queue, side, name, limit) {
  return "the job is outside a limit: queue " queue " has resources_" side "." name " = " limit \
    (name == "walltime" ? " [time-request-over-limit]" : " [qos-limit]")
}

function admission_obstacle(queue,   name, total, most, least) {
  if (is_shut_out(queue, "user", ENVIRON["user"]) || is_shut_out(queue, "group", ENVIRON["groups"]))
    return "you are not on the access list of queue " queue " [queue-name-wrong]"
  for (name in limited) {
    total = in_whole_job(name, queue)
    if (total == "") continue
    most = in_force(queue, "resources_max." name)
    least = of_queue(queue, "resources_min." name)
    if (amount(most) != "" && total > amount(most)) return limit_in_words(queue, "max", name, most)
    if (amount(least) != "" && total < amount(least)) return limit_in_words(queue, "min", name, least)
  }
  return ""
}

# The most of a resource that one of the queue's nodes has. It is "" if the queue has no nodes in
# sight, since it may get them on demand.
function largest_node(queue, chunk, name,   kind, size, largest) {
  largest = ""
  for (kind = 1; kind <= kind_count; kind++) {
    if (!serves(kind, queue, names_in[chunk] "")) continue
    size = of_hosts(kind, "whole." name)
    if (size == "") size = 0
    if (largest == "" || amount(size) > amount(largest)) largest = size
  }
  return largest
}

# These messages begin as PBS's own do, since they stand in for the comment of a job that waits.
function running_obstacle(queue,   names, n, found) {
  for (n = split("mem ncpus " GPUS, names, " "); n > 0 && found == ""; n--) {
    found = node_obstacle(queue, names[n])
    if (found == "") found = share_obstacle("Queue:" queue, queue, names[n])
    if (found == "") found = share_obstacle("Server:", queue, names[n])
  }
  return found
}

function node_obstacle(queue, name,   chunk, largest) {
  if (!(name in on_hosts)) return ""
  for (chunk = 1; chunk <= chunk_count; chunk++) {
    largest = largest_node(queue, chunk, name)
    if (largest != "" && in_chunk(chunk, name, queue) + 0 > amount(largest))
      return "Can Never Run: Insufficient amount of resource: " name \
        " (the largest node of queue " queue " has " largest ")"
  }
  return ""
}

# A job that alone exceeds a limit on running jobs never starts.
function share_obstacle(owner, queue, name,   key, rule, limit) {
  key = "max_run_res." name
  rule = limit = get(owner, key)
  # Of several entries, another may be this user's.
  if (rule !~ /^\[(u:PBS_GENERIC|o:PBS_ALL)=[0-9]+[A-Za-z]*\]$/ || (owner, key) in is_repeated) return ""
  gsub(/.*=|\]/, "", limit)
  if (in_whole_job(name, queue) + 0 <= amount(limit)) return ""
  return "Can Never Run: Insufficient amount of queue resource: " name \
    " (R: more than " key " = " rule ")"
}

function queue_obstacle(queue, depth,   found) {
  if (!is_queue(queue) || depth > 8) return ""
  found = admission_obstacle(queue)
  if (found != "") return found
  return is_route(queue) ? route_obstacle(queue, depth) : running_obstacle(queue)
}

# A route hands the job to the first queue that admits it, whether or not it can run there.
function route_obstacle(queue, depth,   destinations, count, n, found, all) {
  count = split(of_queue(queue, "route_destinations"), destinations, ",")
  for (n = 1; n <= count; n++) {
    found = queue_obstacle(destinations[n], depth + 1)
    if (found == "") return ""
    if (found ~ /^Can Never/ && of_queue(destinations[n], "enabled") == "True") return found
    # The first kind that is named counts, and a shorter time is the easiest change to make.
    all = found ~ /walltime/ ? "\n" found all : all "\n" found
  }
  return count ? "no queue behind the routing queue " queue " takes the job:" all : ""
}

function named_queue_obstacle(queue) {
  if (!is_queue(queue)) return "there is no queue " queue " [queue-name-wrong]"
  if (of_queue(queue, "enabled") != "True")
    return "queue " queue " is not enabled [nodes-down-or-drained]"
  if (of_queue(queue, "from_route_only") == "True")
    return "queue " queue " takes jobs only from a routing queue [queue-name-wrong]"
  return queue_obstacle(queue, 0)
}

# Where a job names no queue, a hook often picks one. So any queue that takes it will do.
function unnamed_queue_obstacle(   n) {
  for (n = 1; n <= queue_count; n++) if (queue_obstacle(queues[n], 0) == "") return ""
  return queue_obstacle(get("Server:", "default_queue"), 0)
}

function job_obstacle() {
  # The queue may be another server's, or have a variable in its name.
  if (named_queue ~ /[@$]/) return ""
  # With $queued set, the job is in that queue already.
  if (ENVIRON["queued"]) return running_obstacle(named_queue)
  return named_queue == "" ? unnamed_queue_obstacle() : named_queue_obstacle(named_queue)
}

in_script && !/^(:|[ \t]*(#|$))/ { in_commands = 1 }

in_script && !in_commands && sub(/^[ \t]*#PBS/, "") {
  directive = $0
  while (sub(/\\$/, "", directive) && (getline next_line) > 0) directive = directive next_line
  note_directive(directive)
}

END {
  if ((0, "select") in asked) note_select(asked[0, "select"])
  obstacle = job_obstacle()
  if (obstacle == "") {
    print "PBS has no trial run, but the job is within all the limits that PBS lists"
    exit 2
  }
  print obstacle "\n(the kit found this in the queues and limits that the server lists)"
  exit 1
}
