# make submit: as make run, but it only queues the job, prints its id and returns
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Only the id goes to standard output, so that a script can keep it.
source "$kit_dir/tools/commands/run.bash" >&2
echo "${job[id]}"
