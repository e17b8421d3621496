# Tells the kit's own files from the user's. A file is the kit's only while it has a checksum
# that the kit noted for it. A checksum is the two numbers that cksum prints.

# is_kit_file FILE KNOWN [FILTER]: KNOWN holds the checksums that were noted, one on each line.
# FILTER is a function that prints what to take the checksum of, if that is not the whole file.
is_kit_file() {
  local file=$1 known=$2 filter=${3-} checksum
  [[ -n $known && -f $file && -r $file && ! -L $file ]] || return 1
  if [[ -n $filter ]]; then
    checksum=$("$filter" "$file" | cksum)
  else
    checksum=$(cksum <"$file")
  fi
  [[ $'\n'$known$'\n' == *$'\n'"$checksum"$'\n'* ]]
}

# listed_checksums LIST PATH: prints the checksums that a list has for this path.
# LIST is a file of lines as cksum prints them. A path may have several lines.
listed_checksums() {
  local list=$1 wanted=$2 sum size path
  while read -r sum size path || [[ -n $path ]]; do
    if [[ ${path%$'\r'} == "$wanted" ]]; then echo "$sum $size"; fi
  done <"$list"
}
