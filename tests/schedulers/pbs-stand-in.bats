#!/usr/bin/env bats
# The stand-in for PBS says and does what OpenPBS 23.06 does. With CUDA_KIT_TEST_PBS=yes, these run on a real one.
# shellcheck disable=SC2016,SC2030,SC2031
# bats file_tags=slow

load ../helpers/kit
load ../helpers/pbs

setup() {
  plain_environment
  cd "$WORK" || return
  new_pbs
  server=$TEST_PBS_SERVER
}

teardown() { end_pbs; }

# submit SCRIPT [OPTION...]: sets `id`, such as 12 or 12[].
submit() { id=$(qsub "${@:2}" <<<$'#!/bin/bash\n'"$1") && id=${id%%.*}; }

# records OPTION... ID...: `run qstat`, with each value on one line.
records() { output=$(qstat "$@" | awk -v RS= '{ gsub(/\n\t/, ""); gsub(/\n    /, "\n"); print }'); }

shows() { records -xf "$1" && [[ $output == *$'\n'"$2"* ]]; }
await() { within 30 shows "$@" || fail "job $1 never showed: $2" "$output"; }

# refuses STATUS FIRST_LINE OPTION...
refuses() {
  run "-$1" qsub "${@:3}" <<<true
  [[ ${lines[0]} == "$2"* ]] || fail "qsub ${*:3} said: $output"
}

@test "the cluster describes itself" {
  run -0 qsub --version
  contains 'pbs_version = '
  run -0 qstat -Bf
  has_line "Server: $server" '    default_queue = workq'
  run -0 qstat -Qf
  has_line 'Queue: workq' 'Queue: gpu' '    resources_max.walltime = 02:00:00'
  run -0 pbsnodes -av
  has_line node1 node2 '     resources_available.'{'ngpus = 4','mem = 64gb','gpu_type = a100'}
  run -0 qmgr -c 'list resource'
  contains $'Resource ngpus\n    type = long\n    flag = hn'
}

@test "qsub refuses a bad request" {
  refuses 170 'qsub: Unknown queue' -q none
  refuses 188 'qsub: Job violates queue and/or server resource limits' -q gpu -l walltime=3:00:00
  refuses 187 'qsub: Unknown resource Resource_List.gpus' -l gpus=1
  refuses 187 'qsub: Unknown resource: gpus' -l select=1:gpus=1
  refuses 12 'qsub: duplicated resource within a section of a select specification, resource is: ncpus' -l select=1:ncpus=1:ncpus=2
  refuses 5 'qsub: "-lresource=" cannot be used with "select" or "place", resource is: ngpus' -l select=1 -l ngpus=1
  refuses 7 'qsub: Cannot have "place" without "select"' -l place=scatter
  refuses 166 'qsub: Illegal attribute or resource value Resource_List.walltime' -l walltime=1-00:00
  refuses 197 'qsub: Bad GID for job execution' -W group_list=no-such-group
  refuses 2 'qsub: illegal -J value' -J 1-1
  refuses 2 'qsub: illegal -J value' -J 1,3
  refuses 2 'qsub: illegal -N value' -N 'a b'
  refuses 2 'usage: qsub [-a date_time]' job.sh argument
  refuses 1 'qsub: cannot send environment with the job' -v NOT_SET
  refuses 1 $'qsub:\tstandard input and output must be a terminal for' -I
  run -1 qsub <<<'#PBS -N name # remark'
  has_line 'qsub: directive error: -N name # remark '
}

@test "directives end at the first command, and a resource's first value stands" {
  submit $'#PBS -N first -l mem=1gb,walltime=20\n\n#PBS -N last -A "a b" -l mem=2gb\ntrue\n#PBS -q gpu' -h -l walltime=90
  records -f "$id.$server"
  has_line 'Job_Name = last' 'Account_Name = a b' 'queue = workq' 'job_state = H' 'Hold_Types = u' "Output_Path = $server:$PWD/last.o$id" \
    Resource_List.{'mem = 1gb','walltime = 00:01:30','select = 1:mem=1gb:ncpus=1'}
  run -0 qselect -u "$(id -un)" -s H
  has_line "$id.$server"
}

@test "a job starts at home with a clean environment, and so does a program under pbs_tmrsh" {
  set_pbs_history on
  export LEFT=behind
  submit 'echo "${0##*/} $NCPUS $OMP_NUM_THREADS $PBS_O_WORKDIR ${LEFT-clean} $GIVEN" $(<"$PBS_NODEFILE")
    [[ $PWD == "$HOME" ]] && cd / && export OWN=1
    pbs_tmrsh node2 sh -c '\''[ "$PWD" = "$HOME" ] && echo "there ${OWN-clean} $GIVEN"; exit 4'\'' >/dev/null
    echo "status $?" >&2; exit 3' -V -v "GIVEN='a,b'" -j oe -o "$PWD/" -l select=2:ncpus=2:mpiprocs=2:mem=1gb,place=scatter
  await "$id" 'job_state = F'
  has_line 'Exit_status = 3' 'substate = 93' 'Resource_List.mem = 2gb' 'Resource_List.nodect = 2'
  run -0 cat "$id.$server.OU"
  has_line "$id.$server.SC 2 2 $PWD clean a,b node1 node1 node2 node2" 'there clean a,b' 'status 4'
  run -35 qstat -f "$id"
  has_line "qstat: $id.$server Job has finished, use -x or -H to obtain historical job information"
  run -35 qdel "$id"
  run -153 qstat -xf "${id}[]"
  has_line "qstat: Unknown Job Id ${id}[].$server"
}

