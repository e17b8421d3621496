# The rules are functions of tools/teach/scripts/. The first rule that fails ends the check.
uses_only ./add_cuda
cause_is_fixed failed.log asks_for_one_gpu
runs_once ./add_cuda 3000000

# None of these was the cause.
is_unchanged names_its_partition
is_unchanged asks_for_megabytes 512
is_unchanged asks_for_minutes 5
is_unchanged asks_for_cores_up_to 1
