#!/usr/bin/env bats
# make doctor on #PBS scripts. With CUDA_KIT_TEST_PBS set, the lines are also put to the real qsub.
# shellcheck disable=SC2016 # The scripts' variables are meant literally.

load ../helpers/doctor-script
load ../helpers/pbs

# Only one test needs Slurm.
setup_file() { :; }
teardown() { end_pbs && cancel_jobs; }

qsub_takes() { qsub -h job.sh </dev/null &>/dev/null; }

# pbs_refuses KIND LINE...: doctor finds that error on each line.
pbs_refuses() {
  local line number=2 expected=()
  for line in "${@:2}"; do
    script "$line" true
    if pbs_is_real && qsub_takes; then fail "qsub takes: $line"; fi
    expected+=("$((++number)):error:$1")
  done
  script '#PBS -V' "${@:2}" true
  on_cluster 1
  found "${expected[@]}"
}

@test "good PBS and Torque scripts get no finding, with mawk and gawk" {
  require mawk gawk
  for awk in mawk gawk; do
    ln -sf "$(command -v $awk)" "$BIN/awk"
    for name in torque pbs; do
      cp "$ROOT/tests/fixtures/doctor/good-$name.job" job.sh
      offline 0
      found
    done
  done
  new_pbs_site
  if pbs_is_real; then qsub_takes; fi
  on_cluster 0
  found
  contains 'PBS has no trial run'
}

@test "what qsub cannot read is an error where PBS is" {
  new_pbs_site
  pbs_refuses stray-text-in-directive '#PBS -N a # remark' '#PBS options follow' '#PBS -N my job' '#PBS -l walltime=5:00, mem=1gb'
  pbs_refuses directive-misspelt '#PBS -J '{1,3-3,name} '#PBS -'{'j y','m END','t 1-4',-mem=4gb,'l walltime=1:00:00:00','l mem=1.5gb','N a/b'}
  pbs_refuses directive-misspelt '#PBS -N $USER'
}

@test "what only Torque takes is no error away from PBS, and no remark in a script for Torque" {
  script '#PBS -N a:b' '#PBS -l walltime=1:00:00:00' '#PBS -q long # remark' '#PBS -o $PBS_JOBID.out' 'echo $1'
  offline 0
  found {2,3}:warning:directive-misspelt 4:warning:stray-text-in-directive 5:warning:variable-in-directive 6:warning:pbs-no-arguments
  sed -i '2i #PBS -l nodes=1:ppn=4' job.sh
  offline 0
  found
}

@test "a malformed select is an error anywhere, and so is what belongs in it" {
  for select in 1:ncpus 1::ncpus=2 1:mem=1gb:mem=2gb 1:place=pack 1:mem=4GiB 1:ncpus=2,mem=1gb; do
    script "#PBS -l select=$select"
    offline 1
    found 2:error:pbs-select-syntax
  done
}

@test "a list's items are judged by their roles, and the first of two stands" {
  script '#PBS -l walltime=24,select=2:ncpus=4:mem=32:ngpus=0' '#PBS -l walltime=1:00:00' '#PBS -W group_list=<group>' \
    '#PBS -o x.%j' 'nvidia-smi -i $SLURM_LOCALID'
  offline 0
  found 2:warning:{value-hardly-meant,value-hardly-meant,tasks-without-launcher} 3:warning:value-hardly-meant \
    4:warning:placeholder-in-directive 5:warning:variable-in-directive 6:warning:{mixed-directives,gpu-not-requested}
  contains '`24` means 24 seconds' '`32` means 32 bytes' 'the value on line 2 stands'
}

@test "directives end at the first command" {
  script '#PBS -N a' '# PBS -q gpu' true '#PBS -l walltime=5:00'
  offline 1
  found 3:warning:directive-misspelt 5:error:directive-after-command
  script '#ps -ef' true
  offline 0
  contains 'It has no directives.'
}

@test "a job that starts in the home folder misses what is in the submit folder" {
  script '#PBS -N a' ./present
  offline 0
  found 3:warning:job-starts-in-home
  new_pbs_site
  on_cluster 1
  found 3:error:job-starts-in-home
  for case in '3:warning make' '3:warning wc <present' '3:error cd inner' '3:warning cd $PBS_WORKDIR' '3:error cd PBS_O_WORKDIR' '4:warning . ~/.bashrc\n./present'; do
    script '#PBS -N a' "${case#* }"
    run tools/from-make doctor SCRIPT=job.sh
    found "${case%% *}:job-starts-in-home"
  done
  script '#PBS -N a' 'cd "${PBS_O_WORKDIR:-.}"' ./present ./absent
  on_cluster 1
  found 5:error:binary-missing
  script '#PBS -l wd' '#PBS -o inner' ./present
  offline 0
  found
}

@test "what the cluster's rules forbid is one error, at its line, and PBS is not said to have refused" {
  new_pbs_site
  for case in 'time-request-over-limit -l walltime=7201' 'pbs-unknown-resource -l waltime=5:00' 'pbs-unknown-resource -l color=red' \
    'request-fits-no-node -l select=1:ncpus=99' 'queue-name-wrong -q none'; do
    script '#PBS -q gpu' '#PBS -N a' "#PBS ${case#* }"
    run -1 tools/from-make doctor SCRIPT=job.sh
    output=$(grep -v gpu-not-requested <<<"$output")
    found "4:error:${case%% *}"
    contains 'PBS was not asked'
    [[ $case != *waltime* ]] || contains 'Did you mean walltime?'
  done
}

@test "an account may be given by -P or by group_list" {
  new_pbs_site
  echo 'ACCOUNT_REQUIRED = yes' >>jobs/sites/head.conf
  for option in '-P lab' '-W umask=022,group_list=lab'; do
    script "#PBS $option"
    on_cluster 0
  done
  script '#PBS -N a'
  on_cluster 1
  found 1:error:account-wrong
}

@test "the kit's own PBS script is sound" {
  new_pbs_site
  mkdir -p logs build/cpu
  cp present build/cpu/add_cuda
  make -s jobs GPUS=2 CPUS=4 MEMORY=8G ARRAY=1-3
  run -0 tools/from-make doctor SCRIPT=jobs/add_cuda.sh
  found
}

@test "Slurm is not said to ignore a PBS script, nor to start it in the home folder" {
  doctor_cluster
  doctor_site
  script '#PBS -q gpu' '#PBS -l nodes=1:gpus=1' ./present
  [[ $(sbatch --test-only job.sh 2>&1) == *'in partition gpu' ]]
  run -1 tools/from-make run SCRIPT=job.sh
  found 1:warning:mixed-directives
  contains 'slurm reads only some such directives' 'sbatch job.sh'
}

@test "with no scheduler, make run gives a PBS script its submit folder" {
  script '#PBS -N a' 'cd $PBS_O_WORKDIR' ./present
  run -0 tools/from-make run SCRIPT=job.sh SITE=local
  [ -e ran ]
}
