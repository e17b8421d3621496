# For the tests of make doctor SCRIPT=file: a cluster, a kit, and job.sh in it.

source "${BASH_SOURCE[0]%/*}/kit.bash"
source "${BASH_SOURCE[0]%/*}/lsf.bash"
source "${BASH_SOURCE[0]%/*}/doctor.bash"

setup_file() { doctor_cluster; }
teardown() { cancel_jobs; }

setup() {
  doctor_kit
  doctor_site
  mkdir inner
  printf '#!/bin/sh\ntouch ran\n' | tee present >inner/tool
  chmod +x present inner/tool
}

# script LINE...: job.sh, whose line 2 is the first of these. Escapes such as \xc2 count.
script() { printf '%b\n' '#!/bin/bash' "$@" >job.sh; }

# Each runs doctor on job.sh, expecting the status given. They name the site, since detection is slow.
on_cluster() { CUDA_KIT_SITE=${CUDA_KIT_SITE-surgery} run "-$1" tools/from-make doctor SCRIPT=job.sh "${@:2}"; }
offline() {
  without_slurm
  CUDA_KIT_SITE=local run "-$1" command offline tools/from-make doctor SCRIPT=job.sh "${@:2}"
}

# expect_errors KIND TEST LINE...: TEST holds for what sbatch says of each line alone.
# It notes the lines for doctor_agrees, which is to find that error on each.
expect_errors() {
  local line
  for line in "${@:3}"; do
    script "$line" true
    "$2" "$(sbatch --test-only job.sh 2>&1)" || fail "$2 is not true of: $line"
    wrong_lines+=("$line")
    expected+=("$((${#wrong_lines[@]} + 1)):error:$1")
  done
}

doctor_agrees() {
  script "${wrong_lines[@]}" true
  offline 1
  found "${expected[@]}"
}

slurm_ignores() { [[ $1 == *'in partition cpu' ]]; }
slurm_refuses() { [[ $1 != *' to start at '* ]]; }
