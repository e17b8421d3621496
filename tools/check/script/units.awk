# Warns of a time or an amount of memory that is legal, but is hardly ever meant.

function check_units(n,   number, role, value) {
  number = option_line[n]
  role = option_role(n)
  value = option_value[n]
  # The name of the setting MINUTES says its unit.
  if (role == "time" && !(from_settings && value ~ /^[0-9]+$/)) check_time_unit(number, value)
  if (role == "cpu_memory") check_memory_unit(number, value, "cpu")
  # Outside a chunk, an item's amount may be that of many nodes.
  if (role == "memory")
    check_memory_unit(number, value, option_name[n] ~ /:/ && !(n in option_chunk) ? "job" : "node")
  if (role == "resources" && match(value, /[[ ,:]mem=[0-9]+[A-Za-z]*/))
    check_memory_unit(number, item_value(substr(value, RSTART, RLENGTH)), "node")
}

function doubt(number, value, meaning, advice) {
  report(number, "warning", "value-hardly-meant", shown(value) " means " meaning, advice)
}

function check_time_unit(number, value,   clock, part) {
  clock = says("clock")
  if (value !~ /^[0-9]+(:[0-9]+)?$/ || value ~ /^[0:]+$/) return
  if (split(value, part, ":") == 2) {
    if (clock != "H:M" && looks_like_hours(part[1], part[2]))
      doubt(number, value, (part[1] + 0) " min " (part[2] + 0) " s",
        "For hours and minutes, write " value ":00")
  } else if (clock == "S") {
    if (value + 0 < 60 || value ~ /^(72|96|168)$/)
      doubt(number, value, (value + 0) " seconds", "Write HOURS:MINUTES:SECONDS.")
  } else if (value ~ /^(24|48|72)$/) {
    doubt(number, value, value " minutes",
      "For hours, write " value (clock == "M:S" ? ":00:00" : ":00"))
  } else if (value ~ /^(3600|86400)$/) {
    doubt(number, value, (value / 60) " hours, since a plain number counts minutes",
      "If you meant " value " seconds, write " (value / 60))
  }
}

# Nobody counts odd seconds, and these numbers are whole days or half days.
function looks_like_hours(first, second) {
  return second + 0 > 0 || first + 0 < 5 || first ~ /^(12|24|36|48|72|96|168)$/
}

# SCOPE is what the amount is for: each cpu, each node, or the whole job.
function check_memory_unit(number, value, scope,   amount, unit, megabytes) {
  amount = value + 0
  if (toupper(value) !~ /^[0-9]+([KMGT]B?)?$/ || !amount) return
  # A bare number is judged only where the scheduler fixes its unit.
  unit = match(value, /[A-Za-z]/) ? toupper(substr(value, RSTART, 1)) : says("memory-unit")
  if (unit == "") return
  megabytes = megabytes_in(amount unit)
  if (unit == "B") {
    if (megabytes < 1)
      doubt(number, value, amount " bytes of memory",
        "Give it a unit, as in " amount (amount < 1000 ? "gb" : "mb"))
  } else if (is_too_little(value, megabytes, scope)) {
    doubt(number, value, amount " " unit "B of memory",
      amount < 1000 ? "For gigabytes, write " amount "GB" : "")
  } else if (unit ~ /[GT]/ && is_too_much(megabytes, scope)) {
    doubt(number, value,
      sprintf("%.0f TB of memory%s", megabytes / 1024 ^ 2, scope == "cpu" ? " for each CPU" : ""),
      unit == "G" ? "For megabytes, write " amount "MB" : "For gigabytes, write " amount "GB")
  }
}

function is_too_little(value, megabytes, scope) {
  if (value !~ /[0-9]$/) return megabytes <= (scope == "cpu" ? 8 : 32)
  # These are common sizes of a node, in gigabytes.
  return megabytes < 100 || (scope != "cpu" && value ~ /^(128|192|256)$/)
}

function is_too_much(megabytes, scope) {
  return scope != "job" && megabytes / 1024 >= (scope == "cpu" ? 1000 : 4000)
}
