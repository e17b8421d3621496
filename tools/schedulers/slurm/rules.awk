# Judges a job by the rules that sbatch --test-only passes over: see scheduler_obstacles in ../contract.bash.

function listed(name, list) { return name != "" && index("," list ",", "," name ",") }

function spaced(list) { gsub(/,/, ", ", list); return list }

function obstacle(role, level, kind, text, advice) { print role "\t" level "\t" kind "\t" text "\t" advice }

# From 23.02 on, a list also covers the accounts below those that it names.
function covers(list, name,   names, count) {
  if (listed(name, list) || listed("root", list) && lineage[name] != "") return 1
  for (count = split(lineage[name], names, "/"); count > 0; count--) if (listed(names[count], list)) return 1
}

function admits_account(name) {
  return rule["allowaccounts"] ~ /^(all)?$/ ? !covers(rule["denyaccounts"], name) : covers(rule["allowaccounts"], name)
}

function admits_qos(name) {
  return rule["allowqos"] ~ /^(all)?$/ ? !listed(name, rule["denyqos"]) : listed(name, rule["allowqos"])
}

# Those of a list's names that the queue admits.
function admitted(list, role,   names, count, n, result) {
  count = split(list, names, ",")
  for (n = 1; n <= count; n++)
    if (role == "qos" ? admits_qos(names[n]) : admits_account(names[n])) result = result (result == "" ? "" : ", ") names[n]
  return result
}

function judge_account(   sure, yours) {
  if (admits_account(account)) return
  sure = account != "" && (config["SLURM_VERSION"] + 0 < 23 || lineage[account] != "" && config["AccountingStorageEnforce"] ~ /associations/)
  yours = admitted(accounts, "account")
  obstacle("account", sure ? "error" : "warning", "account-wrong",
    "queue " queue " does not " (sure ? "admit " : "list ") (account == "" ? "your default account" : "the account " account) \
    ", and a job that it does not admit waits for ever",
    yours != "" ? "Of yours, it admits: " yours : rule["allowaccounts"] ~ /^(all)?$/ ? "" : "It lists: " spaced(rule["allowaccounts"]))
}

function judge_qos(   yours) {
  if (qos == "" && !admits_qos("") && config["AccountingStorageType"] ~ /slurmdbd/)
    obstacle("qos", "warning", "qos-invalid", "sacctmgr does not give your default QOS, and queue " queue " admits only some",
      "It lists: " spaced(rule["allowqos"]))
  if (qos == "" || admitted(qos, "qos") != "") return
  yours = admitted(qos_list[association], "qos")
  obstacle("qos", "error", "qos-invalid", "queue " queue " does not admit the QOS " qos ", so the job would never start",
    yours == "" ? "It admits none of yours." : "Of yours, it admits: " yours)
}

# Of the queue's QOS, the job's QOS and the account, the first that has a limit decides.
function time_problem(name,   source, limit) {
  source = qos_wall[rule["qos"]] != "" && !(qos_wall[name] != "" && qos_flags[name] ~ /overpartqos/) ? rule["qos"] : name
  limit = minutes_in(qos_wall[source] != "" ? qos_wall[source] : wall[association])
  if (limit == "" || ENVIRON["minutes"] + 0 <= limit + 0) return ""
  return ENVIRON["minutes"] " minutes is over the limit of " limit " in " (qos_wall[source] != "" ? "the QOS " source : "the account " account)
}

# From 24.11 on a job may list several QOS, and any one that the queue admits will do.
function judge_time(   names, count, problem) {
  if (config["AccountingStorageEnforce"] !~ /limits|safe/) return
  for (count = split(admitted(qos, "qos"), names, ", "); count > 0; count--) if ((problem = time_problem(names[count])) == "") return
  if (problem != "") obstacle("time", "error", "time-request-over-limit", problem ", so the job would never start", "")
}

BEGIN { FS = "|"; queue = ENVIRON["queue"]; account = tolower(ENVIRON["account"]); qos = tolower(ENVIRON["qos"]) }

/^[A-Za-z_]+ += / { split($0, words, " "); config[words[1]] = words[3] }

/^PartitionName=/ && (queue == "" ? / Default=YES / : index($0, "PartitionName=" queue " ") == 1) {
  for (count = split($0, words, " "); count > 0; count--) {
    at = index(words[count], "=")
    rule[tolower(substr(words[count], 1, at - 1))] = tolower(substr(words[count], at + 1))
  }
  queue = substr(words[1], 15)
}

{ $0 = tolower($0) }

$1 == "qos" { qos_wall[$2] = $3; qos_flags[$2] = $4 }

$1 == "association" && NF >= 7 {
  if (account == "") account = $2
  if (!listed($3, accounts)) accounts = accounts (accounts == "" ? "" : ",") $3
  qos_list[$3, $4] = $5; wall[$3, $4] = $7; lineage[$3] = $8
  default_qos[$3, $4] = $6 != "" ? $6 : $5 ~ /^[^,]+$/ ? $5 : "normal"
}

END {
  # A variable in a directive has a finding of its own.
  if (account qos ~ /\$/) exit
  # An association for this queue alone comes before the general one.
  association = account SUBSEP ((account, tolower(queue)) in default_qos ? tolower(queue) : "")
  if (qos == "") qos = default_qos[association]
  judge_account()
  judge_qos()
  judge_time()
}
