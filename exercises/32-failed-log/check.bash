# The rules are functions of tools/teach/scripts/. The first rule that fails ends the check.
follow_job_script ./add_cuda
cause_is_fixed failed.log asks_for_one_gpu
runs_once ./add_cuda 3000000

# None of these was the cause.
is_unchanged partition names_its_partition
is_unchanged memory asks_for_megabytes 512
is_unchanged 'time limit' asks_for_minutes 5
is_unchanged 'number of cores' asks_for_cores_up_to 1
