# The forms that PBS demands of a directive's value on any cluster. See ../contract.bash.

BEGIN {
  IN_CHUNK = "ncpus|ngpus|mem|vmem|mpiprocs|ompthreads|host|vnode|arch"
  JOB_WIDE = "walltime|place|select|cput|min_walltime|max_walltime|soft_walltime"
  # Torque's names, and some that many sites add. They are no misspellings.
  OTHER_RESOURCES = "pmem|pvmem|pcput|nodes?|nodect|procs|gpus|mics|file|mppe|[mhsg]mem"
  OTHER_RESOURCES = OTHER_RESOURCES "|cpus?_type|ngpus?_[a-z]+"
  ENDS_AT_COMMA = "Outside a select, put a comma before the next resource."

  add_form("-N", "[A-Za-z0-9_.+-]+", "Use only letters, digits and _ . + -")
  add_form("-j", "oe|eo|n", "For one log with the errors in it, write:  -j oe")
  add_form("-m", "n|[abej]+", "Write n, or any of a, b and e: mail on abort, begin and end.")
  add_form("-r", "[yn]", "Write y or n.")
  add_form("-c", "[nscw]|[cw]=[0-9]+",
    "-c is for checkpoints. To ask for cores, write:  -l select=1:ncpus=4")
  add_form("-J", "[0-9]+-[0-9]+(:0*[1-9][0-9]*)?(%[0-9]+)?",
    "-J takes an array, as FIRST-LAST or FIRST-LAST:STEP. LAST must be greater than FIRST." \
    " To name the job, use -N.")

  USUAL_NAME["time"] = USUAL_NAME["wall"] = USUAL_NAME["wallclock"] = "walltime"
  USUAL_NAME["memory"] = USUAL_NAME["ram"] = "mem"
  USUAL_NAME["cpu"] = USUAL_NAME["cpus"] = "ncpus"
  USUAL_NAME["gpu"] = USUAL_NAME["ngpu"] = "ngpus"
  NAME_IN_CHUNK["gpus"] = "ngpus"
  NAME_IN_CHUNK["ppn"] = "ncpus"
}

function add_form(option, pattern, advice) {
  form_of[option] = "^(" pattern ")$"
  advice_for[option] = advice
}

function fault(level, kind, text, advice) { return level "\t" kind "\t" text "\t" advice }

function is_falling_range(value,   part) {
  split(value, part, /[-:%]/)
  return part[1] + 0 >= part[2] + 0
}

function value_fault(option, role, value, given) {
  if (option == "-l:select") return select_fault(value)
  if (option ~ /^-l:/) return resource_fault(substr(option, 4), value, given)
  if (!(option in form_of)) return ""
  if (value ~ form_of[option] && !(option == "-J" && is_falling_range(value))) return ""
  return fault("variant-takes-it", "directive-misspelt", "PBS refuses " option " " value,
    advice_for[option])
}

function resource_fault(name, value, given,   found) {
  if (name ~ /^(select|nodes)[^a-z_]/)
    return fault("error", "pbs-select-syntax",
      "= must follow " substr(name, 1, match(name, /[^a-z]/) - 1), "")
  found = amount_fault(name, value, "variant-ignores-it", "directive-misspelt")
  if (found != "") return found
  # A site defines ngpus itself, though nearly always for a chunk.
  if (name ~ "^(nodes|" IN_CHUNK ")$" && "-l:select" in given)
    return fault(name == "ngpus" ? "warning" : "error", "pbs-select-syntax",
      "PBS refuses a separate " name " in a job that has a select",
      name == "nodes" ? "" : "Put it in the select, after a colon:  :" name "=" value)
  if (name == "place" && !("-l:select" in given))
    return fault("variant-takes-it", "pbs-select-syntax", "PBS refuses place without a select", "")
  if (name == "nodes" && value ~ /:n?gpus=/)
    return fault("variant-takes-it", "pbs-select-syntax",
      "PBS refuses GPUs in nodes=, which is Torque's form", "")
  return name_fault(name)
}

function amount_fault(name, value, level, kind) {
  if (value == "") return ""
  if (name ~ /walltime$|^p?cput$/ && value !~ /^[0-9]+(:[0-9]+)?(:[0-9]+|:)?(\.[0-9]*)?$/)
    return fault(value ~ /^[0-9:]+$/ ? "variant-takes-it" : "error", kind,
      "PBS cannot read the time " value, "Write HOURS:MINUTES:SECONDS.")
  if (name ~ /^p?v?mem$/ && tolower(value) !~ /^\+?[0-9]+[kmgtp]?[bw]?$/)
    return fault(level, kind, "PBS cannot read " name "=" value,
      "Write a whole number and a unit, as in 1500mb. " ENDS_AT_COMMA)
  if (name ~ /^(ncpus|ngpus|mpiprocs|ompthreads)$/ && value !~ /^\+?[0-9]+$/)
    return fault(level, kind, "PBS cannot read " name "=" value,
      "Write a whole number. " ENDS_AT_COMMA)
  return ""
}

function select_fault(value,   chunks, count, n, found, doubtful_name) {
  if (value ~ /^0+(:[^+]*)?$/) return bad_select(value, "it asks for no node")
  count = split(value, chunks, "+")
  for (n = 1; n <= count; n++) {
    found = chunk_fault(value, chunks[n])
    if (found ~ /^error/) return found
    if (found != "") doubtful_name = found
  }
  return doubtful_name
}

function bad_select(value, problem) {
  return fault("error", "pbs-select-syntax", "PBS cannot read select=" value ": " problem, "")
}

function chunk_fault(select, chunk,   items, count, n, name, seen, found, doubtful_name) {
  count = split(chunk, items, ":")
  if (!count) return bad_select(select, "a + has nothing on one side")
  for (n = items[1] ~ /^[0-9]+$/ ? 2 : 1; n <= count; n++) {
    if (items[n] == "") return bad_select(select, "a colon has nothing on one side")
    if (items[n] !~ /^[A-Za-z][A-Za-z0-9_-]*=./)
      return bad_select(select, items[n] " is not NAME=VALUE")
    name = tolower(substr(items[n], 1, index(items[n], "=") - 1))
    if (name ~ "^(" JOB_WIDE ")$")
      return bad_select(select, name " is for the whole job, and needs an -l of its own")
    if (seen[name]++) return bad_select(select, "it has " name " twice")
    found = amount_fault(name, substr(items[n], length(name) + 2), "error", "pbs-select-syntax")
    if (found != "") return found
    found = name in NAME_IN_CHUNK ? near_miss(name, NAME_IN_CHUNK[name]) : name_fault(name)
    if (found != "") doubtful_name = found
  }
  return doubtful_name
}

function name_fault(name,   known, count, n) {
  if (name ~ "^(" IN_CHUNK "|" JOB_WIDE "|" OTHER_RESOURCES ")$") return ""
  if (name in USUAL_NAME) return near_miss(name, USUAL_NAME[name])
  count = split("ncpus ngpus mem mpiprocs ompthreads walltime select place nodes", known, " ")
  for (n = 1; n <= count; n++)
    if (edit_distance(name, known[n]) <= (length(name) > 6 ? 2 : 1)) return near_miss(name, known[n])
  return ""
}

# A site adds resources of its own, so only qsub can make this certain.
function near_miss(name, meant) {
  return fault("warning", "pbs-unknown-resource",
    "PBS has no resource " name ", unless this site has added it", "Did you mean " meant "?")
}
