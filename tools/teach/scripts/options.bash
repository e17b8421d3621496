# Reads a script's options, and says what they ask for.
source "${BASH_SOURCE[0]%/*}/../../core/shared.bash"

# The sandbox, as in schedulers/slurm/sandbox/. With a real GPU, a node may have only one.
SANDBOX_PARTITION=gpu
SANDBOX_MINUTES=120
SANDBOX_CORES=32
SANDBOX_MEGABYTES=256000
SANDBOX_MEGABYTES_PER_CORE=256

COUNT_FORM='0*[1-9][0-9]{0,5}'
MEMORY_FORM='[0-9]{1,12}([KMGTkmgt][Bb]?)?'
MAIL_FORM='NONE|BEGIN|END|FAIL|REQUEUE|ALL|INVALID_DEPEND|STAGE_OUT'
MAIL_FORM+='|TIME_LIMIT(_[589]0)?|ARRAY_TASKS'
# Patterns for the values that are often mistyped. Any other value is taken as it is.
# With no quotes, Bash 4.2 takes such a value for a pattern of files, and nullglob drops it.
declare -A FORM_OF_OPTION=(
  ['--nodes']="$COUNT_FORM(-$COUNT_FORM)?"
  ['--ntasks']="$COUNT_FORM" ['--ntasks-per-node']="$COUNT_FORM" ['--ntasks-per-gpu']="$COUNT_FORM"
  ['--cpus-per-task']="$COUNT_FORM" ['--cpus-per-gpu']="$COUNT_FORM" ['--mincpus']="$COUNT_FORM"
  ['--mem']="$MEMORY_FORM" ['--mem-per-cpu']="$MEMORY_FORM" ['--mem-per-gpu']="$MEMORY_FORM"
  ['--mail-type']="(($MAIL_FORM)(,|\$))+" ['--open-mode']='append|truncate'
  ['--kill-on-invalid-dep']='yes|no' ['--hint']='(no)?multithread|(compute|memory)_bound'
)
# The options whose values a rule reads.
JUDGED_OPTIONS='--partition|--time|--array|--dependency|--output|--error|--gres|--gpus.*'
JUDGED_OPTIONS+='|--nodes|--ntasks.*|--cpus-per-.*|--mem(-per-.*)?|--chdir'
# With these, the script does not run, or not by itself.
STOPPING_OPTIONS='-[HhV]|--hold|--help|--usage|--version|--test-only|--wrap'
# These ask for something that the sandbox may lack, or ask in a way that the rules do not read.
UNREAD_OPTIONS='-[BFLSwx]|--constraint|--prefer|--batch|--node(list|file)|--exclude|--reservation'
UNREAD_OPTIONS+='|--licenses|--cluster.*|--bbf?|--container.*|--[ug]id|--deadline|--tmp|--reboot'
UNREAD_OPTIONS+='|--tres-per-task|--gpus-per-socket|--sockets-per-node|--cores-per-socket'
UNREAD_OPTIONS+='|--extra-node-info|--(core|thread)-spec|--export-file'

GPU_OPTIONS=(--gres --gpus --gpus-per-node --gpus-per-task)

# By "STEP NAME": the option's last value, and its line. Step 0 stands for the directives.
declare -A value_of_option=() line_of_option=()

# value_asked NAME [STEP]
value_asked() { printf %s "${value_of_option["${2:-0} $1"]-}"; }

# is_asked NAME [STEP]
is_asked() { [[ -n ${line_of_option["${2:-0} $1"]-} ]]; }

# line_that_asks NAME...: the line of the first of these directives that the script has, or 0.
line_that_asks() {
  local name
  for name; do
    if is_asked "$name"; then
      echo "${line_of_option["0 $name"]}"
      return
    fi
  done
  echo 0
}

