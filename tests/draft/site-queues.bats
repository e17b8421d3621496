#!/usr/bin/env bats
# make site: the queue and the request, on differently configured real Slurm clusters.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/sites

setup() {
  new_kit add_cuda
  use_environment_modules
  write_modules gcc/12.2.0 cuda/12.4
}

teardown() { end_cluster; }

@test "of several GPU queues it takes a short one that is up and open, and names the others" {
  new_cluster several <<'CONF'
NodeName=n1 Gres=gpu:v100:2
NodeName=n2 Gres=gpu:a40:2
NodeName=n3 Gres=gpu:h100:2
NodeName=n4 Gres=gpu:mi250x:2
PartitionName=debug-amd Nodes=n4
PartitionName=debug-off Nodes=n3 State=DOWN
PartitionName=debug-lab Nodes=n3 AllowAccounts=lab
PartitionName=debug-scavenge Nodes=n3
PartitionName=gpu-long Nodes=n1,n2,n3 Default=YES MaxTime=7-0
PartitionName=gpu-short Nodes=n1,n2 MaxTime=10
PartitionName=gpu-debug Nodes=n1,n2 MaxTime=1:00:00
CONF
  SINFO_PARTITION=debug-amd run -0 make site SITE=mine
  contains 'QUEUE = gpu-debug   (alternatives: gpu-long, gpu-short, debug-lab, debug-scavenge, debug-off, debug-amd)'
  site_has mine 'DETECT = cluster several' 'SCHEDULER = slurm' 'GPU_REQUEST = --gres=gpu:@GPUS@' 'CUDA_ARCHS = 70 86'
  site_leaves_out mine MINUTES ACCOUNT DIRECTIVE
  run -0 make site SITE=brief QUEUE=gpu-short
  site_has brief 'QUEUE = gpu-short' 'MINUTES = 10'
  nothing_was_queued
}

@test "a second kind of GPU gets a heading in the same file, and a toolkit that suits both" {
  write_modules cuda/13.0
  new_strict_cluster both 'if job.partition == "old" and not gres:find("v100") then return refuse("name the model") end
    if job.min_mem_per_node then return refuse("no --mem") end' <<'CONF'
NodeName=n1 Gres=gpu:h100:2
NodeName=n2 Gres=gpu:v100:2
PartitionName=gpu-debug Nodes=n1 Default=YES
PartitionName=gpu-long Nodes=n1
PartitionName=old Nodes=n2
CONF
  run -0 make site SITE=mine
  site_has mine 'CUDA_ARCHS = 90' 'pin gcc/12.2.0 cuda/12.4' 'MEMORY_REQUEST = --mem-per-cpu=@MEMORY_PER_CPU_MB@M'
  [[ $(sed -n '/^\[/,$p' jobs/sites/mine.conf) == $'[QUEUE = old]\nGPU_REQUEST = --gres=gpu:v100:@GPUS@\nCUDA_ARCHS = 70' ]]
  run_probe_job QUEUE=old MEMORY=1G
  contains partition=old
}

@test "untyped GPUs are known by their features or their queue, or else built for at large" {
  new_cluster untyped <<'CONF'
NodeName=n1 Gres=gpu:2 Features=epyc,ib,TeslaT4
NodeName=n2 Gres=gpu:2
PartitionName=featured Nodes=n1
PartitionName=gpuA100x4 Nodes=n2
PartitionName=mixed Nodes=n1,n2
CONF
  for queue in featured gpuA100x4 mixed; do run -0 make site "SITE=$queue" "QUEUE=$queue"; done
  site_has featured 'CUDA_ARCHS = 75'
  site_has gpuA100x4 'CUDA_ARCHS = 80'
  contains 'does not name every GPU model'
  site_leaves_out mixed CUDA_ARCHS
}

@test "beside MIG slices it asks for a whole GPU, and takes a slice where there is nothing else" {
  new_cluster sliced <<'CONF'
GresTypes=gpu,gpumem
NodeName=n1 Gres=gpu:nvidia_h100_80gb_hbm3_1g.10gb:6
NodeName=n2 Gres=gpu:A30:2,gpumem:no_consume:24G
PartitionName=mig Nodes=n1
PartitionName=all Nodes=n1,n2
CONF
  run_probe_job
  contains 'partition=all gpus=0'
  site_has sliced 'GPU_REQUEST = --gres=gpu:A30:@GPUS@' 'CUDA_ARCHS = 80'
  run -0 make site SITE=slices QUEUE=mig
  site_has slices 'GPU_REQUEST = --gres=gpu:@GPUS@' 'CUDA_ARCHS = 90'
}

