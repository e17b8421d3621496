# The rules are functions of tools/teach/scripts/. The first rule that fails ends the check.
folder=exercises/31-chain-jobs

is_run_by_hand "$folder/exercise.sh"
given_files_are "$folder/build.sh" "$folder/run.sh"
uses_only sbatch
submits_only "$folder/build.sh" "$folder/run.sh"
starts_after_success_of "$folder/build.sh" "$folder/run.sh"
