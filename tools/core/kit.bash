# Strict mode, the two folders and a scratch folder. It loads the rest of core/.

if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 402)); then
  echo "cuda-kit needs Bash 4.2 or later, and this is $BASH_VERSION" >&2
  exit 1
fi
set -eo pipefail
# Before 4.4, -u takes an empty array for an unset one.
if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then set -u; fi
# From 5.2 on, & in ${text//old/new} would stand for the match.
shopt -u patsub_replacement 2>/dev/null || true
shopt -s nullglob extglob

# In other locales [A-Z] and ${text^^} mean other things. Jobs and shells get the user's own back.
own_locale=${LC_ALL-}
export LC_ALL=C
use_own_locale() { if [[ -n $own_locale ]]; then LC_ALL=$own_locale; else unset LC_ALL; fi 2>/dev/null; }
in_own_locale() { (use_own_locale && "$@"); }

# Every command works in the project folder. A file of the kit's is "${kit}PATH", which in a clone is just PATH.
kit_dir=$(CDPATH='' cd -P "${BASH_SOURCE[0]%/*}/../.." && pwd)
CDPATH='' cd -P "${CUDA_KIT_PROJECT:-$kit_dir}"
# What the kit makes is "${outputs}build" and "${outputs}jobs": where those names are the user's, under .cuda-kit/.
project_dir=$PWD kit='' outputs=${CUDA_KIT_OUTPUTS-}
[[ $kit_dir == "$project_dir" ]] || kit=$kit_dir/

# make install keeps its record in this file.
is_install() { [[ -f $kit_dir/.installed ]]; }

# check_folders [PROJECT]
check_folders() {
  local folder=${1-$project_dir}
  # nvcc hands its working folder to a shell, and the schedulers rewrite a log path's backslashes.
  [[ $folder != *[\`\$\"\\[:cntrl:]]* ]] ||
    die "this folder's path has a character that nvcc or the scheduler cannot take: $folder" \
      'Move it to a path with no $, `, ", \ or line break in it.'
  [[ $kit =~ ^[A-Za-z0-9_./+@-]*$ ]] ||
    die "make cannot use the kit from another folder while its path is: $kit_dir" 'Move it to a path of letters, digits and _ . + - alone.'
}

# require_writable FOLDER [ADVICE]: makes it, and writes in it, since only that shows a full disk or quota.
require_writable() {
  local said trial=$1/.trial.$BASHPID.$RANDOM
  said=$({ mkdir -p -- "$1" && printf '%4096s' '' >"$trial"; } 2>&1) && rm -f -- "$trial" && return
  rm -f -- "$trial" 2>/dev/null || true
  [[ $said != *@(No space|quota)* ]] || die_of disk-full "cannot write in $1: ${said##*: }" 'Free some space, or work on a scratch file system.'
  die_of output-path-unwritable "$1 is not a folder that you can write to: ${said##*: }" "${2-Copy your files to a folder of your own, and work there.}"
}

# run_tool COMMAND...: one that starts another of the kit's commands, for the same folders.
run_tool() { CUDA_KIT_PROJECT=$project_dir CUDA_KIT_OUTPUTS=$outputs "$@"; }

# make's own variables are for the second pass alone, not for jobs, shells and tests.
typed_flags=${MAKEFLAGS-} typed_goals=${CUDA_KIT_GOALS-}
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES CUDA_KIT_PROJECT CUDA_KIT_OUTPUTS CUDA_KIT_GOALS "${!CUDA_KIT_TYPED_@}"
make_flags() { printf '%s\n' "$typed_flags"; }
set_make_flags() { typed_flags=$1; }
make_goals() { printf '%s\n' "$typed_goals"; }
make_has_flag() { [[ " $typed_flags" =~ \ -?[a-zB]*$1 ]]; }

# $scratch is this command's private folder. on_exit COMMAND... names the one thing to do before it is removed.
{ scratch=$(mktemp -d) && echo >"$scratch/trial"; } ||
  { echo "cuda-kit: cannot write in ${TMPDIR:-/tmp}. If it is full, name another folder:  export TMPDIR=~/tmp" >&2 && exit 1; }
last_command=(:)
on_exit() { last_command=("$@"); }
trap 'unset IFS; "${last_command[@]}" || true; rm -rf "$scratch"' EXIT

for file in messages commands text settings settings-file setting-kinds layers; do source "${kit}tools/core/$file.bash"; done
