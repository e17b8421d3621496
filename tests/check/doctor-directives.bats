#!/usr/bin/env bats
# make doctor SCRIPT=file on the form of directives, held against what the real sbatch does with the same lines.
# shellcheck disable=SC2016 # The scripts' variables are meant literally.
# bats file_tags=slow

load ../helpers/doctor-script

@test "misspelt directives and variables, which Slurm passes over, are errors" {
  expect_errors directive-misspelt slurm_ignores '#SBTACH -p gpu' '#SBATH --partition=gpu' '#sbatch -p gpu # remark' \
    ' #SBATCH -p gpu' '#BATCH -p gpu' '#SBATCH -output=x' '#SBATCH -J=x'
  expect_errors variable-in-directive slurm_ignores '#SBATCH -A "$(id -un)"' '#SBATCH --qos=$QOS'
  expect_errors directive-misspelt slurm_ignores 'SBATCH -p gpu'
  doctor_agrees
}

@test "misspelt options, bad times and stray words, which Slurm refuses, are found with no Slurm" {
  expect_errors directive-misspelt slurm_refuses '#SBATCH --partiton=gpu' '#SBATCH -time=10' '#SBATCH -p=gpu' \
    '#SBATCH: -p gpu' '#SBATCH partition=gpu' '#SBATCH --account' '#SBATCH --gpu=1' '#SBATCH --cpus_per_task=2' \
    '#SBATCH -t 1h' '#SBATCH -t 1:00:00:00'
  expect_errors stray-text-in-directive slurm_refuses '#SBATCH -t 10 ten minutes' '#SBATCH --time = 10' '#SBATCH -J my job' \
    '#SBATCH --mail-type=BEGIN, END' "#SBATCH -J it's" '#SBATCH --exclusive user' '#SBATCH - -p gpu'
  doctor_agrees
  contains 'Did you mean --partition?' 'You probably mean:  --time=10'
}

@test "placeholders that Slurm cannot take, and typographic dashes, quotes and spaces, are errors" {
  expect_errors placeholder-in-directive slurm_refuses '#SBATCH -t HH:MM:SS' '#SBATCH -N <nodes>' '#SBATCH -A <your project>' \
    '#SBATCH --'{time,nodes,ntasks-per-node,cpus-per-task}=
  expect_errors non-ascii-in-directive slurm_refuses '#SBATCH \xe2\x80\x93partition=gpu' '#SBATCH -\xe2\x80\x93time=5' \
    '#SBATCH\xc2\xa0-p gpu' '#SBATCH -p gpu\xc2\xa0' '#SBATCH -p \xe2\x80\x9cgpu\xe2\x80\x9d' '#SBATCH --cpus\xe2\x80\x91per-task=2'
  doctor_agrees
  contains 'You probably mean:  #SBATCH --partition=gpu' 'a no-break space'
}

# With nothing after an option, getopt tells what it is. Prints those that the syntax file has wrong.
misjudged_options() {
  local syntax=$1 documented=$2 kind names option said
  while read -r kind names; do
    for option in $names; do
      said=$(sbatch --test-only "$option" 2>&1 </dev/null)
      case $said in
        *'requires an argument'*) [[ $kind == takes-value ]] ;;
        *'unrecognized option'* | *'invalid option'*) [[ $kind == no-longer || " $documented " != *" $option "* ]] ;;
        *) [[ $kind == flag ]] ;;
      esac || echo "$option is listed under $kind, but: $said"
    done
  done < <(grep -E '^(takes-value|flag|no-longer) ' "$syntax")
}

