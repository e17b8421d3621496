# Reads the ways in which the schedulers write a time limit.

function to_minutes(days, hours, minutes, seconds) {
  return sprintf("%.0f", days * 1440 + hours * 60 + minutes + int((seconds + 59) / 60))
}

# Returns the time in minutes, rounded up, or "" if this clock has no such form.
#
#   clock   its forms
#   H:M     M   H:M
#   S       S   M:S   H:M:S
#   M:S     M   M:S   H:M:S   D-H   D-H:M   D-H:M:S      (the default)
function minutes_in(text, clock,   part, count) {
  if (length(text) > 13 || text !~ /^([0-9]+-)?[0-9]+(:[0-9]+)?(:[0-9]+)?$/) return ""
  count = split(text, part, /[-:]/)
  if (text ~ /-/) {
    if (clock == "H:M" || clock == "S") return ""
    return to_minutes(part[1], part[2], part[3], part[4])
  }
  if (count == 3) return clock == "H:M" ? "" : to_minutes(0, part[1], part[2], part[3])
  if (count == 2 && clock == "H:M") return to_minutes(0, part[1], part[2], 0)
  if (count == 2) return to_minutes(0, 0, part[1], part[2])
  return clock == "S" ? to_minutes(0, 0, 0, part[1]) : to_minutes(0, 0, part[1], 0)
}
