# ARRAY, in the scheduler's terms.

# Where a scheduler counts from 1 alone, an array that starts at 0 is moved up by one, and each task's number back down.
array_shift() { if [[ ${setting[ARRAY]} == 0[-,]* ]]; then scheduler_says first-task | grep . || echo 0; else echo 0; fi; }

# Prints the ranges, less any %MOST_AT_ONCE.
array_ranges() {
  local list=${setting[ARRAY]%\%*}
  [[ $list == *[-,]* || -z $list ]] || list=1-$list
  awk -v by="$(array_shift)" -v RS=, -F '[-:]' 'NF { printf "%s%d%s%s", (NR > 1 ? "," : ""), $1 + by, (NF > 1 ? "-" $2 + by : ""), (NF > 2 ? ":" $3 + 0 : "") }' <<<"$list"
}

array_limit() { [[ ${setting[ARRAY]} != *%* ]] || echo "%${setting[ARRAY]#*%}"; }

# Prints the scheduler's number for each task.
array_tasks() { array_ranges | awk -v RS=, -F '[-:]' '{ for (task = $1 + 0; task <= (NF > 1 ? $2 : $1) + 0; task += NF > 2 ? $3 : 1) print task }'; }

# shell_words QUOTER WORD...: as a job's shell must be given them. In an array, @TASK@ is the task's number.
shell_words() {
  local word number text words=()
  [[ $* == *@TASK@* ]] || { "$@" && return; }
  [[ -n ${setting[ARRAY]} ]] || { warn_once '@TASK@ stays as it is, since there is no ARRAY' && "$@" && return; }
  number="\"\$$(scheduler_says task-variable)\""
  [[ $(array_shift) == 0 ]] || number="\"\$(($(scheduler_says task-variable) - 1))\""
  for word in "${@:2}"; do
    text=''
    while [[ $word == *@TASK@* ]]; do
      [[ $word == @TASK@* ]] || text+=$("$1" "${word%%@TASK@*}")
      text+=$number word=${word#*@TASK@}
    done
    [[ -z $word && -n $text ]] || text+=$("$1" "$word")
    words+=("$text")
  done
  printf '%s\n' "${words[*]}"
}
