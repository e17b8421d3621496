#!/usr/bin/env bats
# make doctor SCRIPT=file, held against what the real sbatch does with the same lines.
# shellcheck disable=SC2016 # The scripts' variables are meant literally.

load helpers/kit
load helpers/lsf
load helpers/doctor

setup_file() { doctor_cluster; }
teardown() { cancel_jobs; }

setup() {
  doctor_kit
  mkdir inner
  printf '#!/bin/sh\ntouch ran\n' | tee present >inner/tool
  chmod +x present inner/tool
}

# script LINE...: job.sh, whose line 2 is the first of these. Escapes such as \xc2 count.
script() { printf '%b\n' '#!/bin/bash' "$@" >job.sh; }

# Each runs doctor on job.sh, expecting the status given.
on_cluster() { run "-$1" tools/doctor SCRIPT=job.sh "${@:2}"; }
offline() { without_slurm && run "-$1" command offline tools/doctor SCRIPT=job.sh "${@:2}"; }

# each_line KIND TEST LINE...: doctor finds that error on each line, and TEST holds for each alone.
each_line() {
  local line number=1 expected=()
  for line in "${@:3}"; do
    script "$line" true
    "$2" "$(sbatch --test-only job.sh 2>&1)" || fail "$2 is not true of: $line"
    expected+=("$((++number)):error:$1")
  done
  script "${@:3}" true
  offline 1
  found "${expected[@]}"
}
slurm_ignores() { [[ $1 == *'in partition cpu' ]]; }
slurm_refuses() { [[ $1 != *' to start at '* ]]; }

@test "good scripts get no finding, with mawk and gawk, and no line of them runs" {
  require mawk gawk /bin/tcsh
  for name in slurm tcsh lsf; do
    cp "$ROOT/tests/fixtures/doctor/good-$name.job" job.sh
    [[ $name == lsf ]] || sbatch --test-only job.sh
    for awk in mawk gawk; do
      ln -sf "$(command -v $awk)" "$BIN/awk"
      offline 0
      found
    done
  done
  [ ! -e ran ]
}

@test "a good script passes through make, and nothing is submitted" {
  doctor_site
  cp "$ROOT/tests/fixtures/doctor/good-slurm.job" 'my job.sh'
  run -0 make doctor SCRIPT='my job.sh'
  has_line 'cuda-kit: my job.sh: 0 errors, 0 warnings. Slurm accepts its request.'
  no_job_is_left
}

@test "misspelt directives that Slurm passes over are errors" {
  each_line directive-misspelt slurm_ignores '#SBTACH -p gpu' '#SBATH --partition=gpu' '#sbatch -p gpu # remark' \
    ' #SBATCH -p gpu' '#BATCH -p gpu' '#SBATCH -output=x' '#SBATCH -J=x' 'SBATCH -p gpu'
}

@test "misspelt options that Slurm refuses are found with no Slurm" {
  each_line directive-misspelt slurm_refuses '#SBATCH --partiton=gpu' '#SBATCH -time=10' '#SBATCH -p=gpu' \
    '#SBATCH: -p gpu' '#SBATCH partition=gpu' '#SBATCH --account' '#SBATCH --gpu=1' '#SBATCH --cpus_per_task=2'
  contains 'Did you mean --partition?' 'You probably mean:  --time=10'
}

@test "stray words are errors" {
  each_line stray-text-in-directive slurm_refuses '#SBATCH -t 10 ten minutes' '#SBATCH --time = 10' '#SBATCH -J my job' \
    '#SBATCH --mail-type=BEGIN, END' "#SBATCH -J it's" '#SBATCH --exclusive user' '#SBATCH - -p gpu'
}

@test "typographic dashes, quotes and spaces are errors, shown mended" {
  each_line non-ascii-in-directive slurm_refuses '#SBATCH \xe2\x80\x93partition=gpu' '#SBATCH -\xe2\x80\x93time=5' \
    '#SBATCH\xc2\xa0-p gpu' '#SBATCH -p gpu\xc2\xa0' '#SBATCH -p \xe2\x80\x9cgpu\xe2\x80\x9d' '#SBATCH --cpus\xe2\x80\x91per-task=2'
  contains 'You probably mean:  #SBATCH --partition=gpu' 'a no-break space'
}