@test "a job that no node can hold waits, and is called hopeless only if the whole cluster is too small" {
  submit true -l select=1:ncpus=99
  await "$id" 'comment = '
  run -0 qstat -f "$id"
  has_line '    comment = Can Never Run: Insufficient amount of resource: ncpus (R: 99 A: 6' $'\t4 T: 64)' '    job_state = Q'
  submit true -l select=1:ngpus=5
  await "$id" 'comment = Not Running: Insufficient amount of resource: ngpus '
  submit true -l select=3,place=scatter
  await "$id" 'comment = Can Never Run: Not enough total nodes available'
}

@test "an array keeps to its limit, and a deleted subjob is terminated" {
  set_pbs_history on
  submit 'echo "$PBS_ARRAY_INDEX"; [[ $PBS_ARRAY_INDEX != 3 ]] || { : >"$PBS_O_WORKDIR/begun"; sleep 60; }' -N task -J 1-5:2%1
  array=${id%'[]'}
  within 30 test -e begun
  await "${array}[1]" 'job_state = X'
  records -ft "$id"
  [[ $(sed -n 's/^job_state = //p' <<<"$output" | tr -d '\n') == BXRQ ]]
  qdel "${array}[3]"
  await "$id" 'job_state = F'
  # The status is that of the subjob that ended last, and the substate that of the first to go wrong.
  has_line 'Exit_status = 0' 'substate = 91'
  await "${array}[3]" 'substate = 91'
  [[ $(cat "task.o$array".{1,3,5}) == $'1\n3\n5' ]]
}

@test "at its time limit a job gets TERM, and time to act on it" {
  set_pbs_history on
  submit 'trap "sleep 0.3; echo tidied; exit" TERM; sleep 60 & wait' -N slow -l walltime=1
  await "$id" 'job_state = F'
  has_line 'Exit_status = -29'
  [[ $(<"slow.o$id") == tidied && $(<"slow.e$id") == '=>> PBS: job killed: walltime '*' exceeded limit 1'* ]]
}

@test "with no history, a qsub that blocks learns how a job ended, or an array's last subjob" {
  set_pbs_history off
  run -3 qsub -W block=true <<<'exit 3'
  id=$output
  within 30 pbs_is_idle
  run -153 qstat -f "$id"
  run -0 qstat -xf "$id"
  has_line "qstat: PBS is not configured to maintain job history $id"
  run -0 qsub -W block=true -J 1-2%1 <<<'exit $((2 - PBS_ARRAY_INDEX))'
  submit '[[ $PBS_ARRAY_INDEX == 1 ]] || sleep 60; exit 3' -J 1-2
  is_expired() { records -f "${id%'[]'}[1]" && [[ $output == *'comment = Subjob finished'* ]]; }
  within 30 is_expired
  has_line 'job_state = X' 'substate = 70'
}

@test "an interactive job has a terminal, and hides its program's status" {
  require script
  run -0 script -qec "qsub -I -- /bin/sh -c 'test -t 0 && echo \$PBS_ENVIRONMENT; exit 3'" /dev/null < <(exec 3>&- && within 30 test -e ended)
  : >ended
  contains 'qsub: waiting for job ' PBS_INTERACTIVE ".$server completed"
}

@test "a test can make the stand-in refuse, go away, or be late with a log" {
  new_pbs_stand_in
  echo canned >"$PBS_STAND_IN/qstat -Qf"
  [[ $(qstat -Qf) == canned ]]
  write_command hook '[[ $* == *"-A ours"* ]] || { echo "Name a project"; exit 1; }'
  mv "$BIN/hook" "$PBS_STAND_IN"
  refuses 32 'qsub: Name a project'
  STAND_IN_LOG_DELAY=1 submit true -A ours -o late
  await "$id" 'job_state = E'
  [[ ! -e late && $(<"$PBS_STAND_IN/submitted") == '-A ours -o late' ]]
  STAND_IN_LOG_LOST=yes submit true -A ours -o lost
  within 10 pbs_is_idle
  [[ -e late && ! -e lost ]]
  : >"$PBS_STAND_IN/away"
  run -255 qstat -f "$id"
  has_line 'Connection refused' 'qstat: cannot connect to server head (errno=15010)'
}
