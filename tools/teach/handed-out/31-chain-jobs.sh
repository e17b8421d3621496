#!/bin/bash
# Make the second job wait for the first. The task is in task.md, beside this file.

sbatch exercises/31-chain-jobs/build.sh
sbatch exercises/31-chain-jobs/run.sh
