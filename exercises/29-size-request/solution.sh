#!/bin/bash
#SBATCH --job-name=sized
#SBATCH --partition=gpu
#SBATCH --gres=gpu:1
# The trial took 2 s, so this run takes about 4 s. Slurm counts whole minutes.
#SBATCH --time=2
# The trial used 691M, so this run needs 1382M. A fifth more is 1659M.
#SBATCH --mem=2G
# The trial kept less than one core busy.
#SBATCH --cpus-per-task=1
#SBATCH --output=sized.%j.out

./add_cuda 60000000
