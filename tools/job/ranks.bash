# Fits a job's requests to its tasks, where a node does not have one task for each GPU.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Not every cluster fences off the GPUs that a job has not asked for.
HIDE_GPUS='export CUDA_VISIBLE_DEVICES=-1 # This job has asked for no GPU.'

# The template asks for the tasks itself, and a DIRECTIVE for the same thing would clash with that.
# So such a directive is taken out, and counts as TASKS_PER_NODE unless that is set too.
settle_tasks_per_node() {
  local form others count
  if [[ ${setting[DIRECTIVE]} != *tasks* ]]; then return; fi
  form="(^|[[:space:]])$(scheduler_says asks-TASKS_PER_NODE)([1-9][0-9]{0,6})\"?"
  if [[ -z $(scheduler_says asks-TASKS_PER_NODE) || ! ${setting[DIRECTIVE]} =~ $form ]]; then
    return
  fi
  count=${BASH_REMATCH[2]}
  if [[ -z ${setting[TASKS_PER_NODE]} ]]; then
    set_setting TASKS_PER_NODE "$count" "${origin[DIRECTIVE]}"
    tasks_per_node=$count
  elif ((count != tasks_per_node)); then
    warn_if_users DIRECTIVE \
      "TASKS_PER_NODE = $tasks_per_node replaces the DIRECTIVE that asks for $count on each node"
  fi
  if template_has @TASKS@; then
    others=$(sed -E -e "s/$form//" -e 's/^ +//' -e '/^$/d' <<<"${setting[DIRECTIVE]}")
    set_setting DIRECTIVE "$others"
  fi
}

# Changes the placeholders GPU_REQUEST and DIRECTIVE, whose counts are not yet filled in.
fit_gpu_request() {
  local words=${setting[GPU_REQUEST]} per_task='(per-task[= ]([^ ]*:)?)1( |$)'
  if ((setting[GPUS] == 0)); then
    placeholder[GPU_REQUEST]=''
    placeholder[DIRECTIVE]=$(grep -v 'GPUS@' <<<"${setting[DIRECTIVE]}") || true
    say_if_queue_is_for_gpus
  elif [[ $words =~ $per_task ]]; then
    if ((setting[GPUS] % tasks_per_node != 0)); then
      setting_error TASKS_PER_NODE "must divide GPUS = ${setting[GPUS]} at this site" \
        "The site's GPU_REQUEST (${origin[GPU_REQUEST]}) asks for whole GPUs for each task."
    fi
    local new="${BASH_REMATCH[1]}$((setting[GPUS] / tasks_per_node))${BASH_REMATCH[3]}"
    placeholder[GPU_REQUEST]=${words/"${BASH_REMATCH[0]}"/$new}
  fi
}

say_if_queue_is_for_gpus() {
  if [[ -z ${setting[QUEUE]} ]] || is_set_by_user QUEUE; then return; fi
  warn_once "with GPUS = 0 the job still goes to the site's usual QUEUE = ${setting[QUEUE]}" \
    'If the site has a queue for jobs with no GPU, name it:  QUEUE=name'
}
