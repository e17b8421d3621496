# Checks folders, and writes files safely.
source "${BASH_SOURCE[0]%/*}/shared.bash"

# check_folders [PROJECT]: stops if nvcc, make or a scheduler cannot take the two folders' paths.
check_folders() {
  local folder=${1-$project_dir}
  # nvcc hands its working folder to a shell, and the schedulers rewrite a log path's backslashes.
  if [[ $folder == *[\`\$\"\\[:cntrl:]]* ]]; then
    die "this folder's path has a character that nvcc or the scheduler cannot take: $folder" \
      'Move the folder to a path with no $, `, ", \ or line break in it.'
  fi
  if [[ -n $kit && ! $kit =~ $PLAIN_PATH ]]; then
    die "make cannot use the kit from another folder while the kit's path is: $kit_dir" \
      'Move the kit to a path that has only letters, digits and these characters: _ . + -'
  fi
}

make_folder() {
  local folder=$1
  [[ -d $folder ]] || mkdir -p -- "$folder" || return
  # This keeps all of .cuda-kit/ out of git status, and itself too.
  if [[ -n $outputs && $folder == "$outputs"* && ! -e ${outputs}.gitignore ]]; then
    echo '*' >"${outputs}.gitignore"
  fi
}

# require_writable FOLDER [ADVICE]: creates it, and writes in it. Only that shows a full disk.
require_writable() {
  local folder=$1 advice=${2-Copy your files to a folder of your own, and work there.}
  local trial=$folder/.trial.$BASHPID.$RANDOM error
  if error=$(make_folder "$folder" 2>&1 && { printf '%4096s' '' >"$trial"; } 2>&1); then
    rm -f -- "$trial"
    return
  fi
  rm -f -- "$trial" 2>/dev/null || true
  if [[ $error == *@(No space|quota)* ]]; then
    die_of disk-full "cannot write in $folder: ${error##*: }" \
      'Free some space, or work on a scratch file system.'
  fi
  die_of output-path-unwritable \
    "$folder is not a folder that you can write to: ${error##*: }" "$advice"
}

# replace_file PATH: standard input becomes PATH, whole or not at all.
replace_file() {
  local path=$1 new=$1.tmp$BASHPID
  if cat >"$new" && mv "$new" "$path"; then return; fi
  rm -f "$new"
  die "cannot write $path" 'Is the disk full, or are you over your quota?' \
    'If make clean ran at the same time, try again.'
}

# True for a path such as /dev/null. /dev/shm holds ordinary files.
is_device_path() { [[ $1 == /dev/* && $1 != /dev/shm/* ]]; }

# short_path PATH: prints the path as it is written from the project folder.
short_path() { printf '%s\n' "${1#"$project_dir"/}"; }
