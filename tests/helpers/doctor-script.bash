# For the tests of make doctor SCRIPT=file: a cluster, a kit, and job.sh in it.

source "${BASH_SOURCE[0]%/*}/kit.bash"
source "${BASH_SOURCE[0]%/*}/lsf.bash"
source "${BASH_SOURCE[0]%/*}/doctor.bash"

setup_file() { doctor_cluster; }
teardown() { cancel_jobs; }

setup() {
  doctor_kit
  mkdir inner
  printf '#!/bin/sh\ntouch ran\n' | tee present >inner/tool
  chmod +x present inner/tool
}

# script LINE...: job.sh, whose line 2 is the first of these. Escapes such as \xc2 count.
script() { printf '%b\n' '#!/bin/bash' "$@" >job.sh; }

# Each runs doctor on job.sh, expecting the status given.
on_cluster() { run "-$1" tools/from-make doctor SCRIPT=job.sh "${@:2}"; }
offline() { without_slurm && run "-$1" command offline tools/from-make doctor SCRIPT=job.sh "${@:2}"; }

# each_line KIND TEST LINE...: doctor finds that error on each line, and TEST holds for each alone.
each_line() {
  local line number=1 expected=()
  for line in "${@:3}"; do
    script "$line" true
    "$2" "$(sbatch --test-only job.sh 2>&1)" || fail "$2 is not true of: $line"
    expected+=("$((++number)):error:$1")
  done
  script "${@:3}" true
  offline 1
  found "${expected[@]}"
}
slurm_ignores() { [[ $1 == *'in partition cpu' ]]; }
slurm_refuses() { [[ $1 != *' to start at '* ]]; }
