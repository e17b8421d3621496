#!/bin/bash
#SBATCH --job-name=repair
# The option's name had lost a letter.
#SBATCH --partition=gpu
# With a blank after the #, this line was only a comment.
#SBATCH --mem=1G
# With one colon, Slurm reads minutes and seconds.
#SBATCH --time=00:20:00
# No shell reads a directive, so a variable is not expanded there.
#SBATCH --output=repair.%j.out
# This line stood below the first command, where Slurm no longer reads.
#SBATCH --gres=gpu:1
set -e

# With blanks around the =, the shell looked for a command named SIZE.
SIZE=200000
echo "adding $SIZE numbers"
./add_cuda "$SIZE"
