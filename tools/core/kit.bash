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
project_dir=$PWD kit=''
[[ $kit_dir == "$project_dir" ]] || kit=$kit_dir/

check_folders() {
  # nvcc hands its working folder to a shell, and the schedulers rewrite a log path's backslashes.
  [[ $project_dir != *[\`\$\"\\[:cntrl:]]* ]] ||
    die "this folder's path has a character that nvcc or the scheduler cannot take: $project_dir" \
      'Move it to a path with no $, `, ", \ or line break in it.'
  [[ $kit =~ ^[A-Za-z0-9_./+@-]*$ ]] ||
    die "make cannot use the kit from another folder while its path is: $kit_dir" 'Move it to a path of letters, digits and _ . + - alone.'
}

# make's own variables are for the second pass alone, not for jobs, shells and tests.
typed_flags=${MAKEFLAGS-} typed_goals=${CUDA_KIT_GOALS-}
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES CUDA_KIT_PROJECT CUDA_KIT_GOALS "${!CUDA_KIT_TYPED_@}"
make_flags() { printf '%s\n' "$typed_flags"; }
set_make_flags() { typed_flags=$1; }
make_goals() { printf '%s\n' "$typed_goals"; }
make_has_flag() { [[ " $typed_flags" =~ \ -?[a-zB]*$1 ]]; }

# $scratch is this command's private folder. on_exit COMMAND... names the one thing to do before it is removed.
scratch=$(mktemp -d)
last_command=(:)
on_exit() { last_command=("$@"); }
trap 'unset IFS; "${last_command[@]}" || true; rm -rf "$scratch"' EXIT

for file in messages commands text settings settings-file setting-kinds; do source "${kit}tools/core/$file.bash"; done
