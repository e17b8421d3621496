#!/usr/bin/env bats
# What a job script asks for, on each site and with each template.
# shellcheck disable=SC2016,SC2154 # The kit defines `setting`.

load ../helpers/kit

setup_file() {
  plain_environment
  export KIT=$WORK/kit
  copy_kit "$KIT"
  rm -r "$KIT"/src/*
  touch "$KIT"/src/{add_cuda,streams}.cu
}

setup() { cd "$KIT" || return; }

# script_lines PATTERN SETTINGS [LOCAL_CONF]: prints any warning, and then the matching lines of
# PROG's script, joined by semicolons. In the pattern, a comma means "or".
script_lines() {
  local pattern=${1//,/|} settings
  read -ra settings <<<"$2"
  printf '%s\n' "${3-}" >local.conf
  read_typed_settings "${settings[@]}"
  load_settings
  find_project_programs
  load_template
  render "${setting[PROG]}" | sed -nE "/$pattern/{s/^(#[A-Z]+)? +//; p}" | paste -sd ';'
}

# refusal SETTINGS [LOCAL_CONF]: prints why no script is rendered, and nothing if one is.
refusal() {
  local settings said
  read -ra settings <<<"$1"
  printf '%s\n' "${2-}" >local.conf
  if ! said=$({ read_typed_settings "${settings[@]}" && load_settings && load_template; } 2>&1); then
    echo "$said"
  fi
}

@test "nodes, GPUs and arrays reach the directives" {
  check_table script_lines <<'TABLE'
--[ng]|SITE=h200 NODES=2 GPUS=4|=--nodes=2;--ntasks=8;--ntasks-per-node=4;--gres=gpu:4
array|SITE=h200 ARRAY=3|=--array=1-3
TABLE
}

@test "what a site cannot express is refused, and an unknown placeholder with its line" {
  printf '#!/bin/bash\n\necho @QUEU@\n' >mine.in
  check_table refusal <<'TABLE'
SITE=vista GPUS=2|GPUS = 2 cannot be asked for
SITE=h200 NODES=2 GPU_REQUEST=--gpus=1|@TOTAL_GPUS@
SITE=local NODES=2|needs a scheduler
SITE=h200 LOG_DIR=a\\z|backslash
SITE=local TEMPLATE=mine.in|mine.in:3: there is no placeholder @QUEU@
SITE=local TEMPLATE=mine.in|Did you mean @QUEUE@?
TABLE
}

@test "each site words cores and memory in its own way" {
  check_table script_lines <<'TABLE'
mem,cpus,OMP|SITE=narval CPUS=4 MEMORY=16G|=--cpus-per-task=4;--mem=16G;export OMP_NUM_THREADS=4
mem,cpus,OMP|SITE=perlmutter CPUS=4 MEMORY=16G|=--cpus-per-task=4;--mem=16G;export OMP_NUM_THREADS=4
mem,cpus,OMP|SITE=euler CPUS=4 MEMORY=16G|=--cpus-per-task=4;--mem-per-cpu=4096M;export OMP_NUM_THREADS=4
mem,cpus,OMP|SITE=h200 CPUS=4 MEMORY=16G|=--cpus-per-task=4;--mem-per-cpu=4096M;export OMP_NUM_THREADS=4
mem,B -n,ptile,OMP|SITE=dtu CPUS=4 MEMORY=16G|=-n 4;-R "span[ptile=4]";-R "rusage[mem=4096MB]";export OMP_NUM_THREADS=4
mem,B -n,ptile,OMP|SITE=minerva CPUS=4 MEMORY=16G|=-n 4;-R "span[ptile=4]";-R "rusage[mem=4096]";export OMP_NUM_THREADS=4
mem,cpus,OMP|SITE=vista CPUS=4 MEMORY=16G|takes no request for memory\n--cpus-per-task=4;export OMP_NUM_THREADS=4
TABLE
}

@test "the lessons get the memory that they need on every shipped site, and no other program is limited" {
  for file in jobs/sites/*.conf; do
    site=$(basename "$file" .conf)
    [[ $site != @(local|vista|perlmutter|polaris) ]] || continue
    echo "$site|streams|=enough"
    [[ $site == @(h200|dtu|derecho|gadi) ]] || echo "$site|add_cuda|=no limit"
  done >"$WORK/rows"
  memory_of() {
    local site=$1 name=$2 requests
    read_typed_settings "SITE=$site" "PROG=$name"
    load_settings
    load_template
    requests=$(render "$name" : | sed -n '/^#.*mem/p' | paste -sd '|')
    if [[ $requests =~ ^[^|]*=(2G|2048|4G|32G)[^|]*$ ]]; then echo enough; else echo "${requests:-no limit}"; fi
  }
  check_table memory_of <"$WORK/rows"
}

@test "a site file from before MEMORY_REQUEST gets no request, since that site may refuse one" {
  sed /MEMORY_REQUEST/d jobs/sites/euler.conf >jobs/sites/older.conf
  check_table script_lines <<<'mem,job-name|SITE=older PROG=streams|=--job-name=streams'
  rm jobs/sites/older.conf
}

@test "a memory directive stands, unless MEMORY comes from a higher layer" {
  check_table script_lines <<'TABLE'
mem|SITE=della PROG=streams|DIRECTIVE = --mem-per-cpu=3G|=--mem-per-cpu=3G
mem|SITE=della PROG=streams MEMORY=5G|DIRECTIVE = --mem-per-cpu=3G|=--mem=5G
mem|SITE=della|DIRECTIVE = --mem-per-cpu=3G\nMEMORY = 1G|is left out, because of the directive
mem,job-name,OMP|SITE=della CPUS=1|DIRECTIVE = --mem-per-cpu=3G\nMEMORY = 1G|--job-name=add_cuda;--mem-per-cpu=3G;export OMP
TABLE
  check_table refusal <<<'SITE=della MEMORY=1G|DIRECTIVE = --mem=3G --qos=long|options on its own line'
}

@test "a template of version 1.0 takes the new settings" {
  require history
  for scheduler in slurm lsf; do git -C "$ROOT" show "$VERSION_1:jobs/templates/$scheduler.sh.in" >"$scheduler.in"; done
  sed -i '2a #SBATCH --mem-per-cpu=1G' slurm.in
  check_table script_lines <<'TABLE'
mem,cpus,OMP|SITE=della TEMPLATE=slurm.in CPUS=2 MEMORY=3G|=--cpus-per-task=2;--mem=3G;export OMP_NUM_THREADS=2
array,build.add|SITE=della TEMPLATE=slurm.in ARRAY=0-9%2|ARGS = --seed @TASK@|=--array=0-9%2;build/add_cuda --seed "$SLURM_ARRAY_TASK_ID" "$@"
mem|SITE=della TEMPLATE=slurm.in PROG=streams|=--mem-per-cpu=1G
B -n,ptile|SITE=dtu TEMPLATE=lsf.in CPUS=2 GPUS=2 NODES=2|=-n 8;-R "span[ptile=4]"
B -J,build.add|SITE=dtu TEMPLATE=lsf.in ARRAY=0-9%2 ARGS=@TASK@|=-J "add_cuda[1-10]%2";build/add_cuda "$((LSB_JOBINDEX - 1))" "$@"
TABLE
}

@test "a size is taken as people write it, and refused with no unit" {
  size() {
    read_typed_settings "MEMORY=$1"
    apply_layers
    echo "${setting[MEMORY]}"
  }
  check_table size <<'TABLE'
16g|=16G
16 GB|=16G
16GiB|=16G
1.5G|=1536M
2048M|=2G
0.5t|=512G
0100M|=100M
TABLE
  check_table refusal <<'TABLE'
MEMORY=16|has no unit
MEMORY=0G|must be more than zero
MEMORY=1,5G|not a size
MEMORY=-1G|not a size
MEMORY=lots|not a size
TABLE
}

@test "an array is a count or rising ranges" {
  tasks() {
    read_typed_settings SITE=della "ARRAY=$1"
    load_settings
    echo "$(array_ranges)$(array_limit)"
  }
  check_table tasks <<'TABLE'
3|=1-3
010%2|=1-10%2
5-5|=5-5
3,7|=3,7
0-90:10|=0-90:10
TABLE
  for array in 0 9-0 1-3% 1-3%0 1,1 1- -3 1..3 %2 '1, 2' 1-99999999; do
    echo "SITE=della|ARRAY = $array|ARRAY = $array is not"
  done | check_table refusal
}

@test "a slip in or under a heading is an error with its line, whether or not it holds" {
  check_table refusal <<'TABLE'
QUEUE=|[matmul]|local.conf:1: expected a heading
QUEUE=|[MINUTES = 5]|must name PROG, QUEUE or SITE
QUEUE=|[PROG = a b]|one plain name
QUEUE=|[PROG = a.cu]|name without .cu
QUEUE=|[PROG = a]\nMEMORY = 4|local.conf:2: MEMORY = 4 has no unit
QUEUE=|[PROG = a]\nSITE = vista|above the first heading
SITE=local|QUEUE = a\n[QUEUE = a]\nQUEUE = b|endless loop
TABLE
}
