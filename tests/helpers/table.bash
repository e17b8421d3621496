# The loop behind check_table, in kit.bash. It runs with tools/ loaded, and $1 names the function.

rows=0 failures=0
while IFS= read -r row; do
  if [[ -z $row || $row == '#'* ]]; then continue; fi
  IFS='|' read -ra fields <<<"$row|"
  for index in "${!fields[@]}"; do printf -v "fields[$index]" %b "${fields[index]}"; done
  expected=${fields[${#fields[@]} - 1]}
  # Not in a condition, where set -e would be off for the function.
  set +e
  actual=$(
    set -e
    "$1" "${fields[@]:0:${#fields[@]}-1}" </dev/null 2>&1
  )
  set -e
  rows=$((rows + 1))
  case $expected in
    '') expected='something: a row must expect some text, or = for none' ;;
    =*) [[ $actual != "${expected#=}" ]] || continue ;;
    *) [[ $actual != *"$expected"* ]] || continue ;;
  esac
  printf '%s\n' "row:      $row" "expected: $expected" "got:      $actual" >&2
  failures=$((failures + 1))
done
((rows > 0 && failures == 0))
