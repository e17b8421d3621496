#!/usr/bin/env bats
# make site: the request, on a real Slurm whose submit filter changes from test to test.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/sites

setup_file() {
  plain_environment
  new_strict_cluster strict "local verdict = dofile('$BATS_FILE_TMPDIR/rules.lua')(job, gres)
    if verdict then return verdict end" <<'CONF'
NodeName=n1 Gres=gpu:l40s:2
PartitionName=gpu Nodes=n1
CONF
}

teardown_file() { end_cluster; }

setup() { kit_without_modules; }

# rules LUA: the submit filter from now on. See new_strict_cluster.
rules() { echo "return function(job, gres) $1 end" >"$BATS_FILE_TMPDIR/rules.lua"; }

@test "where --gres is refused it finds --gpus" {
  rules 'if gres ~= "" then return refuse("please switch to --gpus=1") end'
  run_probe_job
  contains 'partition=gpu gpus=0'
  site_has strict 'GPU_REQUEST = --gpus=@TOTAL_GPUS@' 'CUDA_ARCHS = 89'
}

@test "it meets several rules at once: no --gpus, a GPU type, an account, memory and a minimum time" {
  write_command sacctmgr 'printf "%s\n" old-grant old-grant physics chemistry'
  rules '
    if job.tres_per_job then return refuse("No --gpus here") end
    if not job.account or job.account == "old-grant" then return refuse("Who pays?") end
    if not gres:match("l40s") then return refuse("Which model?") end
    if not job.min_mem_per_cpu then return refuse("How much memory?") end
    if job.time_limit < 30 then return refuse("Ask for at least 30 minutes") end'
  run_probe_job
  contains 'ACCOUNT = physics   (alternatives: old-grant, chemistry)' 'gpus=0 account=physics'
  site_has strict 'GPU_REQUEST = --gres=gpu:l40s:@GPUS@' 'MINUTES = 30' 'ACCOUNT_REQUIRED = yes' \
    'DIRECTIVE = --mem-per-cpu=4G'
  site_leaves_out strict ACCOUNT
  grep -x 'ACCOUNT = physics' local.conf
}

@test "where a partition is refused it names none" {
  rules 'if job.partition then return refuse("Leave that to us") end job.partition = "gpu"'
  run -0 make site
  contains 'a job that names gpu is refused'
  site_leaves_out strict QUEUE
  site_has strict 'CUDA_ARCHS = 89'
}

@test "with no sacctmgr a demanded account is a question, which local.conf can answer" {
  write_command sacctmgr 'exit 127'
  rules 'if not job.account then return refuse("You must specify an account") end'
  run -2 make site QUEUE=gpu GPU_REQUEST=--gres=gpu:1
  contains 'ACCOUNT = ?' 'You must specify an account'
  echo 'ACCOUNT = mine' >local.conf
  run -0 make jobs SITE=strict
  run -0 sbatch --test-only jobs/add_cuda.sh
  run -0 make site SITE=again
  site_has again 'ACCOUNT_REQUIRED = yes'
  site_leaves_out again ACCOUNT
}

@test "when every trial is refused it quotes the scheduler and asks" {
  rules 'return refuse("Closed for the holidays")'
  run -2 make site
  site_has strict 'GPU_REQUEST = ?' '#   sbatch: error: Closed for the holidays'
}

@test "while every GPU node is drained it drafts its first guess, marked unchecked" {
  rules ''
  scontrol update NodeName=n1 State=DRAIN Reason=maintenance
  run make site
  scontrol update NodeName=n1 State=RESUME
  ((status == 0))
  contains 'unchecked: the GPU nodes take no jobs just now'
  site_has strict 'QUEUE = gpu' 'GPU_REQUEST = --gres=gpu:@GPUS@'
}
