#!/bin/bash
#SBATCH --job-name=build
#SBATCH --time=5
#SBATCH --output=build.%j.out
set -e

# A real build takes a while.
sleep 3
gcc -Isrc/include -o chained_add src/add_serial.c -lm
echo 'chained_add is built'
