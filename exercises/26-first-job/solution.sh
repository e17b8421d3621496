#!/bin/bash
# Slurm reads the directives only until it meets the first command.
#SBATCH --job-name=my-add
#SBATCH --partition=gpu
#SBATCH --gres=gpu:1
#SBATCH --time=10
# Slurm puts the job's id in place of %j, so each run has a log of its own.
#SBATCH --output=my-add.%j.out

./add_cuda 5000
