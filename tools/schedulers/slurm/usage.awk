# Turns sacct's rows of  STATE|ELAPSED|LIMIT|RSS,  and then scontrol's account of the job, into the row of scheduler_usage.

function most(name, value) { if (value != "" && (!(name in found) || value + 0 > found[name])) found[name] = value + 0 }

function seconds_in(text,   part) {
  if (text !~ /^[0-9]/) return ""
  if (text !~ /-/) text = "0-" text
  split(text, part, /[-:]/)
  return ((part[1] * 24 + part[2]) * 60 + part[3]) * 60 + part[4]
}

function megabytes(text) { return text + 0 == 0 ? "" : text * 1024 ^ (index("KMGT", substr(text, length(text))) - 2) }

function figure(name) { return name in found ? int(found[name] + 0.999) : "-" }

split($0, field, "|") == 4 { most("seconds", seconds_in(field[2])); most("minutes", minutes_in(field[3])); most("used", megabytes(field[4])) }
$1 ~ /^RunTime=/ { most("seconds", seconds_in(substr($1, 9))); most("minutes", minutes_in(substr($2, 11))) }
$1 ~ /^NumNodes=/ { nodes = substr($1, 10) + 0 }
$1 ~ /^(Alloc)?TRES=/ && nodes && match($1, /,mem=[^,]+/) { most("asked", megabytes(substr($1, RSTART + 5, RLENGTH - 5)) / nodes) }

END { if ("seconds" in found) print figure("seconds"), figure("minutes"), figure("used"), figure("asked") }
