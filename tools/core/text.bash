# Users' text: reading it, splitting it and quoting it, without ever running it.

MAX_FILE_BYTES=1048576
PLAIN_NAME='^[A-Za-z0-9_][A-Za-z0-9_.+-]*$'
PLAIN_WORD='^[A-Za-z0-9_./:,=+@%-]+$'
PLACEHOLDER='@([A-Za-z_]+)@'

# read_text FILE: prints it without a byte-order mark or DOS line ends.
read_text() {
  local text
  [[ -f $1 && -r $1 ]] || die "$1: there is no such file, or you may not read it"
  # read succeeds only if it stops early: at the limit, or at a NUL byte.
  if IFS= read -r -d '' -n $((MAX_FILE_BYTES + 1)) text <"$1"; then
    (($(wc -c <"$1") <= MAX_FILE_BYTES)) || die "$1 is larger than the limit of 1 MB"
    die "$1 is not plain text; it may have been saved as UTF-16 (\"Unicode\")" 'Save it as UTF-8.'
  fi
  # ${text#mark} takes Bash 4.2 minutes on a long text that has no mark.
  [[ $text != $'\xef\xbb\xbf'* ]] || text=${text:3}
  if [[ $text == *$'\r'* ]]; then printf %s "$text" | sed 's/\r*$//' | tr '\r' '\n'; else printf %s "$text"; fi
}

# replace_file PATH: standard input becomes PATH, whole or not at all.
replace_file() {
  cat >"$1.tmp$$" && mv "$1.tmp$$" "$1" && return
  rm -f "$1.tmp$$"
  die "cannot write $1" 'Is the disk full, or are you over your quota?'
}

# kit_awk ARGUMENT...: awk, with the functions of words.awk, spelling.awk and time.awk.
kit_awk() { awk -f "${kit}tools/core/words.awk" -f "${kit}tools/core/spelling.awk" -f "${kit}tools/core/time.awk" "$@"; }

# text_query QUESTION ARGUMENT...: text-query.awk says what each question answers.
text_query() { kit_awk -f "${kit}tools/core/text-query.awk" -- "$@"; }

# quote WORD...: prints the words as a shell must be given them.
quote() {
  local word words=()
  for word; do
    # Letters beyond ASCII need no quotes either.
    [[ ${word//[^[:print:][:cntrl:]]/x} =~ $PLAIN_WORD ]] || printf -v word %q "$word"
    # Older Bash leaves a tilde bare.
    words+=("${word/#\~/\\~}")
  done
  printf '%s\n' "${words[*]}"
}

# as_typed WORD...: prints a command as a person would quote it.
as_typed() {
  local word typed=() quoted_quote="'\\''"
  for word; do
    if [[ $word =~ $PLAIN_WORD || $word == *[[:cntrl:]]* ]]; then
      typed+=("$(quote "$word")")
    elif [[ $word == *[\"\\\$\`\!]* ]]; then
      typed+=("'${word//\'/$quoted_quote}'")
    else
      typed+=("\"$word\"")
    fi
  done
  printf '%s\n' "${typed[*]}"
}

# printable: makes a log's lines safe for a terminal.
printable() { sed -e $'s/\xe2\x80[\x98\x99\x9c\x9d]/\'/g' -e 's/[^ -~][^ -~]*/?/g' -e 's/^\(.\{240\}\).*/\1.../'; }
