#!/usr/bin/env bats
# What a job used: the samples that it takes, and how they are reported.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit

setup() {
  new_kit add_cuda
  enter_own_folder
  # GPU 0 is somebody else's. GPU 1 works, GPU 2 is idle, and GPU 3 gives no figures.
  write_command nvidia-smi '
    rows=("0, 100, 70000, 81920" "1, 80, 2048, 81920" "2, 0, 0, 81920" "3, [N/A], [N/A], [N/A]")
    chosen=0,1,2,3
    if [[ $1 == -i ]]; then chosen=$2; fi
    for gpu in ${chosen//,/ }; do
      if [[ $* == *gpu=name* ]]; then echo "Fake H100"; else echo "${rows[gpu]}"; fi
    done'
}

teardown() { cancel_jobs; }

# bats test_tags=old-shell
@test "only the job's own GPUs are sampled, and an idle one is named" {
  CUDA_VISIBLE_DEVICES=1,2 run -0 cuda-kit run DEVICE=gpu GPUS=2 -- sleep 3
  contains '2 GPUs asked for: busy 40% of the time, with up to 2G of 80G of GPU memory in use' \
    '1 of the 2 GPUs sat idle'
  output=$(cat logs/*.record)
  has_line 'GPU_BUSY_PERCENT = 80.0 0.0' 'IDLE_GPUS = 2'
}

@test "a figure that is not known is left out, as are GPUs that may be somebody else's" {
  CUDA_VISIBLE_DEVICES=3 cuda-kit run DEVICE=gpu PROG=blank -- sleep 2.5 >blank.txt &
  run -0 env -u CUDA_VISIBLE_DEVICES cuda-kit run DEVICE=gpu -- sleep 2.5
  wait $!
  output+=$(cat blank.txt logs/*.record)
  contains 'GPU = Fake H100'
  lacks 'of the time' 'GPU memory' idle GPU_BUSY GPU_MEMORY
}

@test "an nvidia-smi that hangs neither fails nor holds up the job, and is not left behind" {
  write_command nvidia-smi 'echo $$ >pid; exec sleep 100'
  start=$SECONDS
  CUDA_VISIBLE_DEVICES=0 run -0 cuda-kit run DEVICE=gpu -- true
  ((SECONDS - start < 8))
  within 5 has_ended "$(<pid)"
}

@test "memory and cores are counted for what srun starts too, beside what was asked for" {
  shared_sandbox_cluster
  write_source hog.c 'volatile char *bytes = malloc(200 << 20);
    for (int at = 0; at < 200 << 20; at += 4096) bytes[at] = 1;
    alarm(2); signal(SIGALRM, exit); for (;;) bytes[0]++;'
  gcc hog.c -o hog
  run cuda-kit run CPUS=4 MEMORY=1G -- srun ./hog
  [[ $output =~ at\ least\ 2[0-9][0-9]M\ of\ memory,\ of\ the\ 1G\ asked\ for ]]
  [[ $output =~ cuda-kit:\ [01]\.[0-9]\ cores\ busy\ on\ average,\ of\ the\ 4\ asked ]]
}

@test "memory that forked processes share counts once, and separate processes add up" {
  write_source hog.c 'volatile char *bytes = malloc(100 << 20);
    for (int at = 0; at < 100 << 20; at += 4096) bytes[at] = 1;
    fork(), fork(), sleep(2);'
  gcc hog.c -o hog
  run -0 cuda-kit run 'CMD=./hog & ./hog; wait'
  [[ $output =~ at\ least\ 2[0-4][0-9]M ]]
}

@test "shared memory counts once too when the parent has ended, or has freed its copy" {
  write_source hog.c 'volatile char *bytes = malloc(100 << 20);
    for (int at = 0; at < 100 << 20; at += 4096) bytes[at] = 1;
    for (int child = 0; child < 3; child++) if (fork() == 0) return sleep(1);
    if (argc > 1) free((void *)bytes), sleep(1);'
  gcc hog.c -o hog
  for command in './hog | cat' './hog free'; do
    run -0 cuda-kit run "CMD=$command"
    [[ $output =~ at\ least\ 1[0-4][0-9]M ]]
  done
}
