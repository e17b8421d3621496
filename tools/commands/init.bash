# Make your own copy of the lessons and the exercises
#
# The new folder is called a working copy. Its Makefile uses this kit, so you
# can type make there.
#
# Example: cuda-kit init ~/course
# Manual: docs/start/onto-a-cluster.md
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"
for part in "$kit_dir/tools"/{release/files,teach/hand-out,teach/class-copy}.bash; do
  source "$part"
done

CREATED=(src exercises docs README.md .gitignore Makefile)
# If the folder has its own settings for an editor, they stay.
FOR_EDITORS=(.clangd compile_flags.txt)
# make would read these two makefiles first, and would take these two folders for its own.
IN_THE_WAY=(GNUmakefile makefile build jobs)

# Prints the kit's path. The module's path may go through a link that staff move to each release.
kit_home() {
  local by_module=${CUDA_KIT_BIN-}
  by_module=${by_module%/bin}/share/cuda-kit
  if [[ $by_module -ef $kit_dir ]]; then echo "$by_module"; else echo "$kit_dir"; fi
}

print_makefile() {
  cat <<MAKEFILE
# A working copy of cuda-kit. It uses the commands, site files and templates of the kit in:
CUDA_KIT_HOME = $(kit_home)

ifeq (\$(wildcard \$(CUDA_KIT_HOME)/tools),)
\$(error there is no cuda-kit in \$(CUDA_KIT_HOME). If it has moved, fix CUDA_KIT_HOME here)
endif
include \$(CUDA_KIT_HOME)/Makefile
MAKEFILE
}

# Prints the flags for clangd. A working copy has no tools/, so those paths must point into the kit.
print_compile_flags() {
  local home flag
  home=$(kit_home)
  while IFS= read -r flag; do
    if [[ $flag == *tools/* ]]; then flag=${flag%%tools/*}$home/tools/${flag#*tools/}; fi
    printf '%s\n' "$flag"
  done <"$kit_dir/compile_flags.txt"
  # As in a build, the kit's headers are searched after the project's.
  printf '%s\n' "-I$home/src/include"
}

# remove_strays TREE: any file that is no part of an exercise may be somebody's answer.
remove_strays() (
  local path
  cd "$1" || exit
  shopt -s dotglob
  for path in exercises/* exercises/*/*; do
    if ! belongs_to_exercise "$path"; then rm -rf -- "$path"; fi
  done
)

read_command_line "$@"
solutions=$(solutions_option)
typed=${option[FOLDER]-}
for word; do
  if [[ $word != @(FOLDER|SOLUTIONS)=* ]]; then typed=''; fi
done
if [[ -z $typed ]]; then
  die 'say which folder to make. The only setting is SOLUTIONS=no' "As in:  $(suggest init) ~/course"
fi
if [[ $typed == '~'* ]]; then
  die "$typed: a ~ in quotes is not expanded" "Write ${HOME-/home/you} in its place."
fi
folder=$(realpath -m -- "$typed")
check_folders "$folder"
if [[ -e $folder && ! -d $folder ]]; then
  die "$typed is a file, and cuda-kit init overwrites nothing" 'Name a new folder.'
fi
for name in "${CREATED[@]}" "${IN_THE_WAY[@]}"; do
  if [[ -e $folder/$name || -L $folder/$name ]]; then
    die "$typed already has $name, and cuda-kit init overwrites nothing" 'Name a new folder.'
  fi
done
require_writable "$folder" 'Name a folder of your own.'

# Prepare it in a temporary folder, so that a failure leaves nothing behind.
new=$folder/.init.$$
on_exit rm -rf "$new"
mkdir "$new"
if ! cp -RL --no-preserve=mode "$kit_dir"/{src,exercises,.gitignore,.clangd} "$new"; then
  die "cannot write in $typed" 'Is the disk full, or are you over your quota?'
fi
if [[ $solutions == no ]]; then
  remove_strays "$new"
  remove_solutions "$new"
fi
ln -s "$kit_dir"/{docs,README.md} "$new"
print_makefile | replace_file "$new/Makefile"
print_compile_flags | replace_file "$new/compile_flags.txt"
for name in "${CREATED[@]}"; do mv -nT "$new/$name" "$folder/$name"; done
for name in "${FOR_EDITORS[@]}"; do
  if [[ ! -e $folder/$name && ! -L $folder/$name ]]; then mv -T "$new/$name" "$folder/$name"; fi
done

if [[ $solutions == no ]] && kit_has_solutions; then
  warn "the copy has no solutions, but it uses the kit in $kit_dir, which has them" \
    'To keep them from a class, install the kit with SOLUTIONS=no.'
fi
say "made a working copy in $typed. Next:  cd $(quote "$typed")"
echo '  The first job:       make run'
echo '  The first exercise:  make learn'
