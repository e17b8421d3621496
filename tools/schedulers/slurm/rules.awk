# Judges a job by the rules that sbatch --test-only does not check, and prints the rows of
# scheduler_obstacles. The job is $queue, $account, $qos and $minutes. The input has:
#
#   NAME = VALUE        lines of Slurm's configuration
#   PartitionName=...   a line for each queue
#   association|DEFAULT_ACCOUNT|ACCOUNT|QUEUE|QOS_LIST|DEFAULT_QOS|TIME_LIMIT|LINEAGE
#   qos|NAME|TIME_LIMIT|FLAGS
#
# Slurm ignores the case of an account or a QOS, so their names are kept in lower case.

BEGIN {
  FS = "|"
  queue = ENVIRON["queue"]
  account = tolower(ENVIRON["account"])
  qos = tolower(ENVIRON["qos"])
}

# gawk 5.2 crashes if an element that is not set is passed to a function.
function lookup(table, key) { return key in table ? table[key] : "" }

function queue_rule(name) { return lookup(queue_rules, name) }

function is_listed(name, list) { return name != "" && index("," list ",", "," name ",") }

function with_item(list, name) { return list == "" ? name : list "," name }

function spaced(list) {
  gsub(/,/, ", ", list)
  return list
}

function print_obstacle(role, level, kind, text, advice) {
  print role "\t" level "\t" kind "\t" text "\t" advice
}

# ---- What the queue admits ---------------------------------------------------------------------

# From 23.02 on, a list also covers the accounts below the accounts that it names.
function covers_account(list, name,   ancestors, count, n) {
  if (is_listed(name, list)) return 1
  count = split(lookup(lineage, name), ancestors, "/")
  if (count && is_listed("root", list)) return 1
  for (n = 1; n <= count; n++) if (is_listed(ancestors[n], list)) return 1
  return 0
}

function allows_all(rule_name) { return queue_rule(rule_name) ~ /^(all)?$/ }

function admits_account(name) {
  if (allows_all("allowaccounts")) return !covers_account(queue_rule("denyaccounts"), name)
  return covers_account(queue_rule("allowaccounts"), name)
}

function admits_qos(name) {
  if (allows_all("allowqos")) return !is_listed(name, queue_rule("denyqos"))
  return is_listed(name, queue_rule("allowqos"))
}

# Returns the names in the list that the queue admits. `role` is "account" or "qos".
function admitted(role, list,   names, count, n, is_admitted, result) {
  result = ""
  count = split(list, names, ",")
  for (n = 1; n <= count; n++) {
    is_admitted = role == "qos" ? admits_qos(names[n]) : admits_account(names[n])
    if (is_admitted) result = with_item(result, names[n])
  }
  return result
}

# ---- The account -------------------------------------------------------------------------------

# From 23.02 on, the queue may list an account above this one, which only the lineage can show.
function is_sure_of_account() {
  if (account == "") return 0
  if (config["SLURM_VERSION"] + 0 < 23) return 1
  return lookup(lineage, account) != "" && config["AccountingStorageEnforce"] ~ /associations/
}

function account_advice(   usable) {
  usable = admitted("account", own_accounts)
  if (usable != "") return "The queue admits these accounts of yours: " spaced(usable)
  if (allows_all("allowaccounts")) return ""
  return "The queue lists these accounts: " spaced(queue_rule("allowaccounts"))
}

function judge_account(   level, verb, subject, text) {
  if (admits_account(account)) return
  level = is_sure_of_account() ? "error" : "warning"
  verb = level == "error" ? "admit" : "list"
  subject = account == "" ? "your default account" : "the account " account
  text = "queue " queue " does not " verb " " subject
  text = text ". A job with an account that the queue does not admit waits for ever"
  print_obstacle("account", level, "account-wrong", text, account_advice())
}

# ---- The QOS -----------------------------------------------------------------------------------

function judge_unknown_qos(   text, advice) {
  if (allows_all("allowqos") || config["AccountingStorageType"] !~ /slurmdbd/) return
  text = "sacctmgr does not show your default QOS, and queue " queue " does not admit every QOS"
  advice = "The queue lists these QOS names: " spaced(queue_rule("allowqos"))
  print_obstacle("qos", "warning", "qos-invalid", text, advice)
}

