# The rules are functions of tools/teach/scripts/. The first rule that fails ends the check.
follow_job_script ./add_cuda
job_is_named repair
names_its_partition
asks_for_one_gpu
asks_for_megabytes 1024
asks_for_minutes 20
log_is_named repair
runs_once ./add_cuda 200000
