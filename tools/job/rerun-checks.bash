# Stops a rerun that could not be the same as the old job.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# These commands go on working after their job has ended, and so must be typed again.
require_repeatable_command() {
  local command=${job[made_by]}
  if [[ $command == @(run|submit|sanitize|build) ]]; then return; fi
  if [[ $command == profile && ${setting[DEVICE]} != cpu ]]; then return; fi
  die "job ${job[id]} is only one step of $(suggest "$command"), so it cannot be rerun by itself" \
    "Type the whole command again:  $(command_afresh)"
}

require_job_files() {
  local folder link script
  script=$(old_script)
  if [[ ! -f $script ]]; then
    die "the script of job ${job[id]}, $(short_path "$script"), is no longer there" \
      "To submit it as a new job:  $(command_afresh)"
  fi
  folder=$(old_value JOB_FOLDER)
  if [[ -z $folder ]]; then return; fi
  for link in "$folder"/{.job,*}; do
    # Under BUILD_IN_JOB, the job itself makes the binary.
    if [[ -e $link || -d $folder/.sources ]]; then continue; fi
    die "the binary or the input of job ${job[id]} is gone, perhaps because of $(suggest clean)" \
      "To build and run it again:  $(command_afresh "$(failed_tasks_as_setting)")"
  done
}

# A command runs in the environment of the shell that submits it, which is now another shell.
require_same_environment() {
  local before now modules
  local advice='Activate the same environment, or load the same modules, and type this again.'
  before=$(old_value PYTHON_ENVIRONMENT)
  if [[ -n $before && $before != "$(python_environment)" ]]; then
    die "job ${job[id]} ran in the environment $before, which is not active here" "$advice"
  fi
  while IFS= read -r before; do
    now=$(path_of_command "${before##*/}")
    if [[ $now == "$before" ]]; then continue; fi
    die "job ${job[id]} ran $before, but in this shell ${before##*/} is ${now:-not found}" "$advice"
  done < <(old_values COMMAND_PATH)
  modules=$(old_value MODULES)
  if [[ $modules != "${LOADEDMODULES-}" ]]; then
    warn "job ${job[id]} ran with different modules from this shell's. It had: ${modules:-none}"
  fi
}

# A scheduler may tell of another cluster's job, but would queue the new job here.
require_same_cluster() {
  if [[ $(old_value SCHEDULER) == local || -z ${job[cluster]} ]]; then return; fi
  if [[ ${job[cluster]} == "$(scheduler_job_cluster)" ]]; then return; fi
  # A directive may send it there.
  if grep -qE "^#$(scheduler_says word).*\\b${job[cluster]}\\b" "$(old_script)"; then return; fi
  die "job ${job[id]} ran on ${job[cluster]}, so type this command there"
}