@test "variables in directives are errors" {
  each_line variable-in-directive slurm_ignores '#SBATCH -J $NAME' '#SBATCH -o ${HOME}/x.out' '#SBATCH -e ~/x.err' \
    '#SBATCH -A "$(id -un)"' '#SBATCH -o out.$SLURM_JOB_ID'
  contains "The job's id is %j here."
}

@test "directives below a command are one error, which names the command" {
  script '#SBATCH -t 5' '\xc2\xa0' '#SBATCH -p gpu' '#SBATCH --gres=gpu:1' nvidia-smi
  slurm_ignores "$(sbatch --test-only job.sh 2>&1)"
  on_cluster 1
  found 4:error:directive-after-command
  contains 'and 1 more stand below the command on line 3, `<no-break space>`'
}

@test "a blank after # is a warning, and an error if no directive is left" {
  script '#SBATCH -t 5' '# SBATCH -p gpu'
  offline 0
  found 3:warning:directive-misspelt
  script '# SBATCH -p gpu'
  offline 1
  found 2:error:directive-misspelt
}

@test "an unknown option may be the site's own, so Slurm has the last word" {
  script '#SBATCH --container-image=ubuntu'
  offline 0
  found 2:warning:directive-misspelt
  on_cluster 1
  found 2:error:directive-misspelt
}

@test "a bad first line is an error" {
  for first in '' ' #!/bin/bash' '\xef\xbb\xbf#!/bin/bash' '#/bin/bash' '#!bin/bash' '#!/bin/bsh' '#!/bin/bash -l -e'; do
    printf '%b\n' "$first" '#SBATCH -t 5' true >job.sh
    chmod +x job.sh
    if sbatch --test-only job.sh; then run ! ./job.sh; fi
    on_cluster 1
    found 1:error:shebang-missing
  done 2>/dev/null
}

@test "DOS line ends do not hide what else Slurm would refuse" {
  printf '%s\r\n' '#!/bin/bash' '#SBATCH -t 5' '#SBATCH -p fast' true >job.sh
  on_cluster 1
  found 1:error:dos-line-ends 3:error:queue-name-wrong
  contains 'The queues here are: cpu, gpu, single, closed' 'GPUs are in: gpu (a100)'
}

@test "mixed directives are an error, unless Slurm is told to ignore them" {
  script '#SBATCH -t 5' '#SBATCH -N 1' '#BSUB -R span[hosts=1]'
  on_cluster 1
  found 4:error:mixed-directives
  contains 'Slurm refuses it'
  script '#SBATCH -t 5' '#SBATCH --ignore-pbs' '#BSUB -R span[hosts=1]'
  on_cluster 0
}

@test "a value that Slurm refuses is found at its line, in Slurm's words" {
  script '#SBATCH -t 5' '#SBATCH --mem=4.5G'
  on_cluster 1
  found 3:error:directive-misspelt
  contains '> sbatch: error: Invalid --mem specification'
}

@test "a time that Slurm accepts and never starts is an error" {
  script '#SBATCH -p gpu -G 1' '#SBATCH -t 0-2:01' true
  on_cluster 1
  found 3:error:time-request-over-limit
  contains '121 minutes is over the limit of 120' 'That long is allowed in: cpu, single' 'Slurm accepts'
  pends_for PartitionTimeLimit job.sh
  script '#SBATCH -p gpu -G 1' '#SBATCH -t 0-2:01 --time-min=10' true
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
  contains 'It lists: owner' 'Slurm accepts'
}

@test "a GPU job that asks for no GPU is an error where the site needs a request" {
  doctor_site
  script '#SBATCH -p gpu' nvidia-smi
  on_cluster 1
  found 3:error:gpu-not-requested
  contains 'This site wants the directive:  --gres=gpu:1'
  SBATCH_GRES=gpu:1 on_cluster 0
  script '#SBATCH -p gpu --exclusive' nvidia-smi
  on_cluster 0
  offline 0 SITE=vista
  found
  script '#SBATCH -p cpu' ./present
  on_cluster 0
  found
}

