# Turns scontrol's partitions, then sinfo's rows, into the rows of scheduler_queues.

BEGIN { FS = OFS = "\t" }

function row(gpu,   line) {
  line = $1 OFS (flags == "" ? "-" : substr(flags, 2)) OFS ($3 ~ /^[0-9]/ ? minutes_in($3) : "-") OFS gpu OFS ($6 ~ /^(\(null\))?$/ ? "-" : $6)
  if (!printed[line]++) print line
}

/^PartitionName=/ { split($0, words, " "); rules[substr(words[1], 15)] = $0; next }

NF == 6 {
  flags = sub(/\*$/, "", $1) ? ",default" : ""
  if ($2 != "up" || $4 ~ /^(down|dr|fail|futr|inval|maint)|\*/) flags = flags ",down"
  rule = rules[$1]
  gsub(/=ALL /, " ", rule)
  if (rule ~ / Allow(Groups|Accounts)=| (RootOnly|ReqResv)=YES/) flags = flags ",private"
  if (rule ~ / PreemptMode=[A-Z,]*(CANCEL|REQUEUE|SUSPEND)/) flags = flags ",preemptible"
  # As in gpu:a100:4(S:0,1),shard:a100:16,gpumem:no_consume:24G
  gsub(/\([^)]*\)|:no_consume/, "", $5)
  found = 0
  count = split($5, resources, ",")
  for (i = 1; i <= count; i++) {
    parts = split(resources[i], part, ":")
    if (part[1] != "gpu" || part[parts] == "0") continue
    row(parts > 2 || (parts == 2 && part[2] !~ /^[0-9]+$/) ? part[2] : "gpu")
    found = 1
  }
  if (!found) row("-")
}
