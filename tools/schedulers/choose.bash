# Chooses the scheduler whose adapter answers the functions of contract.bash.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

adapter_in_use=local

list_schedulers() {
  local folder
  for folder in "${kit}tools/schedulers"/*/; do
    folder=${folder%/}
    echo "${folder##*/}"
  done
}

# use_scheduler NAME
use_scheduler() {
  local name=$1 file
  if [[ ! $name =~ $PLAIN_NAME || ! -d ${kit}tools/schedulers/$name ]]; then
    setting_error SCHEDULER "is not one of: $(list_schedulers | xargs)"
  fi
  adapter_in_use=$name
  for file in "$kit_dir/tools/schedulers"/{contract.bash,"$name"/*.bash}; do source "$file"; done
  scheduler_prepare
}

chosen_scheduler() { echo "$adapter_in_use"; }

# scheduler_says KEY: prints the rest of each line of its syntax file that has this key.
scheduler_says() { sed -n "s/^$1 //p" "${kit}tools/schedulers/$adapter_in_use/syntax"; }

has_trait() { [[ " $(scheduler_says traits) " == *[[:space:]]$1[[:space:]]* ]]; }
