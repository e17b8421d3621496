#!/usr/bin/env bats
# Doctor's rules for a job script, with no scheduler. A row is  STEPS|SCRIPT FROM LINE 2|=FINDINGS.

load ../helpers/kit
load ../helpers/doctor

setup() {
  plain_environment
  export SLURM_CONF=/dev/null
  printf '#!/bin/sh\n' >"$WORK/wrapper"
  chmod +x "$WORK/wrapper"
}

@test "several tasks with no launcher are a warning, unless something may start them" {
  check_table findings_after <<'ROWS'
check_use|#SBATCH -n 4\nsource env/bin/activate\n./binary # not with mpirun|=2:warning:tasks-without-launcher
check_use|#SBATCH -N 2\n./binary|=2:warning:tasks-without-launcher
check_use|#BSUB -n 8 -R span[ptile=4]\n./binary|=2:warning:tasks-without-launcher
check_use|#BSUB -n 8\n./binary|=
check_use|#SBATCH -n 4\n./binary\nsrun ./binary|=
check_use|#SBATCH -n 4\n./binary\ntorchrun x|=
check_use|#SBATCH -n 4\n./binary\nls \x7c parallel ./binary|=
check_use|#SBATCH -n 4\n./binary\n./binary &|=
check_use|#SBATCH -n 4\n./binary\n$RUN x|=
check_use|#SBATCH -n 4\n./binary\n./binary --threads 4|=
check_paths check_use|#SBATCH -n 4\n./binary\n./wrapper|=
ROWS
}

@test "a log's folder is checked in /dev/shm too, and a device is not a log" {
  check_table findings_after <<'ROWS'
check_paths report_absent|#BSUB -o /dev/shm/no-such-folder/out\ntrue|=2:warning:files-not-here
check_paths report_absent|#BSUB -o /dev/fd/none/1\ntrue|=
ROWS
}

@test "a GPU job's container needs --nv, before the image" {
  check_table findings_after <<'ROWS'
check_use|#SBATCH -G 1\nsrun singularity -s run -B /a:/b a.sif\napptainer exec a.sif --nv python\napptainer run "$IMAGE" x --nv|=3:warning:container-without-nv 4:error:container-without-nv 5:warning:container-without-nv
check_use|#SBATCH -G 1\napptainer exec --nv a.sif x|=
check_use|#SBATCH -G 1\napptainer exec --nvccli a.sif x|=
check_use|#SBATCH -G 1\napptainer exec --rocm a.sif x|=
check_use|#SBATCH -G 1\napptainer exec $OPTIONS a.sif x|=
check_use|#SBATCH -G 1\nAPPTAINER_NV=1 apptainer shell a.sif|=
check_use|#SBATCH -t 5\napptainer exec a.sif x|=
ROWS
}

@test "conda activate needs an earlier line that sets conda up" {
  check_table findings_after <<'ROWS'
|#SBATCH -t 5\nconda activate a|=3:warning:conda-activate-in-batch
|#SBATCH -t 5\neval "$(conda shell.bash hook)"\nconda activate a|=
ROWS
}

@test "what is missing before an OR is a warning, through a whole list" {
  check_table findings_after <<'ROWS'
check_paths report_absent|./a \x7c\x7c true\npython3 -u b.py \x7c\x7c\n  echo skipped\n./c 2>&1 \x7c tee log \x7c\x7c true\n./d &&\n./e \x7c\x7c true\n(./f; ./g) \x7c\x7c ./h|=2:warning:files-not-here
check_paths report_absent|./a; ./b \x7c\x7c true|=2:error:binary-missing
check_paths report_absent|./a "\x7c\x7c" b|=2:error:binary-missing
ROWS
}

@test "a missing program is an error only if it surely runs, and nothing before it could make it" {
  check_table findings_after <<'ROWS'
check_paths report_absent|module load gcc\necho start\nsource env/bin/activate\n./a|=5:error:binary-missing
check_paths report_absent|./wrapper\n./a|=3:warning:files-not-here
check_paths report_absent|source setup.sh\n./a|=3:warning:files-not-here
check_paths report_absent|if false; then\n./a\nfi|=3:warning:files-not-here
check_paths report_absent|for x in $list; do\n./a\ndone|=3:warning:files-not-here
check_paths report_absent|later() {\n./a\n}|=3:warning:files-not-here
check_paths report_absent|later ( ) {\n./a\n}|=3:warning:files-not-here
check_paths report_absent|DIR=$(make -s a)\n./a|=3:warning:files-not-here
check_paths report_absent|DIR=`make -s a`\n./a|=3:warning:files-not-here
check_paths report_absent|echo "at $(date) on `hostname`"\n./a|=3:error:binary-missing
check_paths report_absent|srun -o ./out.txt hostname|=
check_paths report_absent|srun --new-option ./a hostname|=2:warning:files-not-here
check_site_rules|#SBATCH -Hk --gres=gpu:1\nnvidia-smi|=
check_paths report_absent|echo true >$N.sh\nbash a.sh|=3:warning:files-not-here
check_paths report_absent|export PATH=$PWD/sub:$PATH\nbash a|=3:warning:files-not-here
|#SBATCH --array=1..10|=2:error:directive-misspelt
check_paths report_absent|make\n./a|=
check_paths report_absent|echo true >a\nbash a|=
ROWS
}

