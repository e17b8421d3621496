#!/usr/bin/env bats
# make lint holds tools/ to its layers.
# shellcheck disable=SC2016

load ../helpers/kit

setup() {
  plain_environment
  copy_kit "$WORK/kit"
  cd "$WORK/kit" || return
}

@test "the kit as it stands passes" {
  find Makefile tools -type f ! -path '*/handed-out/*' -print0 | xargs -0 awk -f tools/dev/layers.awk
}

@test "each breach fails make lint, with its file and line" {
  local places=() complaints=()
  while IFS='|' read -r file line words; do
    mkdir -p "$(dirname "tools/$file")"
    printf '%s\n' "$line" >>"tools/$file"
    places+=("tools/$file:$(wc -l <"tools/$file"): ")
    complaints+=("$words")
  done <<'ROWS'
core/text.bash|f() { x=$(scheduler_tasks 1); }|core may not call scheduler_tasks
schedulers/lsf/adapter.bash|f() { if true; then render x; fi; }|may not call render, which is in job
schedulers/lsf/adapter.bash|f() { slurm_ask x; }|which is in schedulers/slurm
job/wait.bash|f() { on_exit explain_submitted_job; }|job may not call explain_submitted_job
check/chain.bash|f() { put_pins; }|which is in draft
cluster/site.bash|f() { source "${kit}tools/job/wait.bash"; }|may not use tools/job/
building/build.bash|f() { tools/from-make explain; }|may not use tools/from-make
job/wait.bash|f() { squeue; }|only tools/schedulers/slurm/ may name squeue
check/options.awk|/#BSUB/ { next }|only tools/schedulers/lsf/ may name BSUB
check/options.awk|/#PBS/ { next }|only tools/schedulers/pbs/ may name PBS
draft/file.bash|f() { setting[QUEUE]=x; }|only core may write a setting
job/log.bash|quote() { :; }|already defined in core
schedulers/lsf/survey.bash|scheduler_extra() { :; }|is not in tools/schedulers/contract.bash
lib/heap.bash|f() { :; }|has no place
ROWS
  run -2 make lint
  contains 'see docs/architecture.md'
  for row in "${!places[@]}"; do
    output=$(grep -F "${places[row]}" <<<"$output") contains "${complaints[row]}"
  done
}
