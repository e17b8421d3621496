# Cleans a log's lines: drops terminal escapes, blank lines and repeats.
# Of a flood it keeps the start, where the cause is, and the end, where the kill is.

# A repeated line stands where it came last, so that the last verdict stays last.
function add(line) {
  gsub(/\033\[[0-9;?]*[A-Za-z]/, "", line)
  sub(/ +$/, "", line)
  if (line == "") return
  if (line in place) delete lines[place[line]]
  place[line] = ++count
  lines[count] = line
}

BEGIN { keep = 300 }

seen < keep {
  seen += !($0 in place)
  add($0)
  next
}

{ last[++seen % keep] = $0 }

END {
  for (n = (seen > 2 * keep ? seen - keep : keep) + 1; n <= seen; n++) add(last[n % keep])
  for (n = 1; n <= count; n++) if (n in lines) print lines[n]
}
