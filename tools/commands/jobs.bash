# Write the job scripts, and build nothing
#
# It works for any site on any machine, so you can read a site's scripts
# without logging in there.
#
# Settings: SITE PROG ARGS MINUTES GPUS CPUS MEMORY QUEUE ACCOUNT
# Example: make jobs SITE=vista
# Example: cuda-kit jobs mine.cu MINUTES=60
# Manual: docs/first-job.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

read_command_line "$@"
prepare_programs
require_prog
warn_of_mistyped_headings "${programs[@]}"
load_template
write_job_scripts "${programs[@]}"
# This is only a warning here, since the scripts may be meant for someone else.
(require_account) || true

build=$(suggest_again build "${outputs:+PROG=${setting[PROG]}}")
submit=$(scheduler_submit_command "${outputs}jobs/${setting[PROG]}.sh")
say "wrote the job scripts in ${outputs}jobs/. To build:  $build   Then:  $submit"