@test "a relative path is checked only if the script has no cd, or one to the submit folder" {
  check_table findings_after <<'ROWS'
check_paths report_absent|#SBATCH -t 5\ncd "$SLURM_SUBMIT_DIR"\n./a|=4:warning:files-not-here
check_paths report_absent|#PBS -N a\ncd $PBS_O_WORKDIR \x7c\x7c exit\n./a|=4:warning:files-not-here
check_paths report_absent|#SBATCH -t 5\ncd run\n./a|=
check_paths report_absent|#SBATCH -t 5\ncd "$SLURM_SUBMIT_DIR"\npushd run\n./a|=
check_paths report_absent|#SBATCH -t 5\ncd run\n"$SLURM_SUBMIT_DIR"/a|=4:warning:files-not-here
check_paths report_absent|cd run\n/bin/no-such-program|=3:error:binary-missing
ROWS
}

@test "LSF takes a blank before a section's bracket, but no other mark" {
  check_table findings_after <<'ROWS'
|#BSUB -R "rusage [mem=4000]"\n#BSUB -R "select [swp > 15]  span [hosts=1]"|=
|#BSUB -R "rusage=[mem=4000]"|=2:error:lsf-resreq-syntax
|#BSUB -R "usage [mem=4000]"|=2:error:lsf-resreq-syntax
ROWS
}

@test "a directive that goes unread is a warning, if it hardly matters or may be switched off" {
  check_table findings_after <<'ROWS'
|#SBATCH -t 5\n#SBTACH -J name\ntrue\n#SBATCH --mail-user=a@b.org -o x|=3:warning:directive-misspelt 5:warning:directive-after-command
|#SBATCH -t 5\n# SBATCH -p gpu|=3:warning:directive-misspelt
|# SBATCH -p gpu|=2:error:directive-misspelt
|#PBS -N a\n# PBS -q gpu\ntrue\n#PBS -l walltime=5:00|=3:warning:directive-misspelt 5:error:directive-after-command
ROWS
}

@test "an unknown or retired option is a warning, since it may be the site's own" {
  check_table findings_after <<'ROWS'
check_request|#SBATCH --cpu-freq=High --mem-update=1\n#SBATCH --workdir=.\n#SBATCH --cpu-bind=cores\n#SBATCH --container-image=ubuntu|=3:warning:directive-misspelt 4:warning:directive-misspelt 5:warning:directive-misspelt
ROWS
}

@test "LSF's placeholders and doubtful values are warnings, and names that only look like them are not" {
  check_table findings_after <<'ROWS'
check_request|#BSUB -P <project>\n#BSUB -q QUEUE_NAME\n#BSUB -R "rusage[mem=<size>]"\n#BSUB -J "a[1-4]"\n#BSUB -R "select[mem<9 && ut>1] span[hosts=1]"|=2:warning:placeholder-in-directive 3:warning:placeholder-in-directive 4:warning:placeholder-in-directive
check_request|#BSUB -W 24\n#BSUB -R rusage[mem=4MB]\n#BSUB -W 00:10\n#BSUB -M 32|=2:warning:value-hardly-meant 3:warning:value-hardly-meant
check_request|#SBATCH -J my_project\n#SBATCH -C [rack]\n#SBATCH -w node[1-2]\n#SBATCH -A maxxx1\n#SBATCH -o %x.out\n#SBATCH --mail-user=young@uni.edu|=
ROWS
}

@test "a malformed select is an error anywhere, and so is what belongs in it" {
  check_table findings_after <<'ROWS'
|#PBS -l select=1:ncpus|=2:error:pbs-select-syntax
|#PBS -l select=1::ncpus=2|=2:error:pbs-select-syntax
|#PBS -l select=1:mem=1gb:mem=2gb|=2:error:pbs-select-syntax
|#PBS -l select=1:place=pack|=2:error:pbs-select-syntax
|#PBS -l select=1:mem=4GiB|=2:error:pbs-select-syntax
|#PBS -l select=1:ncpus=2,mem=1gb|=2:error:pbs-select-syntax
ROWS
}

@test "the driver's CUDA is read as driver 610 prints it too" {
  write_command nvidia-smi 'echo "| NVIDIA-SMI 610.43.02    KMD Version: 610.43.02     CUDA UMD Version: 13.3     |"'
  run -0 in_kit driver_cuda
  [[ $output == 13.3 ]]
}

@test "many warnings do not hide an error" {
  run -0 in_kit "$(declare -f findings_after); findings_after '' \"\$1\"" \
    "$(printf '# SBATCH -p gpu\n%.0s' {1..101})"$'\n#SBATCH -t 5\nCORES = 4'
  contains 104:error:script-syntax
}
