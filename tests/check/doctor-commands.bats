#!/usr/bin/env bats
# make doctor SCRIPT=file on the commands below the directives.
# shellcheck disable=SC2016 # The scripts' variables are meant literally.

load ../helpers/doctor-script

@test "several tasks with no launcher are a warning, unless something may start them" {
  cp /bin/true binary
  for request in '#SBATCH -n 4' '#SBATCH -N 2' '#BSUB -n 8 -R span[ptile=4]'; do
    script "$request" 'source env/bin/activate' './binary # not with mpirun'
    offline 0
    found 2:warning:tasks-without-launcher
  done
  for command in 'srun ./binary' 'torchrun x' 'ls | parallel ./binary' './binary &' ./present '$RUN x' './binary --threads 4'; do
    script '#SBATCH -n 4' ./binary "$command"
    offline 0
    found
  done
  script '#BSUB -n 8' ./binary
  offline 0
  found
}

@test "a GPU job's container needs --nv, before the image" {
  touch a.sif
  script '#SBATCH -G 1' 'srun singularity -s run -B /a:/b a.sif' 'apptainer exec a.sif --nv python' 'apptainer run "$IMAGE" x --nv'
  offline 1
  found 3:warning:container-without-nv 4:error:container-without-nv 5:warning:container-without-nv
  for command in 'apptainer exec '{--nv,--nvccli,--rocm,'$OPTIONS'}' a.sif x' 'APPTAINER_NV=1 apptainer shell a.sif'; do
    script '#SBATCH -G 1' "$command"
    offline 0
    found
  done
  script '#SBATCH -t 5' 'apptainer exec a.sif x'
  offline 0
  found
}

@test "conda activate needs an earlier line that sets conda up" {
  script '#SBATCH -t 5' 'conda activate a'
  offline 0
  found 3:warning:conda-activate-in-batch
  script '#SBATCH -t 5' 'eval "$(conda shell.bash hook)"' 'conda activate a'
  offline 0
  found
}

@test "a mere hint of a GPU is a warning on any line, and proof is what an error cites" {
  doctor_site
  script '#SBATCH -p gpu' 'echo hello'
  on_cluster 0
  found 2:warning:gpu-not-requested
  cp present gpu_tool && echo '# libcudart.so' | cat present - >solver && chmod +x solver
  script '#SBATCH -p gpu' ./gpu_tool ./solver
  on_cluster 1
  found 4:error:gpu-not-requested
}

@test "what is missing before || is a warning, through a whole list" {
  script '#SBATCH -t 1' './a || true' 'python3 -u b.py ||' '  echo skipped' './c 2>&1 | tee log || true' './d &&' './e || true' \
    '(./f; ./g) || ./h'
  on_cluster 0
  found 3:warning:binary-missing
  for command in './a; ./b || true' '(./a)\n./b || true' './a "||" b'; do
    script '#SBATCH -t 1' "$command"
    on_cluster 1
    found 3:error:binary-missing
  done
}

@test "missing programs are one finding, and an error only where the job would start" {
  touch plain
  script '#SBATCH -t 5' 'if true; then ./perhaps; fi' 'srun -n 2 --mpi=pmix ./absent' './plain' present 'python train.py' \
    'srun --chdir=src ./tool' 'cd inner && mpirun -np 2 ../build/gone'
  on_cluster 1
  found 4:error:binary-missing 5:error:not-executable 6:warning:binary-missing
  contains 'not on this machine: ./absent, train.py (line 7), ../build/gone (line 9), ./perhaps (line 3) ['
  lacks 'chmod +x job.sh'
  offline 0
  found 3:warning:files-not-here 5:warning:not-executable 6:warning:binary-missing
  script '#SBATCH -t 5' /no-such-node-disk/program
  on_cluster 0
  found 3:warning:binary-missing
}

@test "the script is found behind an interpreter's options" {
  script '#SBATCH -t 5' 'python3 -u a.py' 'python -W ignore -X dev b.py x' 'Rscript --vanilla c.R' 'julia -t 4 --project=. d.jl' \
    'python -m e f.py' 'python -uc pass g.py' 'python -u present' 'perl -ne print h.txt' 'python - i.py' 'sh -c true j' 'bash -eo pipefail k'
  on_cluster 1
  found 3:error:binary-missing
  contains ': a.py, b.py (line 4), c.R (line 5), d.jl (line 6), k (line 13) ['
}

@test "a wrong cd, and source code in a program's place, are called that" {
  script '#SBATCH -p gpu -G 1' src/add_cuda.cu 'cd nowhere' ./present inner/tool
  on_cluster 1
  found 3:error:binary-missing 4:error:binary-missing
  contains 'src/add_cuda.cu is source code' 'not on this machine: nowhere/ ['
  lacks chmod
  run -1 tools/from-make doctor SCRIPT=src/add_cuda.cu
  contains 'is source code, and not a job script'
}

@test "a script that the shell cannot parse is an error" {
  script '#SBATCH -t 5' 'touch ran' 'CORES = 4' 'echo "open'
  offline 1
  found 4:error:script-syntax 5:error:script-syntax
  [ ! -e ran ]
}

@test "modules that do not exist, or differ from the build's, are found" {
  use_lmod
  for name in gcc/12.2 cuda/12.4 cuda/11.8; do write_module $name; done
  doctor_site gcc/12.2 cuda/12.4
  mkdir build && cp present build/add_cuda
  script '#SBATCH -p gpu --gres=gpu:1' 'module load gcc/12.2 cuda/11.8' 'ml cuda/12.9' build/add_cuda
  on_cluster 1
  found 3:warning:build-and-job-env-differ 4:error:module-unknown 4:warning:build-and-job-env-differ
  contains 'This site has: cuda/11.8, cuda/12.4'
  lacks 'pin those names in modules/'
}
