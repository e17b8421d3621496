# Finds the last run in an LSF log, from the numbered landmarks that grep -n gives it: see scheduler_log_parts.
# LSF appends each run to the log, with a report that quotes the script, before or after the output.

BEGIN { NEVER = 2000000000; status = "-" }

{
  line = $0 + 0
  sub(/^[0-9]+:/, "")
  sub(/\r$/, "")
}

/^-+$/ { rule = line; if (in_script) ending = line + 1; in_script = 0 }
in_script { next }

# A log that was pasted may have lost its first lines.
/^Sender: LSF/ || !report_start && /^(Subject: Job [0-9]|# LSBATCH: )/ {
  # Whatever follows a report that stands before its output is that earlier run's.
  first = output_follows ? line : report_end + 1
  # A report after the output is set off by a blank line and a rule.
  report_start = line > 2 && rule == line - 1 ? line - 2 : line
  in_report = 1
  status = "-"
}

/^Exited/ && in_report || /^Exited with (exit code|signal)/ && !report_start { status = /^Exited with exit code [1-9]/ ? $5 + 0 : 1 }

!in_report { next }
# With no job name, LSF uses the script as one.
/^(Sender:|Subject:|Job <)/ { ending = line + 1 }
/^# LSBATCH: / { in_script = 1; ending = NEVER }
/^Successfully completed/ { status = 0 }

/^The output \(if any\)/ {
  output_follows = /follows/
  if (output_follows) first = report_start
  in_report = 0
  report_end = line + 1
}

END {
  # A report with no end is still being written.
  if (report_start) print status, first, report_start, ending, in_report ? NEVER : report_end
  else if (status != "-") print status, 1, NEVER, NEVER, NEVER
}
