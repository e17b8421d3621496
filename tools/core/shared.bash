# The variables that more than one file uses. A file that uses any of them sources this one,
# so that ShellCheck can report every other variable that the file does not assign itself.
if [[ -n ${SHARED_ARE_DECLARED-} ]]; then return; fi
SHARED_ARE_DECLARED=yes

# The two folders, which core/kit.bash sets. Every command works in the project folder.
declare -g kit_dir project_dir
# The path of a file of the kit is "${kit}PATH". In a clone, $kit is empty.
declare -g kit
# The kit writes "${outputs}build" and "${outputs}jobs". In a folder of the user's own, $outputs
# is .cuda-kit/. Elsewhere it is empty.
declare -g outputs
# This command's private temporary folder.
declare -g scratch

# ${setting[KEY]} is a setting's value, and ${origin[KEY]} says where it was set.
declare -gA setting origin
# The settings in the order of core/settings.tsv, and the kind of value that each one takes.
declare -ga setting_names
declare -gA setting_kind
# ${option[NAME]} is for a name such as CMD, which only the command line can set.
declare -gA option
# The words after -- on the command line.
declare -ga last_words
# The results of load_text and select_values, which are called too often for a subshell each.
declare -g loaded_text
declare -ga selected_values
# The status of the command that run_saving_stderr has run.
declare -g saved_status
# Where the logs and the programs go, and a node's share of tasks. They follow from the settings.
declare -g log_dir build_dir tasks_per_node

# The names of the schedulers that the kit has: see schedulers/choose.bash.
declare -ga schedulers
# How the user called the kit: see core/suggestions.bash.
declare -gA invocation
# The names of the programs that can be built: see building/programs.bash.
declare -ga programs
# What the compilers are: see building/toolchain.bash.
declare -gA toolchain
# The job template's text, and each placeholder's value: see job/template.bash.
declare -g template
declare -gA placeholder
# The job that this command submits or looks at: see job/record.bash.
declare -gA job
# What is known of the job that is being explained: see diagnose/explanation.bash.
declare -gA failure
# What doctor has learnt about a job script: see check/job-script.bash and check/request.bash.
declare -gA request request_line answer
# What the check of an exercise has read in a job script: see teach/scripts/.
declare -gA value_of_option line_of_option
declare -ga found_steps
