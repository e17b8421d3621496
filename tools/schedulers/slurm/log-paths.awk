# Reads scontrol show job. For each task that has started, prints its state, its log and its error file, with tabs.

# An older scontrol fills in only the commonest patterns.
function filled(path,   done, letter, width) {
  for (; match(path, /%[0-9]*[AaJjNnstux]/); path = substr(path, RSTART + RLENGTH)) {
    letter = substr(path, RSTART + RLENGTH - 1, 1); width = substr(path, RSTART + 1, RLENGTH - 2) + 0
    done = done substr(path, 1, RSTART - 1) (letter ~ /[Nsux]/ ? value[letter] : sprintf("%0" (width > 10 ? 10 : width) ".0f", value[letter]))
  }
  return done path
}

function exists(path,   line, found) { found = (getline line <path) >= 0; close(path); return found }

# %N is the host's name, which in the sandbox is not the node's.
function log_file(path,   here) {
  if (path !~ /%/ || exists(path)) return path
  value["N"] = this_host; here = filled(path); value["N"] = batch_host
  return exists(here) ? here : filled(path)
}

/^JobId=/ {
  value["j"] = value["J"] = value["A"] = substr($1, 7); value["a"] = 4294967294; value["s"] = "batch"
  if ($2 ~ /^ArrayJobId=/) { value["A"] = substr($2, 12); value["a"] = substr($3, 13) }
  value["x"] = substr($0, index($0, " JobName=") + 9)
}
$1 ~ /^UserId=/ { value["u"] = substr($1, 8, index($1, "(") - 8) }
sub(/^ *BatchHost=/, "") { batch_host = $1 }
sub(/^ *JobState=/, "") { state = $1 }
sub(/^ *StdErr=/, "") { errors = $0 }
sub(/^ *StdOut=/, "") && state != "PENDING" { print state "\t" log_file($0) "\t" log_file(errors) }
