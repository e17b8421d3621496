# Holds the files of tools/ to the rules of docs/architecture.md.
# Give it each of them, by its path from the kit's folder.

BEGIN {
  # A folder may call those of a lower rank. node/ and cpu/ call nothing, and are named only as
  # programs to run.
  set_rank(8, "commands dev")
  set_rank(7, "check draft teach release")
  set_rank(6, "diagnose")
  set_rank(5, "job")
  set_rank(4, "building")
  set_rank(3, "cluster")
  set_rank(2, "schedulers")
  set_rank(1, "core")
  set_rank(0, "node cpu editor")
  NAME = "[A-Za-z_][A-Za-z0-9_]*"
  BEFORE_A_COMMAND = "(^|[;&|(!]|[{] |[)] |(^| )(if|then|else|elif|do|while|until))"
  BEFORE_A_COMMAND = BEFORE_A_COMMAND " *([A-Za-z_]+=[^ ]* +)*$"
}

function set_rank(number, layers,   layer, n) {
  for (n = split(layers, layer, " "); n > 0; n--) rank[layer[n]] = number
}

# As in job, or schedulers/slurm. The files directly in tools/ count as commands.
function folder_of(path,   part, count) {
  count = split(path, part, "/")
  if (count < 3) return "commands"
  if (part[2] == "schedulers" && count > 3) return part[2] "/" part[3]
  return part[2]
}

function layer_of(folder) {
  sub(/\/.*/, "", folder)
  return folder
}

function is_adapter(folder) { return folder ~ /^schedulers\// }

function complain(n, text) {
  print where[n] ": " text
  failed = 1
}

function may_call(from, to) {
  if (from == to || rank[layer_of(from)] == rank["commands"]) return 1
  if (is_adapter(from) && to == "schedulers") return 1
  # The exercises about job scripts are checked with doctor's reader.
  if (from == "teach" && to == "check") return 1
  # Below the commands, the contract is the only way to an adapter.
  if (is_adapter(to)) return 0
  return rank[layer_of(from)] > rank[to]
}

# A name with an underscore is a call wherever it stands; a plain word, only where a command does.
function is_call(before, name, after) {
  if (after !~ /^([ ;)"]|$)/) return 0
  return name ~ /_/ && before !~ /[$\/{-]$/ || before ~ BEFORE_A_COMMAND
}

function check_calls(n,   rest, name, before) {
  for (rest = code[n]; match(rest, NAME); before = before name) {
    before = before substr(rest, 1, RSTART - 1)
    name = substr(rest, RSTART, RLENGTH)
    rest = substr(rest, RSTART + RLENGTH)
    if (!(name in home) || (file[n], name) in is_defined_in) continue
    if (is_call(before, name, rest) && !may_call(folder[n], home[name]))
      complain(n, folder[n] " may not call " name ", which is in " home[name])
  }
}

function folder_named_by(path) {
  # Like those in node/, this one is only ever named for a job to run.
  if (path == "tools/build-in-job") return "node"
  if (path ~ /\/$/) return folder_of(path "x")
  return path in is_file ? "commands" : substr(path, length("tools/") + 1)
}

function check_paths(n,   rest, path, to) {
  rest = code[n]
  while (match(rest, /(tools"?|\.\.)\/[a-z.-]+(\/[a-z]+\/|\/)?/)) {
    path = substr(rest, RSTART, RLENGTH)
    rest = substr(rest, RSTART + RLENGTH)
    sub(/^[^\/]*/, "tools", path)
    to = folder_named_by(path)
    if (layer_of(to) in rank && !may_call(folder[n], to))
      complain(n, folder[n] " may not use " path)
  }
}

function check_scheduler_words(n,   rest, word) {
  # The fault catalogue's examples are quoted logs.
  if (text[n] ~ /^  (un)?like = /) return
  for (rest = text[n]; match(rest, NAME); rest = substr(rest, RSTART + RLENGTH)) {
    word = substr(rest, RSTART, RLENGTH)
    # A directive's prefix may also be the scheduler's name, which anyone may say.
    if (word in is_title && substr(rest, RSTART - 1, 1) != "#") continue
    if (word in owner && owner[word] != folder[n])
      complain(n, "only tools/" owner[word] "/ may name " word)
  }
}

function check_settings(n) {
  if (folder[n] != "core" && code[n] ~ /(^|[^A-Za-z_])(setting|origin|option)\[[^]]*\]\+?=/)
    complain(n, "only core may write a setting: use set_setting")
}

function note_function(n, name) {
  is_defined_in[file[n], name]
  # Only the functions of a .bash file are ever seen by another file.
  if (file[n] !~ /\.bash$/) return
  if (file[n] ~ /\/contract\.bash$/) {
    in_contract[name]
  } else if (name ~ /^scheduler_/ && is_adapter(folder[n])) {
    adapter_function[n] = name
    return
  } else if (name in home) {
    complain(n, name " is already defined in " home[name])
  }
  home[name] = folder[n]
}

FNR == 1 {
  is_file[FILENAME]
  is_bash = FILENAME ~ /\.bash$/ || /^#!.*bash/
}

{
  lines++
  where[lines] = FILENAME ":" FNR
  file[lines] = FILENAME
  folder[lines] = folder_of(FILENAME)
  text[lines] = $0
  if (is_bash && !/^ *#/) code[lines] = $0
  if (FNR == 1 && !(layer_of(folder[lines]) in rank))
    complain(lines, "its folder has no place in tools/dev/layers.awk")
}

FILENAME ~ /\/syntax$/ && $1 == "title" { is_title[$2] }
FILENAME ~ /\/syntax$/ && ($1 == "word" || $1 == "commands") {
  for (i = 2; i <= NF; i++) owner[$i] = folder[lines]
}

is_bash && /^ *[a-z_0-9]+\(\) / { note_function(lines, substr($1, 1, length($1) - length("()"))) }

END {
  for (n = 1; n <= lines; n++) {
    check_scheduler_words(n)
    if (!(n in code)) continue
    check_calls(n)
    check_paths(n)
    check_settings(n)
    if (n in adapter_function && !(adapter_function[n] in in_contract))
      complain(n, adapter_function[n] " is not in tools/schedulers/contract.bash")
  }
  exit failed
}
