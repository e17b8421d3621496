#!/bin/bash
# This job has failed. The task is in task.md, beside this file.
#SBATCH --job-name=nightly
#SBATCH --partition=gpu
#SBATCH --time=5
#SBATCH --mem=512M
#SBATCH --output=nightly.%j.out

echo "job $SLURM_JOB_ID starts"
module list
if ! srun --ntasks=1 --gres=gpu:1 ./add_cuda 3000000; then
  echo 'add_cuda has failed: perhaps it ran out of memory or time'
  exit 1
fi
echo 'all done'