@test "a missing log folder is an error, even if the script makes it" {
  script '#SBATCH -o out/%j.log' 'mkdir -p out'
  offline 1
  found 2:error:output-path-unwritable
  contains 'mkdir -p out'
  script '#SBATCH -D inner' '#SBATCH -o ../inner/%j.log' '#SBATCH -e /no-such-cluster-disk/%j.err' ./tool
  offline 0
  found 4:warning:output-path-unwritable
}

@test "a missing program is found behind a launcher or a cd" {
  touch plain
  script '#SBATCH -t 5' 'srun -n 2 --mpi=pmix ./absent' './plain' present 'if true; then ./perhaps; fi' 'python train.py' \
    'cd inner && mpirun -np 2 ../build/gone'
  offline 1
  found 3:error:binary-missing 4:error:binary-missing 5:warning:binary-missing 6:warning:binary-missing \
    7:warning:binary-missing 8:error:binary-missing
}

@test "a wrong cd, and source code in a program's place, are called that" {
  script '#SBATCH -G 1' src/add_cuda.cu 'cd nowhere' ./present inner/tool
  offline 1
  found 3:error:binary-missing 4:error:binary-missing
  contains 'src/add_cuda.cu is source code' 'there is no folder nowhere, where line 5 expects ./present'
  lacks chmod
  run -1 tools/doctor SCRIPT=src/add_cuda.cu
  contains 'is source code, and not a job script'
}

@test "a script that the shell cannot parse is an error" {
  script '#SBATCH -t 5' 'touch ran' 'echo "open'
  offline 1
  found 4:error:script-syntax
  [ ! -e ran ]
}

@test "modules that do not exist, or differ from the build's, are found" {
  use_lmod
  for name in gcc/12.2 cuda/12.4 cuda/11.8; do write_module $name; done
  doctor_site gcc/12.2 cuda/12.4
  mkdir build && cp present build/add_cuda
  script '#SBATCH -p gpu --gres=gpu:1' 'module load gcc/12.2 cuda/11.8' 'ml cuda/12.9' build/add_cuda
  on_cluster 1
  found 3:error:build-and-job-env-differ 4:error:module-unknown 4:warning:build-and-job-env-differ
  contains 'This site has: cuda/11.8, cuda/12.4'
  lacks 'pin those names in modules/'
}

@test "the kit's own scripts are clean for every site" {
  mkdir -p build/cpu logs && cp present build/add_cuda && cp present build/cpu/add_cuda
  for site in vista perlmutter dtu euler-lsf; do
    tools/jobs SITE=$site ACCOUNT=project
    cp jobs/add_cuda.sh job.sh
    offline 0 SITE=$site
    found
  done
}

@test "LSF's mistakes are found with no LSF" {
  script '#BSUB -q normal' '#BSUB -R "rusage=[mem=4]"' '#BSUB -W 1:00:00' '#BSUB -R rusage[mem=4] span[hosts=1]' \
    '#BSUB \xe2\x80\x93n 4' '#BSUB -P $PROJECT' '#BUSB -n 4' '#BSUB --time=5' '#BSUB -o out/%J' '#SBATCH -N 1' true '#BSUB -x'
  offline 1
  found 3:error:lsf-resreq-syntax 4:error:time-request-over-limit 5:error:stray-text-in-directive \
    6:error:non-ascii-in-directive 7:error:variable-in-directive 8:error:directive-misspelt 9:error:directive-misspelt \
    10:error:output-path-unwritable 11:error:mixed-directives 13:warning:directive-after-command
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
  script && seq -f '#SBATCH -J a b%.0f' 45000 >>job.sh
  offline 1
  (("${#lines[@]}" < 60))
  seq 100000 >>job.sh
  offline 1
  contains 'larger than the limit of 1 MB'
}
