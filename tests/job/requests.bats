#!/usr/bin/env bats
# CPUS, MEMORY and ARRAY as each site words them, and the headings of a settings file.
# bats file_tags=slow
# shellcheck disable=SC2016

load ../helpers/kit

setup() { new_kit add_cuda streams; }

teardown() { cancel_jobs; }

# script_for PROGRAM SETTING...: `run`s that program's job script into $output.
script_for() {
  make jobs "${@:2}" >"$WORK/said" 2>&1 || fail "$(<"$WORK/said")"
  run -0 cat "jobs/$1.sh"
}

memory_lines() { grep -E '^#.*mem' <<<"$output" | cut -d ' ' -f 2- | paste -sd '|'; }

@test "each site words cores and memory in its own way" {
  while IFS='|' read -r site expected; do
    script_for add_cuda "SITE=$site" CPUS=4 MEMORY=16G
    [[ $(memory_lines) == "$expected" ]] || fail "$site: $output"
    has_line '  export OMP_NUM_THREADS=4'
    [[ $(grep -cE -e '--cpus-per-task|BSUB -n' <<<"$output") == 1 && $output == *@(--cpus-per-task=4|-n\ 4*ptile=4)* ]]
  done <<'TABLE'
narval|--mem=16G
perlmutter|--mem=16G
euler|--mem-per-cpu=4096M
h200|--mem-per-cpu=4096M
dtu|-R "rusage[mem=4096MB]"
minerva|-R "rusage[mem=4096]"
vista|
TABLE
  grep 'takes no request for memory' "$WORK/said"
}

@test "a size is taken as people write it, and refused with no unit" {
  for pair in 16g=16G '16 GB=16G' 16GiB=16G 1.5G=1536M 2048M=2G 0.5t=512G 0100M=100M; do
    script_for add_cuda SITE=della "MEMORY=${pair%=*}"
    has_line "#SBATCH --mem=${pair#*=}"
  done
  for pair in '16=has no unit' '0G=no memory' '1,5G=not a size' '-1G=not a size' 'lots=not a size'; do
    run -2 make jobs "MEMORY=${pair%=*}"
    contains "${pair#*=}"
  done
}

@test "a path that starts with a variable is said not to be expanded" {
  echo 'LOG_DIR = $SCRATCH/logs' >local.conf
  run -0 make jobs
  contains 'is not expanded'
}

