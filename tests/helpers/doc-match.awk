# Succeeds if the second file reads as the first shows it. There, ... stands for any text, and on
# a line of its own for any lines.

# Whether a short job is caught in one of these states is a matter of timing.
FILENAME != ARGV[1] && /^cuda-kit: job [0-9-]+: (RUNNING|COMPLETING)/ { next }
FILENAME != ARGV[1] { sub(/[ \r]+$/, ""); actual = actual $0 "\n"; next }
$0 == "..." { pattern = pattern "(.*\n)?"; next }
{
  sub(/ +$/, "")
  pieces = split($0, piece, /\.\.\./)
  for (i = 1; i <= pieces; i++) {
    gsub(/[][\\^$.*+?(){}|]/, "\\\\&", piece[i])
    pattern = pattern (i > 1 ? "[^\n]*" : "") piece[i]
  }
  pattern = pattern "\n"
}
END { exit actual !~ ("^" pattern "$") }
