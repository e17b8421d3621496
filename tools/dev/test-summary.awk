# Passes on what run-test-file prints, and ends with each file's CPU time, the failed tests and
# the totals.

/^# tests\/.*\.bats$/ { file = $2 }
/^1\.\.[0-9]+$/ { next }
/^# time [0-9]/ {
  # Some locales write a decimal comma.
  gsub(/,/, ".")
  cpu_seconds[file] = $3 + $4
  wall_seconds[file] = $5
  next
}
{ print; fflush() }
/^not ok / {
  failed++
  failures = failures "failed: " file ": " substr($0, length("not ok ") + 1) "\n"
}
/^ok .* # skip/ { skipped++; next }
/^ok / { passed++ }

END {
  printf "\n%7s %7s  %s\n", "CPU s", "wall s", "file"
  fflush()
  for (file in cpu_seconds) {
    printf "%7.1f %7.1f  %s\n", cpu_seconds[file], wall_seconds[file], file | "sort -nr"
    total += cpu_seconds[file]
  }
  close("sort -nr")
  printf "%7.1f %7s  in all\n", total, ""
  printf "%s", failures
  printf "%d passed, %d failed, %d skipped\n", passed, failed, skipped
}
