#!/bin/bash
#SBATCH --job-name=sizes
#SBATCH --partition=gpu
#SBATCH --gres=gpu:1
#SBATCH --time=5
#SBATCH --array=1-6
# %A is the id of the whole array, and %a is the task's number.
#SBATCH --output=sizes.%A_%a.out

size=$((SLURM_ARRAY_TASK_ID * 2000))
echo "size $size"
./add_cuda "$size"