@test "the list of options agrees with the real sbatch" {
  syntax=$ROOT/tools/schedulers/slurm/syntax
  mapfile -t options < <(sbatch --help | grep -oE '^ {2,6}(-[A-Za-z],? +)?--[a-z][a-z-]+' | grep -oE -- '-[A-Za-z-]+')
  ((${#options[@]} > 100))
  run -1 grep -vxFf <(grep -E '^(takes-value|flag) ' "$syntax" | tr ' ' '\n') <(printf '%s\n' "${options[@]}")
  # Bats would slow the loop down, so it gets a shell of its own.
  export -f misjudged_options
  run -0 bash -c 'misjudged_options "$@"' bash "$syntax" "${options[*]}"
  [[ -z $output ]]
}

@test "a placeholder that Slurm may take is a warning, until Slurm refuses it" {
  # Each line is a component of its own, so none overrides another.
  script '#SBATCH '{'-A <project>','-A YOUR_ACCOUNT','-A m-xxx','-A [account]','-o /path/to/log','-J {{name}}','-p my_partition','--mail-user=you@example.com'}' hetjob'
  offline 0
  found {2..9}:warning:placeholder-in-directive
  check_table findings_after <<<'check_request|#SBATCH -p <partition>|=2:error:placeholder-in-directive'
}

@test "a time or a memory that is legal and hardly meant is a warning" {
  script '#SBATCH '{--time={00:10,1:30,24:00,48},--mem={32,16M,16000G},--mem-per-cpu=4}' hetjob' \
    '#SBATCH '{--time={10:00,30,0,0:10:00,1-12},--mem={0,4000,32G,500M},--mem-per-cpu=100}' hetjob'
  offline 0
  found {2..9}:warning:value-hardly-meant
  contains '`00:10` means 0 min 10 s' 'write 00:10:00' '`32` means 32 MB' 'write 32GB'
}

@test "a variable in a directive that merely gives an odd name is a warning" {
  script '#SBATCH -J $NAME' '#SBATCH -o ${HOME}/x.out' '#SBATCH -e ~/x.err hetjob' '#SBATCH -o out.$SLURM_JOB_ID'
  offline 0
  found {2..5}:warning:variable-in-directive
  contains "For the job's id, write %j in a directive."
}

@test "directives below a command are one error, which names the command" {
  script '#SBATCH -t 5' '\xc2\xa0' '#SBATCH -p gpu' '#SBATCH --gres=gpu:1' nvidia-smi
  slurm_ignores "$(sbatch --test-only job.sh 2>&1)"
  on_cluster 1
  found 4:error:directive-after-command
  contains 'and 1 more come below the command on line 3, `<no-break space>`'
}

@test "an unknown option may be the site's own, so Slurm has the last word" {
  check_table findings_after <<<'check_request|#SBATCH --container-image=ubuntu|=2:error:directive-misspelt'
}

# first_line_faults LINE: the findings for a script that starts with it. A row writes # as \x23.
# shellcheck disable=SC2154 # The kit sets them.
first_line_faults() {
  printf '%s\n' "$1" '#SBATCH -t 5' true >job.sh
  chmod +x job.sh
  if sbatch --test-only job.sh &>/dev/null && ./job.sh 2>/dev/null; then echo 'but it runs'; fi
  scratch=$(mktemp -d -p "$scratch")
  for part in tools/check/*.bash; do source "$part"; done
  reset_settings
  read_text job.sh >"$scratch/script"
  use_scripts_scheduler
  apply_text_rules
  check_bytes job.sh
  check_paths job.sh
  findings_by_line | cut -d "$FIELD" -f 1-3 --output-delimiter=:
}

@test "a bad first line is an error" {
  check_table first_line_faults <<'ROWS'
|=1:error:shebang-missing
 #!/bin/bash|=1:error:shebang-missing
\x23/bin/bash|=1:error:shebang-missing
\x23!bin/bash|=1:error:shebang-missing
\x23!/bin/bsh|=1:error:shebang-missing
\x23!/bin/bash -l -e|=1:error:shebang-missing
ROWS
  printf '\xef\xbb\xbf#!/bin/bash\n#SBATCH -t 5\n' >job.sh
  slurm_refuses "$(sbatch --test-only job.sh 2>&1)"
  on_cluster 1
  found 1:error:shebang-missing
}

@test "DOS line ends do not hide what else Slurm would refuse" {
  printf '%s\r\n' '#!/bin/bash' '#SBATCH -t 5' '#SBATCH -p fast' true >job.sh
  on_cluster 1
  found 1:error:dos-line-ends 3:error:queue-name-wrong
  contains 'The queues here are: cpu, gpu, single, closed' 'These queues have GPUs: gpu (a100)'
}

@test "mixed directives are an error, unless Slurm is told to ignore them" {
  script '#SBATCH -t 5' '#SBATCH -N 1' '#BSUB -R span[hosts=1]'
  on_cluster 1
  found 4:error:mixed-directives
  contains 'Slurm refuses it'
  script '#SBATCH -t 5' '#SBATCH --ignore-pbs' '#BSUB -R span[hosts=1]'
  on_cluster 0
}

@test "a value that a later directive overrides is not judged, unless Slurm cannot read it" {
  script '#SBATCH '{--time=00:10,--mem=32,'-p $QUEUE','-o inner','-t 01:00:00',--mem=1G,--partition=cpu,--output=log}
  on_cluster 0
  found
  script '#SBATCH -t '{1h,01:00:00,00:10}
  slurm_refuses "$(sbatch --test-only job.sh 2>&1)"
  offline 1
  found 2:error:directive-misspelt 4:warning:value-hardly-meant
}

@test "LSF's mistakes are found with no LSF" {
  script '#BSUB -q normal' '#BSUB -R "rusage=[mem=4]"' '#BSUB -W 1:00:00' '#BSUB -R rusage[mem=4] span[hosts=1]' \
    '#BSUB \xe2\x80\x93n 4' '#BSUB -P $PROJECT' '#BUSB -n 4' '#BSUB --time=5' '#BSUB -o out/%J' '#SBATCH -N 1' true '#BSUB -x'
  offline 1
  found 3:error:lsf-resreq-syntax 4:error:time-request-over-limit 5:error:stray-text-in-directive \
    6:error:non-ascii-in-directive 7:error:variable-in-directive 8:error:directive-misspelt 9:error:directive-misspelt \
    10:warning:files-not-here 11:warning:mixed-directives 13:warning:directive-after-command
}
