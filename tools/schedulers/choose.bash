# Chooses the scheduler whose adapter answers the functions of contract.bash.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

adapter_in_use=local
# The text of its syntax file.
adapter_syntax=''

# Each folder beside this file is a scheduler.
schedulers=("$kit_dir/tools/schedulers"/*/)
schedulers=("${schedulers[@]%/}")
schedulers=("${schedulers[@]##*/}")

# use_scheduler NAME
use_scheduler() {
  local name=$1 file
  if [[ ! $name =~ $PLAIN_NAME || ! -d ${kit}tools/schedulers/$name ]]; then
    setting_error SCHEDULER "is not one of: ${schedulers[*]}"
  fi
  adapter_in_use=$name
  IFS= read -rd '' adapter_syntax <"$kit_dir/tools/schedulers/$name/syntax" || true
  for file in "$kit_dir/tools/schedulers"/{contract.bash,"$name"/*.bash}; do source "$file"; done
  scheduler_prepare
}

chosen_scheduler() { echo "$adapter_in_use"; }

# scheduler_says KEY: prints the rest of each line of its syntax file that has this key.
scheduler_says() {
  local line=$'\n'"$1 "$'([^\n]*)(.*)' rest=$'\n'$adapter_syntax
  while [[ $rest =~ $line ]]; do
    printf '%s\n' "${BASH_REMATCH[1]}"
    rest=${BASH_REMATCH[2]}
  done
}

has_trait() {
  local line=$'\n'"traits( [a-z-]+)* $1[[:space:]]"
  [[ $adapter_syntax =~ $line ]]
}
