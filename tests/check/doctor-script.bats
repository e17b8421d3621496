#!/usr/bin/env bats
# make doctor SCRIPT=file on a whole script, and on what the cluster makes of its request.
# shellcheck disable=SC2016 # The scripts' variables are meant literally.
# bats file_tags=slow

load ../helpers/doctor-script

@test "good scripts get no finding, with mawk and gawk, and no line of them runs" {
  require mawk gawk /bin/tcsh
  # The next test shows good-slurm.job to the machine's own awk.
  for pair in slurm:mawk tcsh:mawk tcsh:gawk lsf:mawk lsf:gawk; do
    cp "$ROOT/tests/fixtures/doctor/good-${pair%:*}.job" job.sh
    [[ $pair == lsf:* ]] || sbatch --test-only job.sh
    ln -sf "$(command -pv "${pair#*:}")" "$BIN/awk"
    offline 0
    found
  done
  [ ! -e ran ]
}

@test "a good script passes through make, and nothing is submitted" {
  cp "$ROOT/tests/fixtures/doctor/good-slurm.job" 'my job.sh'
  run -0 make doctor SCRIPT='my job.sh'
  has_line 'cuda-kit: my job.sh: 0 errors, 0 warnings. Slurm accepts its request.'
  no_job_is_left
  [ ! -e ran ]
}

@test "a reservation that starts later is waited for, and the rest of the job is still judged" {
  # Far off, so that it is in no other test's way.
  scontrol create reservation reservationname=later starttime=now+300days duration=120 users="$(id -un)" nodes=node2
  script '#SBATCH -p gpu -G 1 -t 10' '#SBATCH --reservation=later'
  on_cluster 0
  found 3:warning:reservation-starts-later
  contains 'Slurm accepts'
  pends_for Reservation job.sh
  cancel_jobs
  within 10 scontrol delete reservationname=later
  check_table findings_after <<<'check_request|#SBATCH -p gpu -G 1 -t 10\n#SBATCH --reservation=later|=3:error:reservation-invalid'
}

@test "a broken slurm.conf is not blamed on the script" {
  script '#SBATCH -t 5'
  for line in Nonsense=1 CliFilterPlugins=absent; do
    cat "$SLURM_CONF" - <<<"$line" >broken.conf
    SLURM_CONF=$PWD/broken.conf run -0 tools/from-make doctor SCRIPT=job.sh
    found 1:warning:scheduler-misconfigured
    contains '> s' 'Slurm did not say whether it accepts the job'
  done
  SLURM_CONF=$PWD/broken.conf run -1 tools/from-make doctor SITE=surgery BUILD_IN_JOB=yes
  found queue:error:scheduler-misconfigured
}

@test "a value that Slurm refuses is found at its line, in Slurm's words" {
  script '#SBATCH -t 5' '#SBATCH --mem=4.5G'
  # No site file describes the cluster.
  rm jobs/sites/surgery.conf
  run -1 tools/from-make doctor SCRIPT=job.sh
  found 3:error:directive-misspelt
  contains '> sbatch: error: Invalid --mem specification'
}

@test "a time that Slurm accepts and never starts is an error" {
  script '#SBATCH -p gpu -G 1' '#SBATCH -t 0-2:01' true
  on_cluster 1
  found 3:error:time-request-over-limit
  contains '121 minutes is over the limit of 120' 'Slurm accepts' \
    'These queues allow that much time: cpu, single'
  pends_for PartitionTimeLimit job.sh
}

@test "a least time within the limit will do, and so will a whole node in place of a GPU request" {
  script '#SBATCH -p gpu --exclusive' '#SBATCH -t 0-2:01 --time-min=10' nvidia-smi
  on_cluster 0
}

@test "an account that the queue does not admit is found" {
  script '#SBATCH -p owned' '#SBATCH -A stranger' true
  # A newer Slurm judges by its accounting database, so there doctor cannot be sure.
  if [[ $(sbatch --version) == *' 2'[0-2].* ]]; then
    on_cluster 1
    found 3:error:account-wrong
    pends_for '*account*' job.sh
  else
    on_cluster 0
    found 3:warning:account-wrong
  fi
  contains 'The queue lists these accounts: owner' 'Slurm accepts'
}

@test "a GPU job that asks for no GPU is an error where the site needs a request" {
  script '#SBATCH -p gpu' nvidia-smi
  on_cluster 1
  found 3:error:gpu-not-requested
  contains 'This site wants the directive:  --gres=gpu:1'
  SBATCH_GRES=gpu:1 CUDA_KIT_SITE=surgery check_table findings_after <<<'check_site_rules|#SBATCH -p gpu\nnvidia-smi|='
  CUDA_KIT_SITE=surgery check_table findings_after <<<'check_paths check_site_rules|#SBATCH -p cpu\n./present|='
  # This site gives whole nodes.
  SLURM_CONF=/dev/null CUDA_KIT_SITE=vista check_table findings_after <<<'check_site_rules|#SBATCH -p gpu\nnvidia-smi|='
}

@test "a refusal is quoted, and is not called a site's rule without evidence" {
  script '#SBATCH --mem=0' '#SBATCH --mem-per-cpu=4000'
  on_cluster 1
  found 2:error:options-conflict
  contains '> sbatch: fatal: --mem, --mem-per-cpu, and --mem-per-gpu are mutually exclusive'
  script '#SBATCH -t 1'
  write_command sbatch 'echo "sbatch: error: Something new" >&2; exit 1'
  on_cluster 1
  found 1:error:request-refused
  contains '> sbatch: error: Something new'
}

@test "a log on a full disk is a warning with no scheduler" {
  require namespaces
  script '#SBATCH -o inner/%j.out'
  without_slurm
  run -0 unshare --map-root-user --mount bash -c \
    'mount -t tmpfs -o size=16k none inner && ! cat /dev/zero >inner/fill 2>/dev/null && offline tools/from-make doctor SCRIPT=job.sh SITE=local'
  found 2:warning:disk-full
}

@test "advice that fits the case is not repeated in general words" {
  touch a.sif plain
  script '#SBATCH -G 1 -N 2 -t 00:10' '#SBTACH -J x' 'apptainer exec a.sif x' ./plain
  offline 0
  found 2:warning:{value-hardly-meant,tasks-without-launcher} 3:warning:directive-misspelt 4:warning:container-without-nv \
    5:warning:not-executable
  [ "$(grep -c '^    ' <<<"$output")" = 5 ]
}

@test "a missing log folder is an error only on a Slurm that is known not to make it" {
  script '#SBATCH -o out/%j.log' 'mkdir -p out'
  real=$(command -v sbatch)
  write_command sbatch "[[ \$1 != --version ]] && exec $real \"\$@\"; echo slurm \$CLAIM"
  CLAIM=22.05.8 on_cluster 1
  found 2:error:output-path-unwritable
  contains 'mkdir -p out'
  CLAIM=23.02.0 check_table findings_after <<<'check_paths report_absent|#SBATCH -o out/%j.log\nmkdir -p out|='
  rm "$BIN/sbatch"
  script '#SBATCH -D inner' '#SBATCH -o ../inner/%j.log' '#SBATCH -e out/%j.err' ./tool
  offline 0
  found 4:warning:files-not-here
  contains 'only from version 23.02 on'
}

@test "the kit's own scripts are clean for every site" {
  mkdir -p build/cpu logs && cp present build/add_cuda && cp present build/cpu/add_cuda
  for site in vista perlmutter dtu euler-lsf; do
    tools/from-make jobs SITE=$site ACCOUNT=project
    cp jobs/add_cuda.sh job.sh
    offline 0 SITE=$site
    found
  done
}

@test "an LSF script's queue and time are held against the stand-in's queues" {
  new_lsf_site
  script '#BSUB -q "gpu gpus"' '#BSUB -W 2:01' '#BSUB -gpu num=1'
  on_cluster 1 SITE=stand-in
  found 2:error:queue-name-wrong 3:error:time-request-over-limit
  [ ! -s "$LSF_STAND_IN/submitted" ]
}

@test "a broken local.conf does not stop the check" {
  echo 'QUEU = gpu' >local.conf
  script '#SBATCH -t 5 minutes'
  offline 1
  found 1:warning:setting-invalid 2:error:stray-text-in-directive
}

@test "a file that is missing, binary or over 1 MB is refused, and one just under is read" {
  offline 1
  contains 'job.sh: there is no such file'
  cp /bin/true job.sh
  offline 1
  contains 'not plain text'
  script && seq -f "#SBATCH -J a b%.0f $(printf %0900d 0)" 1000 >>job.sh
  offline 1
  (("${#lines[@]}" < 60))
  seq 100000 >>job.sh
  offline 1
  contains 'larger than the limit of 1 MB'
}
