#!/usr/bin/env bats
# make doctor on #PBS scripts. With CUDA_KIT_TEST_PBS set, the lines are also put to the real qsub.
# shellcheck disable=SC2016 # The scripts' variables are meant literally.
# bats file_tags=slow

load ../helpers/doctor-script
load ../helpers/pbs

# Only one test needs Slurm.
setup_file() { :; }
teardown() { end_pbs && cancel_jobs; }

on_pbs() { on_cluster "$@" SITE=head; }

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
  on_pbs 1
  found "${expected[@]}"
}

@test "good PBS and Torque scripts get no finding, with mawk and gawk" {
  require mawk gawk
  for pair in torque:gawk torque:mawk pbs:mawk; do
    ln -sf "$(command -pv "${pair#*:}")" "$BIN/awk"
    cp "$ROOT/tests/fixtures/doctor/good-${pair%:*}.job" job.sh
    offline 0
    found
  done
  ln -sf "$(command -pv gawk)" "$BIN/awk"
  new_pbs_site
  if pbs_is_real; then qsub_takes; fi
  on_pbs 0
  found
  contains 'PBS has no trial run'
}

@test "what qsub cannot read is an error where PBS is" {
  new_pbs_site
  pbs_refuses stray-text-in-directive '#PBS -N a # remark' '#PBS options follow' '#PBS -N my job' '#PBS -l walltime=5:00, mem=1gb'
  pbs_refuses directive-misspelt '#PBS -J '{1,3-3,name} '#PBS -'{'j y','m END','t 1-4',-mem=4gb,'l walltime=1:00:00:00','l mem=1.5gb','N a/b'}
  script '#PBS -N $USER' true
  if pbs_is_real && qsub_takes; then fail 'qsub takes a variable as a name'; fi
  check_table findings_after <<<'|#PBS -N $USER|=2:error:directive-misspelt'
}

@test "what only Torque takes is no error away from PBS, and no remark in a script for Torque" {
  script '#PBS -N a:b' '#PBS -l walltime=1:00:00:00' '#PBS -q long # remark' '#PBS -o $PBS_JOBID.out' 'echo $1'
  offline 0
  found {2,3}:warning:directive-misspelt 4:warning:stray-text-in-directive 5:warning:variable-in-directive 6:warning:pbs-no-arguments
  sed -i '2i #PBS -l nodes=1:ppn=4' job.sh
  offline 0
  found
}

@test "a list's items are judged by their roles, and the first of two stands" {
  script '#PBS -l walltime=24,select=2:ncpus=4:mem=32:ngpus=0' '#PBS -l walltime=1:00:00' '#PBS -W group_list=<group>' \
    '#PBS -o x.%j' 'nvidia-smi -i $SLURM_LOCALID'
  offline 0
  found 2:warning:{value-hardly-meant,value-hardly-meant,tasks-without-launcher} 3:warning:value-hardly-meant \
    4:warning:placeholder-in-directive 5:warning:variable-in-directive 6:warning:{mixed-directives,gpu-not-requested}
  contains '`24` means 24 seconds' '`32` means 32 bytes' 'the value on line 2 is used'
}

@test "a comment that resembles #PBS is no directive" {
  script '#ps -ef' true
  offline 0
  contains 'The script has no scheduler directives.'
}

@test "a job that starts in the home folder misses what is in the submit folder" {
  check_table findings_after <<'ROWS'
check_paths|#PBS -N a\n./present|=3:warning:job-starts-in-home
check_paths report_absent|#PBS -l wd\n#PBS -o inner\n./present|=
ROWS
  new_pbs_site
  check_table findings_after <<'ROWS'
check_paths|#PBS -N a\n./present|=3:error:job-starts-in-home
check_paths|#PBS -N a\nmake|=3:warning:job-starts-in-home
check_paths|#PBS -N a\nwc <present|=3:warning:job-starts-in-home
check_paths|#PBS -N a\ncd inner|=3:error:job-starts-in-home
check_paths|#PBS -N a\ncd $PBS_WORKDIR|=3:warning:job-starts-in-home
check_paths|#PBS -N a\ncd PBS_O_WORKDIR|=3:error:job-starts-in-home
check_paths|#PBS -N a\n. ~/.bashrc\n./present|=4:warning:job-starts-in-home
check_paths report_absent|#PBS -N a\ncd "${PBS_O_WORKDIR:-.}"\n./absent|=4:error:binary-missing
ROWS
}

@test "what the cluster's rules forbid is one error, at its line, and PBS is not said to have refused" {
  new_pbs_site
  script '#PBS -q gpu' '#PBS -l waltime=5:00' '#PBS -l select=1:ngpus=99'
  on_pbs 1
  found 3:warning:pbs-unknown-resource 4:error:request-fits-no-node
  contains 'PBS was not asked' 'Did you mean walltime?'
  check_table findings_after <<'ROWS'
check_request|#PBS -q gpu\n#PBS -l walltime=7201|=3:error:time-request-over-limit
check_request|#PBS -q gpu\n#PBS -l color=red|=
check_request|#PBS -q gpu\n#PBS -l select=1:ncpus=99|=3:error:request-fits-no-node
check_request|#PBS -q gpu\n#PBS -q none|=3:error:queue-name-wrong
ROWS
}

@test "an account may be given by -P or by group_list" {
  new_pbs_site
  echo 'ACCOUNT_REQUIRED = yes' >>jobs/sites/head.conf
  CUDA_KIT_SITE='head' check_table findings_after <<'ROWS'
check_site_rules|#PBS -P lab|=
check_site_rules|#PBS -W umask=022,group_list=lab|=
check_site_rules|#PBS -N a|=1:error:account-wrong
ROWS
}

@test "the kit's own PBS script is sound" {
  new_pbs_site
  mkdir -p logs build/cpu
  cp present build/cpu/add_cuda
  make -s jobs SITE=head GPUS=2 CPUS=4 MEMORY=8G ARRAY=1-3
  run -0 tools/from-make doctor SCRIPT=jobs/add_cuda.sh SITE=head
  found
}

@test "Slurm is not said to ignore a PBS script, nor to start it in the home folder" {
  doctor_cluster
  script '#PBS -q gpu' '#PBS -l nodes=1:gpus=1' ./present
  [[ $(sbatch --test-only job.sh 2>&1) == *'in partition gpu' ]]
  run -1 tools/from-make run SCRIPT=job.sh SITE=surgery
  found 1:warning:mixed-directives
  contains 'slurm reads only some PBS directives' 'sbatch job.sh'
}

@test "with no scheduler, make run gives a PBS script its submit folder" {
  script '#PBS -N a' 'cd $PBS_O_WORKDIR' ./present
  run -0 tools/from-make run SCRIPT=job.sh SITE=local
  [ -e ran ]
}
