#!/usr/bin/env bats
# Which line of a log is the cause. A row is  OUTCOME|LOG|EXPECTED,  in the words of rank_faults.

load ../helpers/kit

ranking() { rank_faults "$1" <<<"$2"; }
certain_kind() { rank_faults "$1" <<<"$2" | awk '$1 == "certain" && !seen++ { print $2 }'; }
is_endless() { if never_clears "$1"; then echo yes; else echo no; fi; }

@test "another line can settle a message that has two causes" {
  check_table certain_kind <<'ROWS'
unknown|job.sh: line 3: nvidia-smi: command not found\nerror: CUDA driver version is insufficient for CUDA runtime version|=no-driver-on-node
unknown|+ apptainer exec a.sif ./add\nerror: CUDA driver version is insufficient for CUDA runtime version|=container-without-nv
unknown|add: no NVIDIA driver [no-driver-on-node]\nadd: cudaGetDeviceCount failed with cudaErrorInsufficientDriver|=no-driver-on-node
ROWS
  check_table ranking <<'ROWS'
unknown|job.sh: line 3: nvidia-smi: command not found\nerror: CUDA driver version is insufficient for CUDA runtime version|no-driver-on-node job.sh: line 3: nvidia-smi
unknown|+ apptainer exec a.sif ./add\nerror: CUDA driver version is insufficient for CUDA runtime version|container-without-nv + apptainer exec
ROWS
}

@test "an error that the program got past is not the cause, but a script's last words do not hide one" {
  check_table certain_kind <<'ROWS'
unknown|CUDA out of memory at batch size 64\nTraining complete\nAborted|=
unknown|Training complete\nCUDA out of memory at batch size 64\nAborted|=device-oom
unknown|CUDA error: out of memory\nretrying with batch 16\ndone|=
unknown|torch.OutOfMemoryError: CUDA out of memory.\nJob finished at 12:00\nDone|=device-oom
ROWS
}

@test "a container's name in a path is no container" {
  check_table certain_kind <<'ROWS'
unknown|cwd=/home/u/apptainer/run1\njob.sh: line 3: ./a.out: cannot execute binary file: Exec format error|=cpu-arch-mismatch
ROWS
}

@test "a message that healthy jobs print too counts only when the job failed" {
  check_table certain_kind <<'ROWS'
the job succeeded|bind failed: Address already in use\ncuda-kit: mine exited with status 0|=
failed|bind failed: Address already in use\ncuda-kit: mine exited with status 1|=port-in-use
ROWS
}

@test "never_clears tells a hopeless wait from an ordinary one" {
  check_table is_endless <<'ROWS'
PartitionTimeLimit|=yes
PartitionNodeLimit|=yes
QOSMaxGRESPerJob|=yes
QOSMaxWallDurationPerJobLimit|=yes
JobHeldUser|=yes
DependencyNeverSatisfied|=yes
InvalidAccount|=yes
PartitionConfig|=yes
Dependency condition invalid or never satisfied|=yes
|=no
Priority|=no
Resources|=no
Dependency|=no
QOSGrpCpuLimit|=no
QOSMaxJobsPerUserLimit|=no
ReqNodeNotAvail, Reserved for maintenance|=no
New job is waiting for scheduling|=no
# PBS calls some waits endless that may end.
Can Never Run: Not enough total nodes available|=yes
Can Never Run: Insufficient amount of queue resource: ncpus (R: 4 A: 2 T: 2)|=yes
Hold_Types = u|=yes
job held, too many failed attempts to run|=yes
Can Never Run: Insufficient amount of server resource: eagle_fs (True != False)|=no
Hold_Types = s|=no
Not Running: Insufficient amount of resource: ngpus|=no
Not Running: Queue not started.|=no
ROWS
}

@test "a pipe that breaks as the job is ended is not the cause" {
  check_table certain_kind <<'ROWS'
failed|BrokenPipeError: [Errno 32] Broken pipe\ncuda-kit: python exited with status 1|=broken-pipe
failed|BrokenPipeError: [Errno 32] Broken pipe\ncuda-kit: the job reached its time limit [time-limit-reached]|=time-limit-reached
failed|BrokenPipeError: [Errno 32] Broken pipe\ncuda-kit: the job was cancelled [job-cancelled]|=job-cancelled
ROWS
}
