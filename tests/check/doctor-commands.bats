#!/usr/bin/env bats
# make doctor SCRIPT=file on the commands below the directives.
# shellcheck disable=SC2016 # The scripts' variables are meant literally.
# bats file_tags=slow

load ../helpers/doctor-script

@test "a mere hint of a GPU is a warning, as is a program that may be on a node's own disk" {
  script '#SBATCH -p gpu' /no-such-node-disk/program './a || true'
  on_cluster 0
  found 2:warning:gpu-not-requested 3:warning:binary-missing
}

@test "proof that a job needs a GPU is what an error cites" {
  cp present gpu_tool && echo '# libcudart.so' | cat present - >solver && chmod +x solver
  script '#SBATCH -p gpu' ./gpu_tool ./solver
  on_cluster 1
  found 4:error:gpu-not-requested
}

# bats test_tags=old-shell
@test "missing programs are one finding, and an error only where the job would start" {
  touch plain
  script '#SBATCH -t 5' 'srun -n 2 --mpi=pmix ./absent' './plain' present 'python train.py' \
    'srun --chdir=src ./tool' 'if true; then ./perhaps; fi'
  on_cluster 1
  found 3:error:binary-missing 4:warning:not-executable 5:warning:binary-missing
  contains 'not on this machine: ./absent, train.py (line 6), ./perhaps (line 8) ['
  lacks 'chmod +x job.sh'
  offline 0
  found 3:warning:files-not-here 4:warning:not-executable 5:warning:binary-missing
}

@test "the script is found behind an interpreter's options" {
  script '' 'python3 -u a.py' 'python -W ignore -X dev b.py x' 'Rscript --vanilla c.R' 'julia -t 4 --project=. d.jl' \
    'python -m e f.py' 'python -uc pass g.py' 'python -u present' 'perl -ne print h.txt' 'python - i.py' 'sh -c true j' 'bash -eo pipefail k'
  offline 1
  found 3:error:binary-missing
  contains ': a.py, b.py (line 4), c.R (line 5), d.jl (line 6), k (line 13) ['
}

@test "source code in a program's place is called that" {
  script '#SBATCH -p gpu -G 1' src/add_cuda.cu
  on_cluster 1
  found 3:error:binary-missing
  contains 'src/add_cuda.cu is source code'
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
  lacks 'write those names in modules/'
}
