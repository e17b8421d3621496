# Queue a job, print its id, and do not wait for it
#
# It takes everything that the run command takes.
#
# Settings: PROG ARGS DEVICE MINUTES GPUS CPUS MEMORY QUEUE ACCOUNT
# Settings: NODES TASKS_PER_NODE ARRAY SWEEP AT_ONCE CHECKPOINT
# Example: make submit PROG=heat MINUTES=60
# Example: cuda-kit submit mine.cu MINUTES=60 -- 1000
# Example: cuda-kit submit ./solver SWEEP=inputs.txt
# Manual: docs/work/come-back.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Only the id goes to standard output, so that a script can keep it.
source "$kit_dir/tools/commands/run.bash" >&2
echo "${job[id]}"
