# Filters that read a log of any size and content in constant memory:  short_lines | keep_lines ... | clean_lines
# Only tr, fold and grep see every byte, since awk is too slow for that.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Ends a line at each NUL or CR and after 4000 bytes, and blanks control characters other than ESC.
# shellcheck disable=SC2020 # NUL and CR both become a line end.
short_lines() { tr '\000\r\001-\011\013\014\016-\032\034-\037' '\n\n[ *]' | fold -b -w 4000; }

# keep_lines GREP_OPTION...: keeps what grep finds in any case.
keep_lines() { grep -ai "$@" || (($? == 1)); }

# Drops colours and repeats; of a flood it keeps the two ends.
clean_lines() { awk -f "${kit}tools/diagnose/log-lines.awk"; }

last_lines() { tail -c 65536 | short_lines | keep_lines '[^ ]' | tail -n 30 | tac | clean_lines | tac; }

# Prints the lines that sound like a failure.
trouble_lines() {
  local trouble='error|fail|fatal|abort|denied|cannot|unable|invalid|not found|no such|killed|exception|core dump|undefined|assert'
  trouble+='|could not|couldn.t|unknown|illegal|refused|timed out|exceed|segmentation|too many|not (supported|permitted|allowed)|multiple definition'
  local harmless='(^|[^0-9])0 (error|fail)|(no|max|without) (error|fail)|(errors?|failed|failures)[ :=]+(0|[0-9]+[.e])|-werror|^with errorcode'
  # After a bare "Fatal error:", the message is on the next line.
  short_lines | keep_lines -A 1 -E -e "$trouble" | sed -E '/(error|ERROR|Error): *$/ { N; s/ *\n */ /; }' | keep_lines -E -e "$trouble" |
    keep_lines -vE "$harmless" | clean_lines
}
