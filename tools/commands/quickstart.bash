# Print a first-job page for this site, as Markdown
#
# The page has the site's own modules and job script, for staff to publish.
#
# Settings: SITE PROG
# Example: make quickstart > first-job.md
# Example: cuda-kit quickstart > first-job.md
# Manual: docs/site/first-job-page.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# code_block LANGUAGE LINE...
code_block() { printf '%s\n' '' '```'"$1" "${@:2}" '```' ''; }

print_getting_the_kit() {
  local folder
  if ! is_install; then
    echo 'Log in, and change to your own copy of cuda-kit. Every command below is typed there.'
    return
  fi
  read -r folder _ <<<"${setting[JOB_FOLDERS]}"
  if [[ -n $folder ]]; then folder=$(quote "$folder")/\$USER/course; else folder=\~/course; fi
  echo 'Log in, and make a working copy: your own folder of lessons and exercises.' \
    'Type the later commands of this page in that folder.'
  code_block sh "module use ${kit_dir%/*}/modulefiles" 'module load cuda-kit' \
    "cuda-kit init $folder && cd $folder"
}

print_first_settings() {
  local lines=() about=''
  if [[ -z ${setting[DETECT]} && $site != local ]]; then
    lines+=("echo 'SITE = $site' >> local.conf")
  fi
  if [[ $needs_account == yes ]]; then
    lines+=("echo 'ACCOUNT = your-project' >> local.conf")
    about=', with the name of the project that pays for your jobs'
  fi
  if ((${#lines[@]} == 0)); then
    echo
    return
  fi
  echo "Do this once$about:"
  code_block sh "${lines[@]}"
}

print_compilers() {
  local lines=() modules="\"\$PWD/modules\""
  if [[ ! -f $(site_modulefile) ]]; then return; fi
  if is_install; then modules=$kit_dir/modules; fi
  printf '%s\n\n' '## The compilers'
  echo "The kit uses the modules \`$(pinned_modules | paste -sd ' ')\`, and loads them by itself."
  if [[ ${setting[BUILD_IN_JOB]} == yes ]]; then
    printf '%s\n\n' 'Only the compute nodes have them, so each job compiles its own program.'
    return
  fi
  if [[ -n ${setting[MODULE_INIT]} ]]; then lines+=("${setting[MODULE_INIT]}"); fi
  lines+=("module use $modules" "module load cuda-kit/$site")
  if [[ ${setting[DEVICE]} == gpu ]]; then lines+=('nvcc --version'); fi
  echo 'To have them in your own shell as well:'
  code_block sh "${lines[@]}"
  if is_install; then
    printf '%s\n\n' 'Lmod may report changes to and from cuda-kit/no-site. That is expected.'
  fi
}

print_submitting() {
  local list_jobs cancel
  list_jobs=$(scheduler_says watch)
  cancel=$(scheduler_says cancel)
  printf '%s\n\n' '## Build and submit'
  echo "The first \`make\` builds the lessons, which can take a minute."
  code_block sh make "$(scheduler_submit_command "jobs/$name.sh")" ${list_jobs:+"$list_jobs"}
  if [[ -n $list_jobs ]]; then
    echo "The last command lists your jobs. To cancel a job, type \`$cancel\` and the job's id."
  fi
  echo "\`make\` has written the job script, \`jobs/$name.sh\`, with your own path in it:"
  code_block bash "$script"
}

print_reading_the_answer() {
  local logs
  logs=$(short_path "$log_dir")
  printf '%s\n\n' '## Read the answer'
  echo "When the job has ended, read its log with \`cat $(quote "$logs")/$name.*.out\`."
  if [[ $name == add_cuda ]]; then
    echo "The program adds two arrays on the GPU, and prints \`array sum is correct\`."
  fi
  echo "A good log ends with \`cuda-kit: $name exited with status 0\`."
  printf '\n%s\n' 'Next time, one command can build, submit, wait and show the output:'
  code_block sh "make run PROG=$name"
}

read_command_line "$@"
prepare_programs >&2
# Staff may type it in any folder.
if ((${#programs[@]} == 0)); then find_programs "${kit}src"; fi
require_prog

# The page is for everybody, so it shows neither its author's folder nor their local.conf.
site=${setting[SITE]}
if is_set_by_user ACCOUNT && ! is_typed ACCOUNT; then read_typed_settings ACCOUNT=; fi
load_settings "$site"
name=${setting[PROG]}
needs_account=no
if [[ ${setting[ACCOUNT_REQUIRED]} == yes && -z ${setting[ACCOUNT]} ]]; then
  needs_account=yes
  set_setting ACCOUNT your-project
fi
# Its readers have a working copy, which does not build under .cuda-kit/.
build_dir=${build_dir#"$outputs"}
load_template /path/to/your/folder
script=$(render "$name")

if [[ ${setting[DEVICE]} == cpu ]]; then
  warn 'this page runs its job on the CPU runtime' 'For a page about the GPU, add DEVICE=gpu.'
fi
printf '%s\n\n' "# Your first GPU job on $site"
print_getting_the_kit
print_first_settings
print_compilers
print_submitting
print_reading_the_answer
cat <<'TEXT'
## Next

| To | Type |
|---|---|
| learn CUDA with exercises | `make learn` |
| run a program of your own | save it as `src/mine.cu`, then `make run PROG=mine` |
| ask for more time, such as an hour | `make run MINUTES=60` |
| work on a GPU node by hand | `make shell` |
| check the set-up before you queue | `make doctor` |
| learn why a job failed or waits | `make explain` |
TEXT
