# Prints the lines that differ between a sealed job script and its new text. Before each stands, with a tab,
# the same line less the program's $name, by which a change that all the scripts share is known.

function show(label, text,   key, at) {
  sub(/^[ \t]+/, "", text)
  for (key = label text; (at = index(key, ENVIRON["name"])); ) key = substr(key, 1, at - 1) substr(key, at + length(ENVIRON["name"]))
  gsub(/\t/, " ", key)
  if (text != "") print key "\t  " label text
}

NR == FNR { old[++old_count] = $0; in_old[$0]; next }
{ new[++new_count] = $0; in_new[$0] }

END {
  for (n = 1; n < old_count; n++) if (!(old[n] in in_new)) show("was: ", old[n])
  for (n = 1; n <= new_count; n++) if (!(new[n] in in_old)) show("now: ", new[n])
}
