# Sets up a command: strict mode, the two folders and a scratch folder. It loads the rest of core/.

if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] < 402)); then
  echo "cuda-kit needs Bash 4.2 or later, and this is $BASH_VERSION" >&2
  exit 1
fi
set -eo pipefail
# Before Bash 4.4, -u takes an empty array for an unset variable.
if ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)); then set -u; fi
# From Bash 5.2 on, an & in ${text//old/new} would stand for the match.
shopt -u patsub_replacement 2>/dev/null || true
shopt -s nullglob extglob

source "${BASH_SOURCE[0]%/*}/shared.bash"
kit_dir=$(CDPATH='' cd -P "${BASH_SOURCE[0]%/*}/../.." && pwd)

# In other locales, [A-Z] and ${text^^} mean other things. Jobs and shells get the user's back.
user_locale=${LC_ALL-}
export LC_ALL=C

restore_user_locale() {
  if [[ -n $user_locale ]]; then LC_ALL=$user_locale; else unset LC_ALL; fi 2>/dev/null
}

in_user_locale() { (restore_user_locale && "$@"); }

# enter_project FOLDER [OUTPUTS]: call it before any other function of the kit.
enter_project() {
  CDPATH='' cd -P "$1" || exit
  project_dir=$PWD
  outputs=${2-}
  kit=$kit_dir/
  if [[ $kit_dir == "$project_dir" ]]; then kit=''; fi
}

# make install leaves this file.
is_install() { [[ -f $kit_dir/.installed ]]; }

# make's flags are for the build alone. They must not reach a job, a session or a test.
make_flags_given=${MAKEFLAGS-}
unset MAKEFLAGS MFLAGS MAKELEVEL MAKEOVERRIDES "${!CUDA_KIT_TYPED_@}"

make_flags() { printf '%s\n' "$make_flags_given"; }
set_make_flags() { make_flags_given=$1; }

# make_has_flag LETTER
make_has_flag() { [[ " $make_flags_given" =~ \ -?[a-zB]*$1 ]]; }

exit_commands=()

# on_exit COMMAND...: runs it when this command ends. The one that was added last runs first.
on_exit() {
  local command
  printf -v command '%q ' "$@"
  exit_commands=("$command" "${exit_commands[@]}")
}

clean_up() {
  local command
  # The exit may come in the middle of a `read` that has changed IFS.
  unset IFS
  for command in "${exit_commands[@]}"; do eval "$command" || true; done
  rm -rf "$scratch"
}

if ! scratch=$(mktemp -d) || ! echo >"$scratch/trial"; then
  echo "cuda-kit: cannot write in ${TMPDIR:-/tmp}." \
    'If it is full, name another folder:  export TMPDIR=~/tmp' >&2
  exit 1
fi
trap clean_up EXIT

for core_file in messages suggestions processes text files checksums \
  settings setting-kinds settings-file layers; do
  source "$kit_dir/tools/core/$core_file.bash"
done
