#!/usr/bin/env bats
# Each shipped PBS site, on the stand-in with that site's queue, rules and module names.
# shellcheck disable=SC2016 # The hooks and the jobs expand them.
# bats file_tags=slow

load ../helpers/kit
load ../helpers/pbs
load ../helpers/sites

setup() {
  new_kit add_cuda
  new_pbs_stand_in
}

teardown() { end_pbs; }

# plays QUEUE 'RULES': the rules are lines such as  needs GLOB  and  forbids GLOB,  over the job's options.
plays() {
  echo "$1" >>"$PBS_STAND_IN/queues"
  BIN=$PBS_STAND_IN write_command hook 'options=" $* "
    needs() { [[ $options == *$1* ]] || { echo "qsub: Error: this site needs $1"; exit 1; }; }
    forbids() { [[ $options != *$1* ]] || { echo "qsub: Error: this site forbids $1"; exit 1; }; }'$'\n'"$2"
}

runs_with_modules() {
  run -2 make run
  contains '[account-wrong]'
  echo 'ACCOUNT = a00' >>local.conf
  run_probe_job "${@:2}"
  has_line "modules=$1"
}

@test "polaris: an account, its file systems, and modules from a folder of their own" {
  use_lmod
  write_modules PrgEnv-gnu/8.6.0 gcc-native/14 cudatoolkit-standalone/13.0.1
  write_command hostname 'echo polaris-login-01.hsn.cm.polaris.alcf.anl.gov'
  printf '%s\n' 'system string h' 'filesystems string' >>"$PBS_STAND_IN/resources"
  sed -i 's/ncpus=32/ncpus=64 system=polaris/' "$PBS_STAND_IN/hosts"
  plays 'debug 01:00:00' 'needs "-A a00"; needs filesystems=home; needs walltime=; needs "-q debug"; forbids " -[kR] "'
  runs_with_modules PrgEnv-gnu/8.6.0:gcc-native/14:cudatoolkit-standalone/13.0.1:cuda-kit/polaris NODES=2 GPUS=4
  contains 'site polaris (detected'
}

@test "derecho: an account, and memory on its shared nodes" {
  use_lmod
  write_branch ncarenv/24.12 gcc/12.4.0 cuda/12.3.2 cray-mpich/8.1.29
  export NCAR_HOST=derecho
  plays 'develop 06:00:00' 'needs "-A a00"; needs "select=*ngpus=1*mem="; needs "-q develop"'
  runs_with_modules ncarenv/24.12:gcc/12.4.0:cuda/12.3.2:cray-mpich/8.1.29:cuda-kit/derecho
  contains 'site derecho (detected'
}

@test "gadi: -P, no select, and 12 cores to each GPU" {
  use_environment_modules
  write_modules gcc/14.2.0 cuda/12.9.0 openmpi/4.1.7
  write_command hostname 'echo gadi-login-03.gadi.nci.org.au'
  echo 'jobfs size' >>"$PBS_STAND_IN/resources"
  plays 'gpuvolta 48:00:00' 'needs "-P a00"; forbids select; forbids place; needs ncpus=24,ngpus=2,mem='
  runs_with_modules gcc/14.2.0:cuda/12.9.0:openmpi/4.1.7:cuda-kit/gadi GPUS=2
  contains 'site gadi (detected'
}
