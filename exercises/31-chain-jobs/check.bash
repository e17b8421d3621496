# The rules are functions of tools/teach/scripts/. The first rule that fails ends the check.
folder=exercises/31-chain-jobs

follow_submitter "$folder/exercise.sh" "$folder/build.sh" "$folder/run.sh"
submits_only "$folder/build.sh" "$folder/run.sh"
starts_after_success_of "$folder/build.sh" "$folder/run.sh"
returns_at_once
