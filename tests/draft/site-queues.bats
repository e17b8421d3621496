#!/usr/bin/env bats
# make site: the choice of a queue, on differently configured real Slurm clusters.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/sites

setup() { kit_without_modules; }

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
  site_leaves_out mine MINUTES ACCOUNT DIRECTIVE NVCC
  [[ ! -e modules/cuda-kit/mine ]]
  # With a request given, the other queues get no trials.
  run -0 make site SITE=brief QUEUE=gpu-short GPU_REQUEST=--gres=gpu:1
  site_has brief 'QUEUE = gpu-short' 'MINUTES = 10'
  nothing_was_queued
}

@test "a second kind of GPU gets a heading in the same file, and a toolkit that suits both" {
  use_environment_modules
  write_modules gcc/12.2.0 cuda/12.4 cuda/13.0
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
