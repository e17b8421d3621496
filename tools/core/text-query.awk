# Answers Bash's questions about text. Each fails if it has no answer.
#
#   words TEXT [COMMENT]     its words, one to a line, as split_words finds them
#   open-quote TEXT          the quote that it leaves open, if any
#   value TEXT               it, less its comment, its outer blanks and quotes that wrap the whole
#   quoted-value TEXT        the same, with those quotes
#   minutes TEXT CLOCK       as minutes_in reads it
#   closest WORD CANDIDATE...  the candidate that WORD most likely meant, if any is near

function without_comment(text,   from, list) {
  # A quote that is never closed, as in "it's", is an ordinary character.
  for (from = 1; split_words(substr(text, from), list, "after a blank") && nest != ""; from += opened_at) continue
  text = substr(text, 1, from + stopped_at - 2)
  gsub(/^[ \t]+|[ \t]+$/, "", text)
  return text
}

function unwrapped(text,   list) {
  split_words(text, list)
  return text ~ /^["']/ && nest == "" && opened_at == 1 && ends_in_quote(text) ? substr(text, 2, length(text) - 2) : text
}

function ends_in_quote(text,   list) { return split_words(substr(text, 1, length(text) - 1), list) && nest != "" }

function closest(wanted,   n, limit, found, best) {
  limit = length(wanted) > 3 ? 3 : 2
  for (n = 3; n < ARGC; n++) if ((found = slips(wanted, toupper(ARGV[n]))) < limit) { limit = found; best = ARGV[n] }
  return best
}

BEGIN {
  question = ARGV[1]; given = ARGV[2]
  if (question == "words") {
    total = split_words(given, found_words, ARGV[3])
    for (each = 1; each <= total; each++) print found_words[each]
    exit nest != ""
  }
  if (question == "open-quote") { split_words(given, found_words); print nest }
  if (question == "value") print unwrapped(without_comment(given))
  if (question == "quoted-value") print without_comment(given)
  if (question == "closest") print closest(toupper(given))
  if (question == "minutes") { print answer = minutes_in(given, ARGV[3]); exit answer == "" }
  exit
}
