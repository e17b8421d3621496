# Chooses and packs the files of a release, for make dist and make install.
# Everybody can read a release, so it leaves out what may be private.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

RELEASE_PATHS=(
  .ci .clang-format .clang-tidy .clangd .editorconfig .gitattributes .gitignore .shellcheckrc
  CHANGELOG.md CONTRIBUTING.md LICENSE Makefile README.md VERSION compile_flags.txt
  .github/workflows/ci.yml
  docs exercises jobs/README.md jobs/lessons.conf jobs/sites jobs/templates modules src tests tools
)
# The kit's own hidden files in those folders.
HIDDEN_FILES='@(modules/cuda-kit/.version|tests/.shellcheckrc)'
# Editors and compilers leave these behind. They are left out without a word.
TEMPORARY_FILES='@(*~|.#*|.*.sw?|a.out|*.o)'
EXERCISE_FILES='@(task.md|hints.md|@(exercise|solution).@(cu|sh)|check.@(cu|bash))'

# The read permissions of the kit's own files: those of the group and of others, as a number.
public_bits=0
found_required_private_file=''
# By a path in the release: its read permissions.
declare -A read_bits_of=()

# True if the path, or a folder on the way to what it links to, is more private than the kit's.
is_private() {
  local path=$1 folder
  if ((public_bits & ~${read_bits_of[$path]})); then return 0; fi
  if [[ ! -L $path ]]; then return 1; fi
  folder=$(realpath -- "$path")
  # The folders above this one hide the kit's own files just as much.
  while folder=${folder%/*} && [[ $PWD/ != "$folder"/* ]]; do
    # Shifted by two, the bits for reading become the bits for entering a folder.
    if ((public_bits >> 2 & ~8#$(stat -c %a -- "$folder"))); then return 0; fi
  done
  return 1
}

# check_of NAME: prints the path of that exercise's check, which may not exist.
check_of() {
  local folder=exercises/$1
  if [[ -f $folder/check.bash ]]; then echo "$folder/check.bash"; else echo "$folder/check.cu"; fi
}

# is_copy_of_exercise NAME: true for a folder such as 01-first-launch-carol, which is a hand-in.
is_copy_of_exercise() {
  local copy=$1 original
  for original in "exercises/${copy:0:3}"*; do
    original=${original#exercises/}
    if [[ $copy != "$original"?* ]]; then continue; fi
    if cmp -s "$(check_of "$copy")" "$(check_of "$original")"; then return 0; fi
  done
  return 1
}

# belongs_to_exercise PATH: an exercise is a numbered folder with a check. It holds the usual files,
# and any file that its check or its task names.
belongs_to_exercise() {
  local name file folder
  IFS=/ read -r _ name file <<<"$1"
  folder=exercises/$name
  [[ $name == [0-9][0-9]-* ]] || return 1
  [[ -f $folder/check.cu || -f $folder/check.bash ]] || return 1
  if is_copy_of_exercise "$name"; then return 1; fi
  # shellcheck disable=SC2053 # It is a pattern.
  if [[ -z $file || $file == $EXERCISE_FILES ]]; then return 0; fi
  file=${file%%/*}
  grep -qsF -e "\"$file" -e "]($file" -e "$folder/$file" "$(check_of "$name")" "$folder/task.md"
}

# The kit or the site cannot work without such a file, so it cannot just be left out.
report_private_file() {
  local path=$1
  warn "$PWD/$path is more private than the kit's own files, and everybody could read its copy" \
    "To share it:  chmod -R go+rX $(quote "$(realpath -- "$path")")"
  found_required_private_file=yes
}

# choose_files PATH: prints it and what is in it, each followed by a NUL. Says what it leaves out.
choose_files() {
  local path=$1 name=${1##*/} child
  # shellcheck disable=SC2053 # These are patterns.
  if [[ $name == $TEMPORARY_FILES ]]; then
    return
  elif [[ $path == */.* && $path != $HIDDEN_FILES ]]; then
    warn "left out $(printable <<<"$path"), which is hidden"
  elif [[ $path == exercises/* ]] && ! belongs_to_exercise "$path"; then
    warn "left out $(printable <<<"$path"), which is not part of an exercise"
  elif [[ ! -e $path || -z ${read_bits_of[$path]-} ]]; then
    die "cannot pack $path" 'If it is a symbolic link, it must point to a file that exists.'
  elif is_private "$path"; then
    if [[ $path == @(src|exercises|docs|tests)/* ]]; then
      warn "left out $(printable <<<"$path"), which is more private than the kit's own files"
    else
      report_private_file "$path"
    fi
  else
    printf '%s\0' "$path"
    if [[ ! -d $path ]]; then return; fi
    for child in "$path"/*; do choose_files "$child"; done
  fi
}

# list_release_files FOLDER PATH...: as choose_files, for these paths in that folder.
list_release_files() (
  local mode path model=Makefile
  cd "$1" || exit
  shopt -s dotglob
  # A project that only names the kit's Makefile with -f has none of its own.
  if [[ ! -e $model ]]; then model=$kit_dir/Makefile; fi
  public_bits=$((8#$(stat -L -c %a "$model") & 8#044))
  while IFS= read -rd '' path; do
    mode=${path%% *}
    read_bits_of[${path#* }]=$((8#$mode & 8#044))
  done < <(find -L "${@:2}" -printf '%m %p\0' 2>/dev/null)
  for path in "${@:2}"; do choose_files "$path"; done
  if [[ -n $found_required_private_file ]]; then
    die 'stopped, because the kit or the site cannot do without the private files above' \
      'If a link points into a private folder, replace the link with a copy of the file.' \
      'If a file must not be shared, move it out of the kit.'
  fi
)

# add_to_archive FILE FOLDER PATH...
add_to_archive() {
  local archive=$1 folder=$2
  if (($# == 2)); then return; fi
  list_release_files "$folder" "${@:3}" >"$scratch/release-files"
  # A link would point nowhere on another machine, so what it points to goes in.
  tar --append --file "$archive" --dereference --hard-dereference --no-recursion \
    --owner=0 --group=0 --numeric-owner --mode=u+w,a+rX,go-w \
    -C "$folder" --null --files-from "$scratch/release-files" || die 'cannot pack the files above'
}

# unpack_release FOLDER: writes the release there. From a working copy, it has that copy's own
# lessons and exercises.
unpack_release() {
  local folder=$1 archive=$scratch/release.tar path from_kit=() from_project=()
  for path in "${RELEASE_PATHS[@]}"; do
    if [[ $path == @(src|exercises) && -d $path && -z $outputs ]]; then
      from_project+=("$path")
    else
      from_kit+=("$path")
    fi
  done
  add_to_archive "$archive" "$kit_dir" "${from_kit[@]}"
  add_to_archive "$archive" "$project_dir" "${from_project[@]}"
  mkdir -p "$folder"
  tar --extract --preserve-permissions --no-same-owner --file "$archive" -C "$folder" ||
    die "cannot write $folder" 'Is the disk full?'
}
