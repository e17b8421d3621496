# Holds what a job script asks for against what its commands can use. Either may be meant, so these are warnings.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

check_use() {
  check_launcher
  if [[ -n ${request[gpus]-} && -z $(facts container-has-gpu)${APPTAINER_NV-}${SINGULARITY_NV-}${APPTAINER_NVCCLI-} ]]; then
    each_record note_blind_container < <(facts container | sed -n 1p)
  fi
}

note_blind_container() {
  add_finding "$2" warning container-without-nv 'the job asks for a GPU, and this container is started without --nv' \
    "Unless this site always adds it, put --nv before $3"
}

count_asked() { if [[ ${request[$1]-} =~ ^0*([1-9][0-9]{0,8}) ]]; then echo "${BASH_REMATCH[1]}"; else echo 1; fi; }

check_launcher() {
  local role=tasks advice=''
  [[ -z $(facts starts-tasks) && -n $(facts 'program|command|input|container') ]] || return 0
  if [[ -n ${request[cores_per_node]-} && -n ${request[cores]-} ]]; then
    request[nodes]=$((($(count_asked cores) - 1) / request[cores_per_node] + 1)) request_line[nodes]=${request_line[cores]}
  fi
  if (($(count_asked nodes) > 1)) && [[ ${request[placement]-} != *pack* ]]; then
    role=nodes
  elif [[ -n $(facts uses-cores) ]] || (($(count_asked tasks) == 1)); then
    return 0
  else
    advice=$(scheduler_says request-CPUS)
  fi
  add_finding "$role" warning tasks-without-launcher \
    "the job asks for $(count_asked "$role") $role, and no launcher is in sight, so each command would run once, on one node" \
    "Unless the program starts its own tasks, put mpirun or $(scheduler_says launcher | sed 's/.* //') before it, or ask for one." \
    "${advice:+For the threads of one program, ask for one task and ${advice//@CPUS@/$(count_asked tasks)}}"
}
