# The rules are functions of tools/teach/scripts/. The first rule that fails ends the check.
follow_job_script ./add_cuda
job_is_named my-add
names_its_partition
asks_for_one_gpu
asks_for_minutes 10
log_is_named my-add
runs_once ./add_cuda 5000
