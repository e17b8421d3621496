#!/bin/bash
#SBATCH --job-name=modules
#SBATCH --partition=gpu
#SBATCH --gres=gpu:1
#SBATCH --time=5
#SBATCH --output=modules.%j.out
set -e

# Start with no modules, whatever the shell that submitted the job had loaded.
module purge
# The module cuda-kit/sandbox is the file modules/cuda-kit/sandbox.
module use "$PWD/modules"
module load cuda-kit/sandbox

nvcc -Isrc/include -o add_cuda src/add_cuda.cu
./add_cuda 1000
