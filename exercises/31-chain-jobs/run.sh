#!/bin/bash
#SBATCH --job-name=run
#SBATCH --time=5
#SBATCH --output=run.%j.out
set -e

./chained_add
# The next try must build the program again.
rm chained_add
