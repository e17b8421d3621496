# Holds what a job script asks for against what its commands can use.
# Either may be meant, so these are warnings.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

check_use() {
  if has_fact runs-a-program || has_fact container; then check_launcher; fi
  check_container
}

check_container() {
  local line image
  if [[ -z ${request[gpus]-} || -n ${APPTAINER_NV-}${SINGULARITY_NV-}${APPTAINER_NVCCLI-} ]]; then
    return
  fi
  if has_fact container-has-gpu || ! has_fact container; then return; fi
  IFS=$FIELD read -r line image _ < <(facts container)
  add_finding "$line" warning container-without-nv \
    'the job asks for a GPU, and this container is started without --nv' \
    "Unless this site always adds it, put --nv before $image"
}

# count_asked ROLE: 1 if the script does not say.
count_asked() {
  if [[ ${request[$1]-} =~ ^0*([1-9][0-9]{0,8}) ]]; then echo "${BASH_REMATCH[1]}"; else echo 1; fi
}

check_launcher() {
  local nodes tasks threads
  if has_fact starts-tasks; then return; fi
  nodes=$(count_asked nodes) tasks=$(count_asked tasks)
  if [[ -n ${request[cores_per_node]-} && -n ${request[cores]-} ]]; then
    nodes=$((($(count_asked cores) - 1) / $(count_asked cores_per_node) + 1))
    request_line[nodes]=${request_line[cores]}
  fi
  if ((nodes > 1)) && [[ ${request[placement]-} != *pack* ]]; then
    warn_of_no_launcher nodes "$nodes"
  elif ((tasks > 1)) && ! has_fact uses-cores; then
    threads=$(scheduler_says request-CPUS)
    warn_of_no_launcher tasks "$tasks" \
      "${threads:+For one program with threads, ask for one task and ${threads//@CPUS@/$tasks}}"
  fi
}

# warn_of_no_launcher ROLE COUNT [ADVICE]
warn_of_no_launcher() {
  local role=$1 count=$2 launcher advice
  launcher=$(scheduler_says launcher)
  advice="Put mpirun or ${launcher##* } before the program, or ask for only one ${role%s}."
  add_finding "$role" warning tasks-without-launcher \
    "the job asks for $count $role but has no launcher, so each command would run once, on one node" \
    "$advice Ignore this if the program starts its own tasks." \
    "${3-}"
}
