# The rules are functions of tools/teach/scripts/. The first rule that fails ends the check.
follow_job_script nvcc ./add_cuda
runs_once nvcc -Isrc/include -o add_cuda src/add_cuda.cu
runs_once ./add_cuda 1000
runs_before nvcc ./add_cuda
has_kit_module_at nvcc
has_kit_module_at ./add_cuda
asks_for_one_gpu
asks_for_minutes 5
