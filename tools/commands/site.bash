# Draft a site file and a modulefile for this cluster
#
# It asks the scheduler and the module system. A setting that you give is used
# in place of what it would choose. Read both files afterwards.
#
# Settings: SITE QUEUE GPU_REQUEST ACCOUNT CUDA_ARCHS BUILD_IN_JOB
# Example: make site SITE=mycluster QUEUE=gpu
# Example: cuda-kit site mycluster QUEUE=gpu
# Manual: docs/sites.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools/draft"/*.bash; do source "$part"; done

read_command_line "$@"
# Every user must be able to read an install's site files.
if is_install; then umask go+rx; fi
read_answers
draft_identity
set_timeouts 20 60
find_toolkits
set_timeouts 10
find_queues
draft_request
set_timeouts 20 60
draft_modules
# No command reveals these, so they go in as they were typed.
put_typed ACCOUNT_REQUEST POLL_MINUTES BUILD_IN_JOB INTERACTIVE MPI_LAUNCHER TEMPLATE LOG_DIR \
  HOST_CXX CC FC
write_draft
