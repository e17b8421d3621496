# make jobs: only renders the job scripts; works for any SITE, anywhere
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
say "rendered ${outputs}jobs/NAME.sh. After $build:  $submit"
