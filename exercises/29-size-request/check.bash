# The rules are functions of tools/teach/scripts/. The first rule that fails ends the check.
# report.txt says what a run of half the size used.
trial_megabytes=691

follow_job_script ./add_cuda
runs_once ./add_cuda 60000000
asks_for_one_gpu
has_memory_for_real_run "$trial_megabytes" $((2 * trial_megabytes))
asks_for_minutes 1 5
asks_for_cores_up_to 1
