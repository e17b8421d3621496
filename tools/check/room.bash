# Tells if a folder can take a job's files. Doctor writes nothing, so it asks the file system,
# which does not show a quota.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

LITTLE_ROOM_KB=10240
FEW_FILES=100

print_fault() { echo "$1$FIELD$2$FIELD$3"; }

# folder_fault FOLDER: prints  LEVEL KIND TEXT,  or nothing if it can be written to or be made.
folder_fault() {
  local folder=$1 format='%b %a %S %c %d' blocks free_blocks block_size inodes free_inodes free_kb
  while [[ ! -e $folder && ! -L $folder ]]; do folder=$(dirname -- "$folder"); done
  if [[ ! -d $folder || ! -w $folder || ! -x $folder ]]; then
    print_fault error output-path-unwritable 'is not a folder that you can write to'
    return
  fi
  # root may also use the blocks that are kept back.
  if ((EUID == 0)); then format=${format/a/f}; fi
  # Bash 4.2 hands down the IFS of a caller's read.
  IFS=' ' read -r blocks free_blocks block_size inodes free_inodes \
    < <(stat -f -c "$format" -- "$folder" 2>/dev/null) || return 0
  free_kb=$((free_blocks * block_size / 1024))
  # A file system that does not count gives a total of 0.
  if ((blocks > 0 && free_blocks == 0)); then
    print_fault error disk-full 'is on a full disk'
  elif ((inodes > 0 && free_inodes == 0)); then
    print_fault error disk-full 'is on a disk that has no inodes left, so no file can be made'
  elif ((blocks > 0 && free_kb < LITTLE_ROOM_KB)); then
    print_fault warning disk-full "is on a disk with only $free_kb KB left"
  elif ((inodes > 0 && free_inodes > 0 && free_inodes < FEW_FILES)); then
    print_fault warning disk-full \
      "is on a disk with only $free_inodes inodes left, and each new file needs an inode"
  fi
}
