#!/bin/bash
# Fix the modules of this job. The task is in task.md, beside it.
#SBATCH --job-name=modules
#SBATCH --partition=gpu
#SBATCH --gres=gpu:1
#SBATCH --time=5
#SBATCH --output=modules.%j.out
set -e

module load GCC/8.3.0 CUDA/10.1.243

nvcc -Isrc/include -o add_cuda src/add_cuda.cu
./add_cuda 1000
