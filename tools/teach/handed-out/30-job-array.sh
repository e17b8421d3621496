#!/bin/bash
# Turn this job into an array. The task is in task.md, beside it.
#SBATCH --job-name=sizes
#SBATCH --partition=gpu
#SBATCH --gres=gpu:1
#SBATCH --time=5
#SBATCH --output=sizes.out

size=2000
echo "size $size"
./add_cuda "$size"
