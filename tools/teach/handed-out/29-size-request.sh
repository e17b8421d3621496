#!/bin/bash
# Fit this job's request to what it needs. The task is in task.md, beside it.
#SBATCH --job-name=sized
#SBATCH --partition=gpu
#SBATCH --gres=gpu:1
#SBATCH --time=120
#SBATCH --mem=64G
#SBATCH --cpus-per-task=16
#SBATCH --output=sized.%j.out

./add_cuda 60000000