@test "the lessons get the memory that they need on every shipped site, and no other program is limited" {
  for file in jobs/sites/*.conf; do
    site=$(basename "$file" .conf)
    [[ $site != @(local|vista|perlmutter|polaris) ]] || continue
    script_for streams "SITE=$site"
    [[ $(memory_lines) =~ ^[^|]*=(2G|2048|4G|32G)[^|]*$ ]] || fail "$site: $output"
    [[ $site == @(h200|dtu|derecho|gadi) ]] || run -1 grep mem jobs/add_cuda.sh
  done
  # A site file from before MEMORY_REQUEST may be of a site that refuses --mem.
  sed -i /MEMORY_REQUEST/d jobs/sites/euler.conf
  script_for streams SITE=euler
  lacks mem
}

@test "a memory directive stands, unless MEMORY comes from a higher layer, and Slurm takes the result" {
  shared_sandbox_cluster
  echo 'DIRECTIVE = --mem-per-cpu=3G' >local.conf
  script_for streams
  [[ $(memory_lines) == --mem-per-cpu=3G ]]
  script_for streams MEMORY=5G
  [[ $(memory_lines) == --mem=5G ]]
  echo 'MEMORY = 1G' >>local.conf
  script_for add_cuda
  [[ $(memory_lines) == --mem-per-cpu=3G ]]
  grep 'is left out, since this directive stands' "$WORK/said"
  SBATCH_MEM_PER_CPU=1G run -0 make run MEMORY=5G CPUS=2 'CMD=echo $SLURM_MEM_PER_NODE $SLURM_CPUS_PER_TASK $OMP_NUM_THREADS'
  has_line '5120 2 2'
  run -0 make shell CPUS=2 'CMD=echo $SLURM_CPUS_PER_TASK $OMP_NUM_THREADS'
  has_line '2 2'
  echo 'DIRECTIVE = --mem=3G --qos=long' >local.conf
  run -2 make jobs MEMORY=1G
  contains 'a line of its own'
}

@test "a template of version 1.0 takes the new settings" {
  require history
  for scheduler in slurm lsf; do git -C "$ROOT" show "$VERSION_1:jobs/templates/$scheduler.sh.in" >"$scheduler.in"; done
  sed -i '2a #SBATCH --mem-per-cpu=1G' slurm.in
  script_for add_cuda SITE=della TEMPLATE=slurm.in CPUS=2 MEMORY=3G ARRAY=0-9%2 'ARGS=--seed @TASK@'
  has_line '#SBATCH --array=0-9%2' '#SBATCH --cpus-per-task=2' '  export OMP_NUM_THREADS=2' '  build/add_cuda --seed "$SLURM_ARRAY_TASK_ID" "$@"'
  [[ $(memory_lines) == --mem=3G ]]
  script_for streams SITE=della TEMPLATE=slurm.in
  [[ $(memory_lines) == --mem-per-cpu=1G ]]
  script_for add_cuda SITE=dtu TEMPLATE=lsf.in CPUS=2 GPUS=2 NODES=2 ARRAY=0-9%2 'ARGS=@TASK@'
  has_line '#BSUB -J "add_cuda[1-10]%2"' '#BSUB -n 8' '#BSUB -R "span[ptile=4]"' '  build/add_cuda "$((LSB_JOBINDEX - 1))" "$@"'
}

@test "an array is a count or rising ranges" {
  for pair in 3=1-3 010%2=1-10%2 5-5=5-5 3,7=3,7 0-90:10=0-90:10; do
    script_for add_cuda SITE=della "ARRAY=${pair%=*}"
    has_line "#SBATCH --array=${pair#*=}"
  done
  for array in 0 9-0 1-3% 1-3%0 1,1 1- -3 1..3 %2 '1, 2' 1-99999999; do
    run -2 make jobs SITE=della "ARRAY=$array"
    contains "ARRAY = $array is not"
  done
}

@test "a heading holds for its program or its queue alone, and one can bring in another" {
  printf '%s\n' '[QUEUE = h100]' 'GPU_REQUEST = --gres=gpu:h100:@GPUS@' >>jobs/sites/della.conf
  printf '%s\r\n' 'MINUTES = 5' 'ARGS = 1' '[ prog = "streams" ]  # the big one' 'MINUTES = 50' 'QUEUE = h100' 'ARGS = 2' '[SITE=other]' 'MINUTES=1' >local.conf
  for prog in add_cuda streams; do
    script_for streams SITE=della "PROG=$prog"
    contains --time=50 gpu:h100:1 'build/streams 2 '
    run -0 cat jobs/add_cuda.sh
    has_line '#SBATCH --time=5' '#SBATCH --gres=gpu:1'
  done
  script_for add_cuda SITE=della QUEUE=h100
  contains gpu:h100:1 'build/add_cuda 1 '
}

@test "a program is built with the flags under its heading, and no other is" {
  rm src/streams.cu
  for name in one two; do write_program "$name" $'\n#ifdef MINE\nputs("flag");\n#endif\n'; done
  printf '%s\n' '[PROG = one]' 'HOST_FLAGS = -DMINE' >local.conf
  for prog in one two; do
    make "PROG=$prog"
    [[ $(build/cpu/one) == flag && -z $(build/cpu/two) ]]
  done
}

@test "a slip in or under a heading is an error with its line, whether or not it holds" {
  while IFS='|' read -r first second said; do
    printf '%s\n' "$first" "$second" >local.conf
    run -2 make jobs QUEUE=
    contains "$said"
  done <<'TABLE'
[matmul]||local.conf:1: expected a heading
[MINUTES = 5]||names PROG, QUEUE or SITE
[PROG = a b]||one plain name
[PROG = a.cu]||with no ending
[PROG = a]|MEMORY = 4|local.conf:2: MEMORY = 4 has no unit
[PROG = a]|SITE = vista|above the first heading
TABLE
  printf '%s\n' 'QUEUE = a' '[QUEUE = a]' 'QUEUE = b' >local.conf
  run -2 make jobs
  contains 'for ever'
  run -0 make jobs SITE=narval QUEUE=
  contains 'above its first heading'
}

@test "a person's own settings stand above the site's and below the project's" {
  mkdir -p ~/.config/cuda-kit
  printf '%s\n' 'QUEUE = mine' 'MINUTES = 7' '[SITE = h200]' 'ACCOUNT = private' >~/.config/cuda-kit/local.conf
  echo 'MINUTES = 8' >local.conf
  script_for add_cuda SITE=h200
  contains --partition=mine --time=8 --account=private
  XDG_CONFIG_HOME=$WORK script_for add_cuda SITE=h200
  contains --partition=bi-h200
  run -0 make quickstart SITE=h200
  lacks private partition=mine
}
