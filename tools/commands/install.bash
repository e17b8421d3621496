# Install the kit for all the users of a site
#
# To upgrade, install into the same folder again. The site's own files are kept.
#
# Example: make install PREFIX=/apps/cuda-kit
# Example: cuda-kit install PREFIX=/apps/cuda-kit
# Manual: docs/site/install.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools"/{release/*,teach/hand-out,teach/class-copy}.bash; do source "$part"; done

require_plain_path() {
  if [[ -z $1 || $1 =~ $PLAIN_PATH ]]; then return; fi
  die "make and the module system cannot use the spaces or special characters in $1" \
    'Choose a PREFIX that has only letters, digits and the characters _ . + - /'
}

read_command_line "$@"
solutions=$(solutions_option)
prefix=${option[PREFIX]-}
stage=${option[DESTDIR]-${DESTDIR-}}
[[ -n $prefix ]] || die 'say where to install' "As in:  $(suggest install PREFIX=/apps/cuda-kit)"
if [[ $prefix == '~'* || $stage == '~'* ]]; then
  die 'the command line: a ~ is not expanded here' "Write ${HOME-/home/you} in its place."
fi
prefix=$(realpath -ms -- "$prefix")
prefix=${prefix%/}
require_plain_path "$prefix"
if [[ -z $stage ]]; then require_plain_path "$(realpath -m -- "$prefix/")"; fi

root=${stage:+$(realpath -ms -- "$stage")}$prefix
home=$root/share/cuda-kit
link=$root/bin/cuda-kit
modulefiles=$root/share/modulefiles/cuda-kit
completions=$root/share/bash-completion/completions
version=$(<"${kit}VERSION")

if [[ $home -ef $kit_dir ]]; then
  die "$home is the kit that you are running, and it cannot be installed over itself" \
    'Install from a clone, or from the unpacked tarball.'
fi
if [[ -e $home/tools && ! -f $home/$INSTALLED_LIST ]]; then
  die_of file-in-the-way "make install did not write $home, and so will not change it"
fi
if [[ -e $link || -L $link ]] && [[ $(readlink "$link") != *share/cuda-kit/tools/cuda-kit ]]; then
  die_of file-in-the-way "make install did not write $link, and so will not replace it"
fi

if [[ -z $solutions ]] && was_installed_without_solutions "$home"; then
  solutions=no
  say 'this install has no solutions, so the upgrade adds none. To add them, give SOLUTIONS=yes'
fi

# Everybody must be able to read it, whatever the installer's own umask.
umask go+rx
unpack_release "$scratch/new"
prepare_exercises "$scratch/new" "$solutions"
for folder in "$home" "$root/bin" "$modulefiles" "$completions"; do
  require_writable "$folder" 'Choose a PREFIX that you may write in.'
done
install_release "$scratch/new" "$home"
if [[ $solutions == no ]]; then
  remove_installed_solutions "$home"
  warn_of_spoilers_in "$home"
fi
ln -sfn ../share/cuda-kit/tools/cuda-kit "$link"
# If bin/ is itself a link, the relative link points nowhere.
if [[ ! -e $link ]]; then ln -sfn "$prefix/share/cuda-kit/tools/cuda-kit" "$link"; fi

if [[ ! -e $completions/cuda-kit && ! -L $completions/cuda-kit ]]; then
  ln -s ../../cuda-kit/tools/completion.bash "$completions/cuda-kit"
fi

# There is one version at a time. A modulefile that staff have edited stays.
for file in "$modulefiles"/*; do
  if is_kit_file "$file" "$(path_modulefile "$prefix" | cksum)"; then rm "$file"; fi
done
if [[ ! -e $modulefiles/$version ]]; then
  path_modulefile "$prefix" | replace_file "$modulefiles/$version"
fi

sites=$prefix/share/cuda-kit/jobs/sites
say "installed cuda-kit $version in ${root:-/}. The site files are in $sites"
say "users type:  module use $prefix/share/modulefiles && module load cuda-kit"
say "and for completion with Tab:  source $prefix/share/bash-completion/completions/cuda-kit"
