#!/usr/bin/env bats
# make sandbox.
# shellcheck disable=SC2016
# bats file_tags=slow

load ../helpers/kit

setup() {
  require slurm lmod
  new_kit add_cuda
}

# Prints the processes that were started with the given SLURM_CONF.
processes_of() { grep -lsaF "SLURM_CONF=$1" /proc/[0-9]*/environ || true; }

none_left() { [[ -z $(processes_of "$1") ]]; }

@test "the sandbox has two nodes and a site of its own, whichever is chosen outside; the next one reuses no job id" {
  echo 'SITE = vista' >local.conf
  run -0 make sandbox CMD='sinfo --noheader --format=%D && make run'
  has_line 2 'array sum is correct'
  contains 'site sandbox' 'job 1 submitted'
  run -0 make sandbox CMD='sbatch --hold --wrap=true'
  has_line 'Submitted batch job 2'
}

@test "it leaves nothing running, not even a job, and passes on the command's status" {
  run -2 make sandbox CMD='echo $SLURM_CONF >conf; sbatch --wrap "touch started; sleep 99"; until [ -e started ]; do sleep 0.1; done; exit 7'
  contains 'Error 7'
  within 5 none_left "$(<conf)"
  [[ ! -e $(<conf) ]]
}

@test "its daemons end even if it is killed outright" {
  run -2 make sandbox CMD='echo $SLURM_CONF >conf; kill -KILL $PPID'
  within 10 none_left "$(<conf)"
  rm -r "$(dirname "$(dirname "$(<conf)")")"
}

# on_host NAME ADDRESS COMMAND...: runs it without root, on a machine whose name has that address.
on_host() {
  require namespaces ss
  printf '127.0.0.1 localhost\n%s %s\n' "$2" "$1" >"$WORK/hosts"
  as_user=(setpriv --inh-caps=-all --ambient-caps=-all) namespaces=(--map-current-user --keep-caps)
  if ((EUID == 0)); then
    # Under /tmp, since only root may enter Bats's own folders.
    WORK=$(mktemp -d) && cp -a "$KIT" "$BATS_TEST_TMPDIR/hosts" "$WORK" && chown -R daemon "$WORK"
    # Not nobody, whom a new Slurm refuses as its user.
    as_user=(setpriv --reuid=daemon --regid=daemon --clear-groups) namespaces=()
  fi
  run -0 env -C "$WORK/kit" HOME="$WORK" HOSTNAME="$1" unshare "${namespaces[@]}" --mount --net --uts sh -ec '
    mount --bind ../hosts /etc/hosts && hostname "$HOSTNAME"
    ip link set lo up && ip address add 127.0.0.2/8 dev lo && exec "$@"' sh "${as_user[@]}" "${@:3}"
  if ((EUID == 0)); then rm -r "$WORK"; fi
}

@test "without root, on a laptop whose name is 127.0.1.1, sessions work and it listens on loopback only" {
  on_host laptop 127.0.1.1 make sandbox CMD='timeout 20 make shell CMD=build/cpu/add_cuda && ss -Htln | sed "s/^/socket /"'
  has_line 'array sum is correct'
  sockets=$(awk '/^socket/ { print $5 }' <<<"$output")
  [[ -n $sockets ]]
  run -1 grep -v '^127\.' <<<"$sockets"
}

@test "without root, on a host with an outside address, it takes a network of its own" {
  on_host login1 192.0.2.7 make sandbox CMD='make run CMD=build/cpu/add_cuda'
  has_line 'array sum is correct'
  contains 'a network of its own'
}

@test "with a real GPU, the first job runs on it" {
  require gpu nvcc
  use_real_device
  run -0 make sandbox CMD='make && sbatch --wait jobs/add_cuda.sh && cat logs/add_cuda.1.out'
  has_line 'array sum is correct'
  lacks 'CPU runtime'
}

@test "on such a laptop with no namespaces, jobs run, and srun says why it cannot" {
  on_host laptop 127.0.1.1 bash -c 'mkdir bin && ln -s /bin/false bin/unshare && PATH=$PWD/bin:$PATH make sandbox CMD="make run CMD=build/cpu/add_cuda && ! srun true"'
  has_line 'array sum is correct'
  contains 'srun would hang' '127.0.0.1 laptop'
}

@test "it starts while a Slurm outside does not answer" {
  write_command scontrol "[[ \$SLURM_CONF != '$WORK/outer.conf' ]] && exec $(command -v scontrol) \"\$@\""
  SLURM_CONF=$WORK/outer.conf run -0 make sandbox CMD='make jobs'
  contains 'site sandbox (detected'
}

LOAD='module use "$PWD/modules" && module load cuda-kit/sandbox'
BY_HAND=$LOAD' && nvcc -arch=sm_90 -Isrc/include -o add_cuda src/add_cuda.cu'
BY_HAND+=' && sbatch --wait --gres=gpu:1 --output=first.out --wrap ./add_cuda'

# tests/dev/docs.bats follows docs/first-job.md with the real nvcc on PATH.
@test "with no GPU and no toolkit, a program that is compiled by hand runs as a job, and nothing is written in the kit" {
  before=$(find . | sort)
  run -0 make sandbox CMD="$BY_HAND"
  contains "this is the kit's stand-in"
  run -0 cat first.out
  has_line 'cuda-kit: running on the CPU runtime, not a GPU' 'array sum is correct'
  rm add_cuda first.out
  [[ $(find . | sort) == "$before" ]]
}

@test "with the stand-in loaded, DEVICE=gpu still means the real nvcc, whose program does not fall back to the CPU" {
  use_nvcc
  run -0 make sandbox CMD="$LOAD && nvcc --version && make build/add_cuda doctor DEVICE=gpu CUDA_ARCHS=90 NVCCFLAGS=-O0"
  contains "this is the kit's stand-in" "($REAL_NVCC)"
  [[ $(grep -c stand-in <<<"$output") == 1 ]]
  run -1 build/add_cuda
  as_shown_in docs/first-job.md
}

@test "a sandbox that sees a GPU has no stand-in" {
  write_command nvidia-smi 'echo 9.0'
  write_command nvcc 'echo "the one outside, release 13.0, V13"'
  CUDA_VISIBLE_DEVICES=0 run -0 make sandbox CMD="$LOAD && nvcc --version"
  contains 'the one outside'
}

@test "with a real GPU, a program that is compiled by hand runs on it" {
  require gpu nvcc
  use_real_device
  run -0 make sandbox CMD="${BY_HAND/sm_90/native} && cat first.out"
  has_line 'array sum is correct'
  lacks 'CPU runtime'
}
