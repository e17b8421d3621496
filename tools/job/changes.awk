# Prints the lines that differ between a job script and its new text:  changes.awk OLD NEW
# Each line follows a key and a tab. The key is the line without the program's name, $name, so
# that the caller can show just once a change that all the scripts share.

function without(text, part,   at) {
  while ((at = index(text, part))) text = substr(text, 1, at - 1) substr(text, at + length(part))
  return text
}

function show(label, text,   key) {
  sub(/^[ \t]+/, "", text)
  if (text == "") return
  key = without(label text, ENVIRON["name"])
  gsub(/\t/, " ", key)
  print key "\t  " label text
}

NR == FNR { old[++old_count] = $0; in_old[$0]; next }
{ new[++new_count] = $0; in_new[$0] }

END {
  # The old script's last line is its seal.
  for (n = 1; n < old_count; n++) if (!(old[n] in in_new)) show("was: ", old[n])
  for (n = 1; n <= new_count; n++) if (!(new[n] in in_old)) show("now: ", new[n])
}