# take_script_option LINE STEP NAME VALUE
take_script_option() {
  local line=$1 step=$2 name=${3/#--tasks-/--ntasks-} value=$4 form
  if [[ $name == --mail-type ]]; then value=${value^^}; fi
  form=${FORM_OF_OPTION[$name]-.*}
  reject_option_that_matters "$line" "$name"
  if [[ $value == *"$UNKNOWN"* ]]; then
    if [[ ! $name =~ ^($JUDGED_OPTIONS)$ ]]; then return; fi
    # Slurm has set this to what the job has.
    if [[ $name == --mem* && $(facts unknown) == *"$step$FIELD\$SLURM_MEM_"* ]]; then return; fi
    reject_unknown "$line" "$step" "the value of $name"
  elif [[ ! $value =~ ^($form)$ ]]; then
    reject_unset_on "$line"
    reject "$line" directive-misspelt "Slurm cannot read \`$value\` as the value of $name" \
      'Slurm would refuse the job. A count must be a whole number, and so must an amount of' \
      'memory, which may end in K, M, G or T. For other values, see the option in the manual.'
  elif [[ $name == --chdir && $value != @(.|./|"$START_FOLDER") ]]; then
    cannot_follow "$line" 'a job that starts in another folder' \
      "Leave out $name. The task's paths start from the kit's folder."
  fi
  value_of_option["$step $name"]=$value
  line_of_option["$step $name"]=$line
}

reject_option_that_matters() {
  local line=$1 name=$2
  if [[ $name == @(-H|--hold) ]] && ! is_job; then
    cannot_follow "$line" "whether a job with $name is released later" \
      'The task does not need that option, so leave it out.'
  elif [[ $name =~ ^($STOPPING_OPTIONS)$ ]]; then
    reject "$line" command-not-run "with $name, Slurm does not start the script or the program" \
      'Leave that option out.'
  elif [[ $name =~ ^($UNREAD_OPTIONS)$ ]]; then
    cannot_follow "$line" "whether the sandbox can give what $name asks for" \
      'The task does not need that option, so leave it out.'
  fi
}

read_script_options() {
  value_of_option=() line_of_option=()
  each_fact option take_script_option
}

# minutes_asked [STEP]: prints nothing for a time that Slurm cannot read, or for no limit.
minutes_asked() {
  text_query minutes "$(value_asked --time "${1-}")" M:S || (($? == 1))
}

# gpus_in_option NAME VALUE: prints the option's count, or nothing if it has no plain count.
gpus_in_option() {
  local name=$1 value=$2
  if [[ $name == --gres ]]; then
    value=${value#gres:}
    case $value in
      gpu) value=1 ;;
      none) value=0 ;;
      gpu:*) value=${value#gpu:} ;;
      *) value='' ;;
    esac
  fi
  if [[ $value =~ ^[0-9]{1,6}$ ]]; then echo $((10#$value)); fi
}

# gpus_asked [STEP]
gpus_asked() {
  local step=${1:-0} name count most=0
  for name in "${GPU_OPTIONS[@]}"; do
    if ! is_asked "$name" "$step"; then continue; fi
    count=$(gpus_in_option "$name" "${value_of_option["$step $name"]}")
    if ((count > most)); then most=$count; fi
  done
  echo "$most"
}

# cores_asked [STEP]
cores_asked() {
  local step=${1:-0} cores
  cores=${value_of_option["$step --mincpus"]-1}
  cores=${value_of_option["$step --cpus-per-gpu"]-$cores}
  cores=${value_of_option["$step --cpus-per-task"]-$cores}
  echo $((10#$cores))
}

# megabytes_asked [STEP]: prints nothing if the job does not say.
megabytes_asked() {
  local step=${1:-0} name megabytes
  for name in --mem --mem-per-gpu --mem-per-cpu; do
    if ! is_asked "$name" "$step"; then continue; fi
    megabytes=$(text_query megabytes "${value_of_option["$step $name"]}")
    if [[ $name == --mem-per-cpu ]]; then megabytes=$((megabytes * $(cores_asked "$step"))); fi
    # To Slurm, 0 means all that the node has.
    echo $((megabytes > 0 ? megabytes : SANDBOX_MEGABYTES))
  done
}
