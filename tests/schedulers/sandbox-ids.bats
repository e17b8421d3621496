#!/usr/bin/env bats
# No sandbox reuses the job ids of another, in whatever folder each one ran.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit

@test "a sandbox in another folder, or inside a running one, overwrites no log" {
  require slurm lmod
  new_kit add_cuda
  enter_own_folder
  mkdir "$WORK/shared"
  printf '%s\n' 'cd "$WORK/shared" && sbatch --wait "${@:2}" --wrap "echo $1"' >"$BIN/job"
  chmod +x "$BIN/job"
  cuda-kit sandbox -- job first --array=1-2
  cd "$KIT"
  cuda-kit sandbox 'CMD=cuda-kit sandbox -- job inner && job outer'
  run -0 grep -rxE 'first|inner|outer' "$WORK/shared"
  contains slurm-1_1.out:first slurm-3.out:outer slurm-100003.out:inner
}
