#!/bin/bash
# If the first job is refused, do not submit the second.
set -e

# With --parsable, sbatch prints only the job's id.
build_id=$(sbatch --parsable exercises/31-chain-jobs/build.sh)
echo "the build is job $build_id"

# afterok waits until that job has ended with status 0.
sbatch --dependency="afterok:$build_id" exercises/31-chain-jobs/run.sh
