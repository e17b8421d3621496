#!/usr/bin/env bats
# Each shipped Slurm site, against a real Slurm with that site's partitions, rules and module names.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/lsf
load ../helpers/sites

setup() { new_kit add_cuda; }

teardown() {
  end_cluster
  end_lsf
}

host_is() { write_command hostname "echo $1"; }

gpu_partition() { printf '%s\n' "NodeName=g1 Gres=gpu:${2-}4" "PartitionName=$1 Nodes=g1"; }

# Where the site's filter, not the user, picks the GPU nodes.
cpu_and_gpu_partitions() {
  printf '%s\n' NodeName=c1 'PartitionName=cpu Nodes=c1 Default=YES'
  gpu_partition "$@"
}

# refused OPTION... TEXT: the played site really has this rule.
refused() {
  run -1 sbatch --test-only "${@:1:$#-1}" --wrap=true
  contains "${!#}"
}

stops_without_an_account() {
  run -2 make run
  contains '[account-wrong]' "echo 'ACCOUNT = your-project' >> local.conf"
  nothing_was_queued
}

@test "every cluster's file is short, says what it rests on, and is in the docs" {
  for file in jobs/sites/*.conf; do
    site=$(basename "$file" .conf)
    if [[ $site == @(local|sandbox) ]]; then continue; fi
    (($(sed '/^\[/q' "$file" | grep -c '^[A-Z]') < 15))
    run -0 sed -n 's/^# //p' "$file"
    output=${output//$'\n'/ }
    contains 'Rests on' 'Not run there.'
    grep -q "^| \`$site\` |" "$ROOT/docs/site/shipped-sites.md"
  done
}

@test "vista: whole nodes, no --gres or --mem, and a banner before the job's id" {
  use_lmod
  write_branch gcc/13.2.0 cuda/12.5
  new_strict_cluster tacc '
    if gres ~= "" or job.tres_per_task or job.min_mem_per_node then return refuse("Unsupported option") end
    if job.time_limit == slurm.NO_VAL or job.num_tasks == slurm.NO_VAL or job.min_nodes == slurm.NO_VAL then
      return refuse("Give -N, -n and -t")
    end' <<'CONF'
NodeName=n1
PartitionName=gh Nodes=n1
PartitionName=gh-dev Nodes=n1 MaxTime=120
CONF
  write_command sbatch "printf '%s\n' ---------- '  Welcome to the Vista Supercomputer' ---------- \\
    '--> Verifying access to desired queue (gh-dev)...OK' '--> Checking jobs (0 of 3)...OK'
    exec $(command -v sbatch) \"\$@\""
  refused -N1 -n1 -t5 -pgh-dev --gres=gpu:1 'Unsupported option'
  refused -pgh-dev 'Give -N'
  TACC_SYSTEM=vista run_probe_job
  contains 'site vista (detected' partition=gh-dev modules=gcc/13.2.0:cuda/12.5:cuda-kit/vista
}

@test "turing: enable_lmod comes first, and the module that holds Slurm stays loaded" {
  use_lmod
  write_modules slurm/17.02
  write_branch enabled/1 gcc/4 cuda/9.2
  module load slurm
  # shellcheck disable=SC2317 # The kit calls it.
  enable_lmod() { module load enabled; }
  export -f enable_lmod
  host_is turing1.hpc.odu.edu
  new_cluster odu <<<"$(cpu_and_gpu_partitions gpu)"
  run_probe_job
  contains 'site turing (detected' 'partition=gpu gpus=0' modules=slurm/17.02:enabled/1:gcc/4:cuda/9.2:cuda-kit/turing
}

@test "wahab: no module name is invented, and the user's own reach the job" {
  use_lmod
  write_modules whichever/12.4
  module load whichever
  host_is wahab-01.hpc.odu.edu
  new_cluster odu <<<"$(cpu_and_gpu_partitions gpu)"
  run_probe_job
  contains 'site wahab (detected' 'partition=gpu gpus=0'
  has_line modules=whichever/12.4
}

@test "euler: --gpus, no --mem, and a stack of three modules" {
  use_lmod
  write_branch stack/2024-06 gcc/12.2.0 cuda/12.1.1
  host_is eu-login-07.euler.ethz.ch
  new_strict_cluster eth '
    if job.min_mem_per_node then return refuse("Use --mem-per-cpu") end
    if job.tres_per_job then job.partition = "gpu.4h" end' <<<"$(cpu_and_gpu_partitions gpu.4h)"
  refused --mem=1G 'Use --mem-per-cpu'
  run_probe_job GPUS=2
  contains 'site euler (detected' 'partition=gpu.4h gpus=0,1' modules=stack/2024-06:gcc/12.2.0:cuda/12.1.1:cuda-kit/euler
}

@test "the same hosts with LSF and no Slurm are euler-lsf" {
  host_is eu-login-07.euler.ethz.ch
  new_lsf
  without_slurm
  run -0 make jobs
  contains 'site euler-lsf (detected'
}

@test "h200: it must be named, and asks for its partition and memory" {
  use_environment_modules
  write_modules gcc/15.2.0 cuda/13.0
  new_strict_cluster university 'if job.min_mem_per_cpu ~= 4096 then return refuse("Ask for memory") end' \
    <<<"$(cpu_and_gpu_partitions bi-h200)"
  echo 'SITE = h200' >local.conf
  run_probe_job
  contains 'partition=bi-h200 gpus=0' modules=gcc/15.2.0:cuda/13.0:cuda-kit/h200
}

@test "perlmutter: a constraint, a QOS, 32 cores a GPU and an account" {
  use_lmod
  write_modules PrgEnv-gnu/8.5.0 cudatoolkit/12.4 gcc-native/13.2 gcc-native/14
  # This Slurm has no database, and so no QOS: the filter checks it and takes it away.
  new_strict_cluster nersc '
    if not job.account then return refuse("No account") end
    local qos = job.num_tasks > 2 and "regular" or "shared"
    if job.qos ~= qos or job.features ~= "gpu" or job.cpus_per_task ~= 32 then return refuse("No such policy") end
    job.qos = ""' <<'CONF'
NodeName=g1 Gres=gpu:a100:4 Features=gpu
PartitionName=shared_gpu Nodes=g1 Default=YES
CONF
  export NERSC_HOST=perlmutter
  stops_without_an_account
  SBATCH_ACCOUNT=m1234 run_probe_job
  contains 'gpus=0 account=m1234' modules=PrgEnv-gnu/8.5.0:cudatoolkit/12.4:gcc-native/13.2:cuda-kit/perlmutter
  # A whole node of the tests' Slurm has only 32 cores, so the filter's consent is all that can be seen.
  tools/from-make jobs ACCOUNT=m1234 GPUS=4 DEVICE=cpu
  run sbatch --test-only jobs/add_cuda.sh
  lacks 'No such policy'
  run ! sbatch --test-only --qos=shared jobs/add_cuda.sh
  contains 'No such policy'
}

@test "della: Environment Modules, and no partition may be named" {
  use_environment_modules
  write_modules cudatoolkit/12.8
  host_is della-gpu.princeton.edu
  new_strict_cluster princeton '
    if job.partition == "gpu" then return refuse("You specified a partition of gpu") end
    if gres ~= "" then job.partition = "gpu" end' <<<"$(cpu_and_gpu_partitions gpu)"
  refused --partition=gpu 'a partition of gpu'
  run_probe_job
  contains 'site della (detected' 'partition=gpu gpus=0' modules=cudatoolkit/12.8:cuda-kit/della
}

@test "narval: a GPU model and an account, which is set for good as the message says" {
  use_lmod
  write_branch StdEnv/2023
  write_branch "$branch/gcc/12.3" cuda/12.6
  new_strict_cluster alliance '
    if not job.account then return refuse("No account") end
    if not gres:match("a100") then return refuse("Name a model") end
    job.partition = "gpubase"' <<<"$(cpu_and_gpu_partitions gpubase a100:)"
  refused --account=x --gpus-per-node=1 'Name a model'
  export CC_CLUSTER=narval
  stops_without_an_account
  echo 'ACCOUNT = def-someone' >>local.conf
  run_probe_job
  contains 'gpus=0 account=def-someone' modules=StdEnv/2023:gcc/12.3:cuda/12.6:cuda-kit/narval
}

@test "BUILD_IN_JOB compiles with modules that exist only on compute nodes" {
  require nvcc
  use_environment_modules
  write_modules gcc/15.2.0
  write_module ../node-modules/cuda/13.0 "prepend-path PATH ${REAL_NVCC%/*}"
  write_command node-start "echo export MODULEPATH=$WORK/modules:$WORK/node-modules"
  new_cluster university <<<"TaskProlog=$BIN/node-start"$'\n'"$(gpu_partition bi-h200)"
  echo 'int main() { return __CUDACC_VER_MAJOR__ > 0 ? 0 : 1; }' >src/which.cu
  run -2 make run SITE=h200 PROG=which
  contains 'the modules did not load'
  run -0 make run SITE=h200 PROG=which BUILD_IN_JOB=yes
  contains 'the job will do the compiling' code=sm_90 'which exited with status 0'
}
