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

# Takes a record's time, such as 2026-03-01T14:05:09+0100. Not every awk has mktime.
function seconds_since_1970(text,   part, year, month, days, zone) {
  if (split(text, part, /[-+T:]/) != 7) return 0
  # If the year starts in March, then the leap day is its last.
  year = part[1] - (part[2] + 0 < 3)
  month = (part[2] + 9) % 12
  days = year * 365 + int(year / 4) - int(year / 100) + int(year / 400)
  days += int((153 * month + 2) / 5) + part[3] - 719469
  zone = substr(part[7], 1, 2) * 60 + substr(part[7], 3, 2)
  if (text !~ /\+/) zone = -zone
  return ((days * 24 + part[4]) * 60 + part[5] - zone) * 60 + part[6]
}

function duration_in_words(seconds,   minutes) {
  if (seconds + 0 < 120) return sprintf("%d s", seconds)
  minutes = int((seconds + 59) / 60)
  if (minutes < 180) return minutes " min"
  return int(minutes / 60) " h" (minutes % 60 ? " " minutes % 60 " min" : "")
}
