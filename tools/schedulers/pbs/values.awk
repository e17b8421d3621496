# Given an option, its value and all the script's options, prints the row of scheduler_value_fault if PBS would refuse it.

BEGIN {
  IN_CHUNK = "ncpus|ngpus|mem|vmem|mpiprocs|ompthreads|host|vnode|arch"
  JOB_WIDE = "walltime|place|select|cput|min_walltime|max_walltime|soft_walltime"
  # Torque's, and some that many sites add. They are no misspellings.
  OTHERS = "^(pmem|pvmem|pcput|nodes?|nodect|procs|gpus|mics|file|mppe|mmem|hmem|smem|gmem|cpus?_type|ngpus?_[a-z]+)$"
  option = ARGV[1]; value = ARGV[2]; options = ARGV[3]
  if (option == "-N") form("^[A-Za-z0-9_.+-]+$", "Use only letters, digits and _ . + -")
  if (option == "-J") check_range()
  if (option == "-j") form("^(oe|eo|n)$", "For one log with the errors in it, write:  -j oe")
  if (option == "-m") form("^(n|[abej]+)$", "Write n, or any of a, b and e: mail on abort, begin and end.")
  if (option == "-r") form(index(options, " -J ") ? "^y$" : "^[yn]$", "Write y or n; for an array, y.")
  if (option == "-c") form("^([nscw]|[cw]=[0-9]+)$", "-c is for checkpoints. Cores are asked for in:  -l select=1:ncpus=4")
  if (option ~ /^-l:/) check_resource(substr(option, 4))
}

function fault(level, kind, text, advice) { print kind "\t" text "\t" (advice == "" ? " " : advice) "\t" level; exit }

function form(pattern, advice) { if (value !~ pattern) fault("kin-takes", "directive-misspelt", "PBS refuses " option " " value, advice) }

function check_range(   part, advice) {
  form("^[0-9]+-[0-9]+(:0*[1-9][0-9]*)?(%[0-9]+)?$", advice = "An array is FIRST-LAST or FIRST-LAST:STEP, with LAST the greater. A job's name is -N.")
  split(value, part, /[-:%]/)
  if (part[1] + 0 >= part[2] + 0) form("^$", advice)
}

function has_option(name) { return index(options, " -l:" name " ") }

function check_resource(name) {
  if (name == "select") return check_select()
  if (name ~ /^(select|nodes)[^a-z_]/) fault("error", "pbs-select-syntax", "= must follow " substr(name, 1, match(name, /[^a-z]/) - 1))
  check_amount(name, value, "directive-misspelt")
  # A site defines ngpus itself, nearly always for a chunk.
  if (name ~ "^(nodes|" IN_CHUNK ")$" && has_option("select"))
    fault(name == "ngpus" ? "kin-ignores" : "error", "pbs-select-syntax", "PBS refuses " name " beside a select",
          name == "nodes" ? "" : "Put it in the select, after a colon:  :" name "=" value)
  if (name == "place" && !has_option("select")) fault("kin-takes", "pbs-select-syntax", "PBS refuses place without a select")
  if (name == "nodes" && value ~ /:n?gpus=/) fault("kin-takes", "pbs-select-syntax", "PBS refuses GPUs in nodes=, which is Torque's form")
  check_name(name)
}

function check_amount(name, amount, kind,   level) {
  if (amount == "") return
  level = option == "-l:select" ? "error" : "kin-ignores"
  if (name ~ /walltime$|^p?cput$/ && amount !~ /^[0-9]+(:[0-9]+)?(:[0-9]+|:)?(\.[0-9]*)?$/)
    fault(amount ~ /^[0-9:]+$/ ? "kin-takes" : "error", kind, "PBS cannot read the time " amount, "Write HOURS:MINUTES:SECONDS.")
  if (name ~ /^p?v?mem$/ && tolower(amount) !~ /^\+?[0-9]+[kmgtp]?[bw]?$/)
    fault(level, kind, "PBS cannot read " name "=" amount, "Write a whole number and a unit, as in 1500mb. Outside a select, a comma ends it.")
  if (name ~ /^(ncpus|ngpus|mpiprocs|ompthreads)$/ && amount !~ /^\+?[0-9]+$/)
    fault(level, kind, "PBS cannot read " name "=" amount, "Write a whole number. Outside a select, a comma ends it.")
}

function check_select(   chunk, chunks, at, part, count, i, name, seen, names) {
  if (!(chunks = split(value, chunk, "+"))) bad_select("it is empty")
  for (at = 1; at <= chunks; at++) {
    if (!(count = split(chunk[at], part, ":"))) bad_select("a + has no chunk beside it")
    if (chunks == 1 && part[1] ~ /^0+$/) bad_select("it asks for no node")
    for (i = part[1] ~ /^[0-9]+$/ ? 2 : 1; i <= count; i++) {
      if (part[i] !~ /^[A-Za-z][A-Za-z0-9_-]*=./) bad_select(part[i] == "" ? "a colon has nothing beside it" : part[i] " is not NAME=VALUE")
      name = tolower(substr(part[i], 1, index(part[i], "=") - 1))
      if (name ~ "^(" JOB_WIDE ")$") bad_select(name " is for the whole job, and needs an -l of its own")
      if (seen[at, name]++) bad_select("it has " name " twice")
      check_amount(name, substr(part[i], length(name) + 2), "pbs-select-syntax")
      names = names " " name
    }
  }
  for (count = split(names, part, " "); count; count--)
    if (part[count] == "gpus") near_miss("gpus", "ngpus"); else if (part[count] == "ppn") near_miss("ppn", "ncpus"); else check_name(part[count])
}

function bad_select(problem) { fault("error", "pbs-select-syntax", "PBS cannot read select=" value ": " problem) }

function check_name(name,   known, count) {
  if (name ~ OTHERS || name ~ "^(" IN_CHUNK "|" JOB_WIDE ")$") return
  if (name ~ /^(time|wall|wall_?clock)$/) near_miss(name, "walltime")
  if (name ~ /^(memory|ram)$/) near_miss(name, "mem")
  for (count = split("ncpus ngpus mem mpiprocs ompthreads walltime select place nodes", known, " "); count; count--)
    if (edit_distance(name, known[count]) <= (length(name) > 6 ? 2 : 1)) near_miss(name, name ~ /gp/ ? "ngpus" : name ~ /cp/ ? "ncpus" : known[count])
}

# A site adds resources of its own, so only the cluster can make this certain.
function near_miss(name, meant) { fault("unknown", "pbs-unknown-resource", "PBS has no resource " name, "Did you mean " meant "?") }