function judge_qos(   usable, text, advice) {
  if (admitted("qos", qos) != "") return
  usable = admitted("qos", lookup(qos_list, association))
  text = "queue " queue " does not admit the QOS " qos ", so the job would never start"
  advice = "The queue admits no QOS that you may use."
  if (usable != "") advice = "The queue admits these QOS names of yours: " spaced(usable)
  print_obstacle("qos", "error", "qos-invalid", text, advice)
}

# ---- The time limit ----------------------------------------------------------------------------

function has_time_limit(qos_name) { return lookup(qos_limit, qos_name) != "" }

# Returns the QOS whose time limit counts, or "" if neither has one. The queue's QOS comes before
# the job's, unless the job's QOS has the flag OverPartQOS.
function limiting_qos(job_qos) {
  if (has_time_limit(job_qos) && lookup(qos_flags, job_qos) ~ /overpartqos/) return job_qos
  if (has_time_limit(queue_rule("qos"))) return queue_rule("qos")
  return has_time_limit(job_qos) ? job_qos : ""
}

# Returns "" if the job is within the limit. The account's limit counts only if no QOS has one.
function time_problem(job_qos,   name, limit, owner) {
  name = limiting_qos(job_qos)
  if (name != "") {
    limit = minutes_in(qos_limit[name])
    owner = "the QOS " name
  } else {
    limit = minutes_in(lookup(account_limit, association))
    owner = "the account " account
  }
  if (limit == "" || ENVIRON["minutes"] + 0 <= limit + 0) return ""
  return ENVIRON["minutes"] " minutes is over the limit of " limit " in " owner
}

function judge_time(   names, count, n, text) {
  if (config["AccountingStorageEnforce"] !~ /limits|safe/) return
  # From 24.11 on a job may list several QOS, and any one that the queue admits will do.
  count = split(admitted("qos", qos), names, ",")
  if (!count) return
  for (n = 1; n <= count; n++) if (time_problem(names[n]) == "") return
  text = time_problem(names[1]) ", so the job would never start"
  print_obstacle("time", "error", "time-request-over-limit", text, "")
}

# ---- The input ---------------------------------------------------------------------------------

function is_jobs_queue() {
  if (queue == "") return / Default=YES /
  return index($0, "PartitionName=" queue " ") == 1
}

function note_queue(   pairs, n, equals) {
  # Backwards, so that the first value of a name counts.
  for (n = split(tolower($0), pairs, " "); n > 0; n--) {
    equals = index(pairs[n], "=")
    queue_rules[substr(pairs[n], 1, equals - 1)] = substr(pairs[n], equals + 1)
  }
  split($0, pairs, " ")
  queue = substr(pairs[1], length("PartitionName=") + 1)
}

function note_association(   name, key) {
  name = $3
  key = name SUBSEP $4
  if (account == "") account = $2
  if (!is_listed(name, own_accounts)) own_accounts = with_item(own_accounts, name)
  qos_list[key] = $5
  account_limit[key] = $7
  lineage[name] = $8
  # With no default QOS, Slurm takes the association's only QOS, or else "normal".
  if ($6 != "") default_qos[key] = $6
  else if ($5 ~ /^[^,]+$/) default_qos[key] = $5
  else default_qos[key] = "normal"
}

/^[A-Za-z_]+ += / {
  split($0, words, " ")
  config[words[1]] = words[3]
}

/^PartitionName=/ && is_jobs_queue() { note_queue() }

{ $0 = tolower($0) }

$1 == "qos" {
  qos_limit[$2] = $3
  qos_flags[$2] = $4
}

$1 == "association" && NF >= 7 { note_association() }

END {
  # A variable in a directive has a finding of its own.
  if (account ~ /\$/ || qos ~ /\$/) exit
  # An association for this queue alone comes before the general one.
  association = account SUBSEP tolower(queue)
  if (!(association in default_qos)) association = account SUBSEP ""
  if (qos == "") qos = lookup(default_qos, association)
  judge_account()
  if (qos == "") judge_unknown_qos()
  else judge_qos()
  judge_time()
}
