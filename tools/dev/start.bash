# What the commands for work on the kit start with. They work in the kit's own folder.
# An install is everybody's, so from a working copy they work in a private copy of it.

dev_tools=${BASH_SOURCE[0]%/*}
if [[ -f $dev_tools/../../.installed && ! ${CUDA_KIT_PROJECT:-$dev_tools/../..} -ef $dev_tools/../.. ]]; then
  (
    source "$dev_tools/../start.bash" && source "${kit}tools/release/files.bash"
    say "working in .deps/kit, a copy of the installed kit"
    for path in "${RELEASE_PATHS[@]}" local.conf; do rm -rf ".deps/kit/$path"; done
    outputs=none unpack_release .deps/kit
    [[ ! -f local.conf ]] || cp local.conf .deps/kit
  ) || exit
  exec "$CUDA_KIT_PROJECT/.deps/kit/tools/dev/${0##*/}" "$@"
fi
unset CUDA_KIT_PROJECT
source "$dev_tools/../start.bash"
