#!/bin/bash
# Repair this script. The task is in task.md, beside it.
#SBATCH --job-name=repair
#SBATCH --partiton=gpu
# SBATCH --mem=1G
#SBATCH --time=00:20
#SBATCH --output=repair.$SLURM_JOB_ID.out
set -e
#SBATCH --gres=gpu:1

SIZE = 200000
echo "adding $SIZE numbers"
./add_cuda "$SIZE"
