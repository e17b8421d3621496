# Ranks a cluster's GPU queues for make site.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

find_queues() {
  scheduler_queues >"$scratch/rows" ||
    die_of controller-unreachable "${setting[SCHEDULER]} did not list its queues, so nothing was drafted" \
      "Try again in a minute:  $(suggest_again site)"
  awk -F'\t' -v OFS='\t' '{ print $4, $5, $1 }' "$scratch/rows" | gpu_archs | paste "$scratch/rows" - |
    gpus_file=$scratch/gpus awk -v oldest="$(oldest_buildable)" -f "${kit}tools/draft/rank-queues.awk" |
    sort -s -n -k 1,1 | cut -f 2 | only_plain_values >"$scratch/ranked"
}

# Prints the queues with GPUs, the best for a first job first.
gpu_queues() { cat "$scratch/ranked"; }

all_queues() { awk -F'\t' '!seen[$1]++ { print $1 }' "$scratch/rows" | paste -sd ' '; }

# gpus_in QUEUE: prints  TYPE SM KIND  for its GPUs; for those of every queue if QUEUE is empty.
gpus_in() { queue=$1 awk -F'\t' 'ENVIRON["queue"] == "" || $1 "" == ENVIRON["queue"] { print $2, $3, $4 }' "$scratch/gpus"; }

# minutes_in QUEUE: prints its time limit, if it has one.
minutes_in() { queue=$1 awk -F'\t' '$1 "" == ENVIRON["queue"] && $3 != "-" { print $3; exit }' "$scratch/rows"; }

# is_down QUEUE: true if it has GPU nodes, and none of them takes jobs now.
is_down() {
  queue=$1 awk -F'\t' '$1 "" == ENVIRON["queue"] && $4 != "-" { if ($2 ~ /down/) down++; else up++ }
    END { exit !down || up }' "$scratch/rows"
}

# requests_for QUEUE: prints the GPU requests worth a trial there, the best first.
requests_for() {
  local type kind types=() slices=() any_will_do=yes
  while read -r type _ kind; do
    [[ $kind == whole ]] || any_will_do=''
    # A request stands in the job script unquoted.
    [[ $type != gpu && $type =~ ^[A-Za-z0-9_.+-]+$ && " ${types[*]} ${slices[*]} " != *" $type "* ]] || continue
    if [[ $kind == whole ]]; then types+=("$type"); elif [[ $kind == slice ]]; then slices+=("$type"); fi
  done < <(gpus_in "$1")
  # Where some GPUs would not do, the request names a type that does.
  if ((${#types[@]} == 0)) && [[ $(gpus_in "$1") != *unusable* ]]; then any_will_do=yes; fi
  types+=("${slices[@]}")
  if [[ -n $any_will_do ]]; then scheduler_gpu_requests; fi
  for type in "${types[@]:0:3}"; do scheduler_gpu_requests "$type"; done
  if [[ -z $any_will_do ]]; then scheduler_gpu_requests; fi
}
