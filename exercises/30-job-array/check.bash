# The rules are functions of tools/teach/scripts/. The first rule that fails ends the check.
follow_job_script ./add_cuda
each_task_runs ./add_cuda 2000 4000 6000 8000 10000 12000
each_task_has_its_own_log
asks_for_one_gpu
asks_for_minutes 5
