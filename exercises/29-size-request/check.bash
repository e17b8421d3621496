# The rules are functions of tools/teach/scripts/. The first rule that fails ends the check.
# report.txt says what a run of half the size used.
megabytes_needed=$((2 * 691))

uses_only ./add_cuda
runs_once ./add_cuda 60000000
asks_for_one_gpu
asks_for_megabytes $((megabytes_needed * 12 / 10)) $((megabytes_needed * 2))
asks_for_minutes 1 5
asks_for_cores_up_to 1
