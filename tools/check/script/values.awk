# The rules for one option's value. The first rule that finds something ends the checks of it.

BEGIN {
  # The roles whose values a scheduler must be able to read as a number, a time or a size.
  NUMERIC_ROLE = "^(time|least_time|tasks|nodes|cores|memory|cpu_memory|gpus)$"
}

function check_options(   n) {
  for (n = 1; n <= option_count; n++) {
    # A value that another overrides does no harm, unless the scheduler cannot read it.
    if (is_overridden(n)) {
      if (option_role(n) ~ NUMERIC_ROLE) find_unreadable_value(n)
    } else if (!find_unreadable_value(n)) {
      check_units(n)
    }
  }
}

function option_role(n) { return has("chunks", option_name[n]) ? "nodes" : role_of(option_name[n]) }

# As the user wrote it, such as --time or -l walltime.
function option_in_words(n,   name) {
  name = option_name[n]
  sub(/:/, " ", name)
  return name
}

function is_overridden(n,   later) {
  if (option_role(n) ~ /log$/ && is_voided(option_role(n))) return 1
  if (!joins_letters() || option_name[n] ~ /:/) return 0
  for (later = n + 1; later <= option_count; later++)
    if (option_group[later] == option_group[n] && sets_the_same(later, n)) return 1
  return 0
}

function sets_the_same(one, other,   role) {
  role = option_role(one)
  # Options of these roles may set different things, as --mem and --mem-per-gpu do.
  if (role ~ /^(memory|account)$/ && option_name[one] == option_name[other]) return 1
  if (role == "account") return has("traits", "getopt") && option_role(other) == role
  if (role !~ /^(time|queue|qos|reservation|folder|name|mail|log|error_log|cpu_memory)$/) return 0
  return option_role(other) == role
}

# As -j oe makes the error file count for nothing.
function is_voided(role,   n) {
  for (n = 1; n <= option_count; n++)
    if (has("voids", option_name[n] ":" option_value[n] "=" role)) return 1
  return 0
}

function has_variable(value) { return value ~ /\$[A-Za-z0-9_{(]|`/ }

# Returns 1 if it has found a fault. Sets is_unusable[N] if the value then means nothing.
function find_unreadable_value(n,   role) {
  role = option_role(n)
  # A shell reads such a value later.
  if (role == "later") return 0
  if (check_unfilled(n) || check_placeholder(n)) {
    is_unusable[n] = 1
  } else if (role == "name" && check_with_scheduler(n)) {
    return 1
  } else if (has_variable(option_value[n]) || (role ~ /log|folder/ && option_value[n] ~ /^~/)) {
    report_variable(n)
    is_unusable[n] = 1
  }
  return n in is_unusable || check_log_pattern(n) || check_with_scheduler(n)
}

function check_unfilled(n,   role, level) {
  role = option_role(n)
  if (role == "resources" ? option_value[n] !~ /:$/ : option_value[n] != "") return 0
  if (role != "resources" && (role !~ NUMERIC_ROLE || role == "gpus")) return 0
  level = role ~ /time|nodes|tasks|cores/ && option_name[n] !~ /:/ ? "error" : "warning"
  return report(option_line[n], level, "placeholder-in-directive",
    shown(option_in_words(n)) " has a value that is not filled in")
}

function check_placeholder(n,   role, is_certain) {
  role = option_role(n)
  if (!is_placeholder(role, option_value[n])) return 0
  is_certain = role ~ NUMERIC_ROLE || (role != "" && role == refusal_role)
  return report_placeholder(option_line[n], is_certain ? "error" : "warning", option_value[n])
}

function report_variable(n,   role, value, problem, advice, level) {
  role = option_role(n)
  value = option_value[n]
  problem = shown(value) " is not expanded in a directive"
  advice = ""
  if (role ~ /log/ && value ~ /JOB_?ID/ && says("job-id-pattern") != "")
    advice = "For the job's id, write " says("job-id-pattern") " in a directive."
  if (role ~ /log$|^folder$/)
    return report_unless_variant(option_line[n], "warning", "variable-in-directive", problem, advice)
  # The job then only has an odd name. And the kit means a $ in a setting as plain text.
  level = role ~ /^(name|remark|mail|variables)$/ || from_settings ? "warning" : "error"
  report(option_line[n], level, "variable-in-directive", problem, advice)
}

function check_log_pattern(n) {
  if (option_role(n) !~ /log$/ || says("job-id-pattern") != "") return 0
  if (option_value[n] !~ /%[jJxAaIu]/) return 0
  return report(option_line[n], "warning", "variable-in-directive",
    shown(option_value[n]) " has another scheduler's % pattern, which is not filled in here",
    "Give the name of a folder instead. Each job then gets its own log file in that folder.")
}

# schedulers/contract.bash describes value_fault.
function check_with_scheduler(n,   fault, part) {
  if (n in option_chunk) return 0
  fault = value_fault(option_name[n], option_role(n), option_value[n], is_given)
  if (!split(fault "", part, "\t")) return 0
  if (part[1] == "variant-takes-it")
    return report_unless_variant(option_line[n], "error", part[2], part[3], part[4])
  if (part[1] == "variant-ignores-it") part[1] = error_unless_variant()
  return report(option_line[n], part[1], part[2], part[3], part[4])
}