@test "it reads Gres and time limits as sinfo prints them in the wild" {
  write_command scontrol 'exit 1'
  write_command sinfo "tr ' ' '\t' <<<'cpu* up infinite idle (null) (null)
a up 2-00:30:00 mix gpu:A30:4(S:0-1),gpumem:no_consume:24G ib
b up 30:00 drain* gpu:a100:4(S:0,1),shard:a100:16 (null)
c down 4:00:00 idle gpu:4(S:0),gpu:k80:0,mps:400 t4'"
  run -0 in_kit 'use_scheduler slurm && scheduler_queues | tr "\t" " "'
  [[ $output == $'cpu default - - -\na - 2910 A30 ib\nb down 30 a100 -\nc down 240 gpu t4' ]]
}

@test "where --gres is refused it finds --gpus" {
  new_strict_cluster nogres 'if gres ~= "" then return refuse("please switch to --gpus=1") end' <<'CONF'
NodeName=n1 Gres=gpu:rtx_4090:2
PartitionName=gpu Nodes=n1
CONF
  run_probe_job
  contains 'partition=gpu gpus=0'
  site_has nogres 'GPU_REQUEST = --gpus=@TOTAL_GPUS@' 'CUDA_ARCHS = 89'
}

@test "it meets several rules at once: no --gpus, a GPU type, an account, memory and a minimum time" {
  write_command sacctmgr 'printf "%s\n" old-grant old-grant physics chemistry'
  new_strict_cluster picky '
    if job.tres_per_job then return refuse("No --gpus here") end
    if not job.account or job.account == "old-grant" then return refuse("Who pays?") end
    if not gres:match("l40s") then return refuse("Which model?") end
    if not job.min_mem_per_cpu then return refuse("How much memory?") end
    if job.time_limit < 30 then return refuse("Ask for at least 30 minutes") end' <<'CONF'
NodeName=n1 Gres=gpu:l40s:2
PartitionName=gpu Nodes=n1
CONF
  run_probe_job
  contains 'ACCOUNT = physics   (alternatives: old-grant, chemistry)' 'gpus=0 account=physics'
  site_has picky 'GPU_REQUEST = --gres=gpu:l40s:@GPUS@' 'MINUTES = 30' 'ACCOUNT_REQUIRED = yes' \
    'DIRECTIVE = --mem-per-cpu=4G'
  site_leaves_out picky ACCOUNT
  grep -x 'ACCOUNT = physics' local.conf
}

@test "where a partition is refused it names none" {
  new_strict_cluster routed 'if job.partition then return refuse("Leave that to us") end job.partition = "gpu"' <<'CONF'
NodeName=n1 Gres=gpu:a100:1
NodeName=n2 Gres=gpu:h100:1
PartitionName=gpu Nodes=n1,n2
CONF
  run -0 make site
  contains 'a job that names gpu is refused'
  site_leaves_out routed QUEUE
  site_has routed 'CUDA_ARCHS = 80 90'
}

@test "with no sacctmgr a demanded account is a question, which local.conf can answer" {
  write_command sacctmgr 'exit 127'
  new_strict_cluster billed 'if not job.account then return refuse("You must specify an account") end' <<'CONF'
NodeName=n1 Gres=gpu:a100:1
PartitionName=gpu Nodes=n1
CONF
  run -2 make jobs
  contains 'ACCOUNT = ?' 'You must specify an account'
  echo 'ACCOUNT = mine' >local.conf
  run -0 make jobs
  run -0 sbatch --test-only jobs/add_cuda.sh
  run -0 make site SITE=again
  site_has again 'ACCOUNT_REQUIRED = yes'
  site_leaves_out again ACCOUNT
}

@test "when every trial is refused it quotes the scheduler and asks" {
  new_strict_cluster closed 'do return refuse("Closed for the holidays") end' <<'CONF'
NodeName=n1 Gres=gpu:1
PartitionName=gpu Nodes=n1
CONF
  run -2 make site
  site_has closed 'GPU_REQUEST = ?' '#   sbatch: error: Closed for the holidays'
}

@test "while every GPU node is drained it drafts its first guess, marked unchecked" {
  plain_cluster
  scontrol update NodeName=n1 State=DRAIN Reason=maintenance
  run -0 make site
  contains 'unchecked: the GPU nodes take no jobs just now'
  site_has plain 'QUEUE = gpu' 'GPU_REQUEST = --gres=gpu:@GPUS@'
}
