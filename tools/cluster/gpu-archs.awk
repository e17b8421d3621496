# Reads gpus.tsv, then the names of GPUs: see gpu_archs in cuda.bash.

BEGIN { FS = "\t" }

function arch_of(name,   row) {
  name = " " tolower(name) " "
  gsub(/nvidia|tesla|geforce|quadro|gpus?|[dh]gx|(16|24|32|40|48|80|94|96|141)gb|[^a-z0-9]/, " ", name)
  gsub(/ [1-8]x| +/, " ", name)
  for (row = 1; row <= rows; row++) if (name ~ " (" pattern[row] ")[^0-9]") return arch[row]
  # Some sites spell it out: sm_80, cc8.0.
  if (!match(name, / (sm|cc) ?([3-9]|1[0-9]) ?[0-9] /)) return ""
  name = substr(name, RSTART, RLENGTH)
  gsub(/[^0-9]/, "", name)
  return name
}

NR == FNR { if (!/^#/) { arch[++rows] = $1; pattern[rows] = $2 }; next }
{
  found = ""
  for (field = 1; field <= NF && found == ""; field++) found = arch_of($field)
  print found == "" ? "unknown" : found
}
