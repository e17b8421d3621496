# Prints the last line of a log that is the program's own, without colours, and not too long.

BEGIN { MOST_BYTES = 1000 }

/^cuda-kit: a new attempt/ { line = "" }
# These lines are the kit's, or the scheduler's.
/^cuda-kit: |\*\*\* (JOB|STEP) .* CANCELLED AT / { next }
{ gsub(/\033\[[0-9;?]*[A-Za-z]/, "") }
NF { line = $0 }

END {
  if (length(line) > MOST_BYTES) {
    line = substr(line, 1, MOST_BYTES)
    # The cut may have split a letter of several bytes.
    sub(/[\300-\377][\200-\277]*$/, "", line)
    line = line "..."
  }
  gsub(/^[ \t]+|[ \t]+$/, "", line)
  print line
}
