# What the commands for work on the kit start with. They work in the kit's own folder.
source "${BASH_SOURCE[0]%/*}/../start.bash"

# An install is everybody's, so from a working copy they work in a private copy of it.
if is_install && [[ ! . -ef $kit_dir ]]; then
  enter_project .
  source "$kit_dir/tools/release/files.bash"
  say 'working in .deps/kit, a copy of the installed kit'
  for path in "${RELEASE_PATHS[@]}" local.conf; do rm -rf ".deps/kit/$path"; done
  # With `outputs` set, the lessons and the exercises are the kit's, which the tests expect.
  outputs=none unpack_release .deps/kit
  if [[ -f local.conf ]]; then cp local.conf .deps/kit; fi
  in_user_locale ".deps/kit/tools/dev/${0##*/}" "$@"
  exit
fi
enter_project "$kit_dir"
