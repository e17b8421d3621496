#!/usr/bin/env bats
# make doctor SCRIPT=file on the form of directives, held against what the real sbatch does with the same lines.
# shellcheck disable=SC2016 # The scripts' variables are meant literally.

load ../helpers/doctor-script

@test "misspelt directives that Slurm passes over are errors" {
  each_line directive-misspelt slurm_ignores '#SBTACH -p gpu' '#SBATH --partition=gpu' '#sbatch -p gpu # remark' \
    ' #SBATCH -p gpu' '#BATCH -p gpu' '#SBATCH -output=x' '#SBATCH -J=x' 'SBATCH -p gpu'
}

@test "misspelt options that Slurm refuses are found with no Slurm" {
  each_line directive-misspelt slurm_refuses '#SBATCH --partiton=gpu' '#SBATCH -time=10' '#SBATCH -p=gpu' \
    '#SBATCH: -p gpu' '#SBATCH partition=gpu' '#SBATCH --account' '#SBATCH --gpu=1' '#SBATCH --cpus_per_task=2'
  contains 'Did you mean --partition?' 'You probably mean:  --time=10'
}

@test "the list of options agrees with the real sbatch" {
  syntax=$ROOT/tools/schedulers/slurm/syntax
  mapfile -t options < <(sbatch --help | grep -oE '^ {2,6}(-[A-Za-z],? +)?--[a-z][a-z-]+' | grep -oE -- '-[A-Za-z-]+')
  ((${#options[@]} > 100))
  for option in "${options[@]}"; do grep -qE -- "^(takes-value|flag).* $option( |\$)" "$syntax" || fail "doctor lacks $option"; done
  # With nothing after it, getopt tells what each option is.
  while read -r kind names; do
    for option in $names; do
      said=$(sbatch --test-only "$option" 2>&1 </dev/null) || true
      case $said in
        *'requires an argument'*) [[ $kind == takes-value ]] ;;
        *'unrecognized option'* | *'invalid option'*) [[ $kind == no-longer || " ${options[*]} " != *" $option "* ]] ;;
        *) [[ $kind == flag ]] ;;
      esac || fail "$option is listed under $kind, but: $said"
    done
  done < <(grep -E '^(takes-value|flag|no-longer) ' "$syntax")
  script '#SBATCH --cpu-freq=High --mem-update=1' '#SBATCH --workdir=.' '#SBATCH --cpu-bind=cores'
  offline 0
  found {3,4}:warning:directive-misspelt
}

@test "placeholders are found, and are errors where no value like them can be taken" {
  each_line placeholder-in-directive slurm_refuses '#SBATCH -t HH:MM:SS' '#SBATCH -N <nodes>' '#SBATCH -A <your project>' '#SBATCH --'{time,nodes,ntasks-per-node,cpus-per-task}=
  # Each line is a component of its own, so none overrides another.
  script '#SBATCH '{'-A <project>','-A YOUR_ACCOUNT','-A m-xxx','-A [account]','-o /path/to/log','-J {{name}}','-p my_partition','--mail-user=you@example.com'}' hetjob'
  offline 0
  found {2..9}:warning:placeholder-in-directive
  script '#BSUB '{'-P <project>','-q QUEUE_NAME','-R "rusage[mem=<size>]"','-J "a[1-4]"','-R "select[mem<9 && ut>1] span[hosts=1]"'}
  offline 0
  found {2..4}:warning:placeholder-in-directive
  script '#SBATCH '{'-J my_project','-C [rack]','-w node[1-2]','-A maxxx1','-o %x.out','--mail-user=young@uni.edu'}
  offline 0
  found
  script '#SBATCH -p <partition>'
  on_cluster 1
  found 2:error:placeholder-in-directive
}

@test "a time or a memory that is legal and hardly meant is a warning" {
  script '#SBATCH '{--time={00:10,1:30,24:00,48},--mem={32,16M,16000G},--mem-per-cpu=4}' hetjob' \
    '#SBATCH '{--time={10:00,30,0,0:10:00,1-12},--mem={0,4000,32G,500M},--mem-per-cpu=100}' hetjob'
  offline 0
  found {2..9}:warning:value-hardly-meant
  contains '`00:10` means 0 min 10 s' 'write 00:10:00' '`32` means 32 MB' 'write 32GB'
  script '#BSUB -W 24' '#BSUB -R rusage[mem=4MB]' '#BSUB -W 00:10' '#BSUB -M 32'
  offline 0
  found {2,3}:warning:value-hardly-meant
  each_line directive-misspelt slurm_refuses '#SBATCH -t 1h' '#SBATCH -t 1:00:00:00'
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

@test "a variable in a directive is an error, unless it merely gives an odd name" {
  each_line variable-in-directive slurm_ignores '#SBATCH -A "$(id -un)"' '#SBATCH --qos=$QOS'
  script '#SBATCH -J $NAME' '#SBATCH -o ${HOME}/x.out' '#SBATCH -e ~/x.err hetjob' '#SBATCH -o out.$SLURM_JOB_ID'
  offline 0
  found {2..5}:warning:variable-in-directive
  contains "The job's id is %j here."
}

@test "an unread directive that only names the job or its log is a warning" {
  script '#SBATCH -t 5' '#SBTACH -J name' true '#SBATCH --mail-user=a@b.org -o x'
  offline 0
  found 3:warning:directive-misspelt 5:warning:directive-after-command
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
