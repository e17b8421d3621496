# Puts a release into an install, and keeps what staff have added or changed there.

# The checksums of the files as the last install wrote them. A ! marks a file that staff had
# changed before they installed it.
INSTALLED_LIST=.installed
# The checksums that the site files and templates have had in any release, and the kit's own pages.
SHIPPED_LIST=tools/release/shipped.txt

# By a file's path: its line in the install's list, its checksum in the install as that is now,
# and its checksum in the new release.
declare -A installed=() present=() released=()
# By a folder's path: the names of the files that the new release replaces there, each after a /.
declare -A replaced_in=()

is_staffs_to_edit() { [[ $1 == @(jobs|modules/cuda-kit|src|exercises)/* ]]; }

# checksums_in FOLDER
checksums_in() {
  (cd "$1" && find . -type f ! -name "$INSTALLED_LIST" -printf '%P\0' | sort -z | xargs -r -0 cksum)
}

# is_as_installed FOLDER PATH: true if nobody has edited it since the last install.
is_as_installed() {
  local checksum=${installed[$2]-}
  is_kit_file "$1/$2" "${checksum#!}"
}

# was_changed_before_install NEW_TREE PATH: true for a file of the kit's that staff have edited.
was_changed_before_install() {
  local tree=$1 path=$2 shipped
  [[ $path == @(jobs|modules)/* ]] || return 1
  shipped=$(listed_checksums "$tree/$SHIPPED_LIST" "$path")
  [[ -n $shipped ]] && ! is_kit_file "$tree/$path" "$shipped"
}

# is_staffs_own FOLDER PATH MARK: true if the install's file must stay. MARK is the new file's !.
is_staffs_own() {
  local folder=$1 path=$2 mark=$3
  is_staffs_to_edit "$path" && [[ -e $folder/$path || -L $folder/$path ]] || return 1
  if ! is_as_installed "$folder" "$path"; then return 0; fi
  # Staff edited it in an earlier clone. Only a file that they have edited again replaces it.
  [[ ${installed[$path]} == !* && -z $mark ]]
}

was_removed_by_staff() {
  local folder=$1 path=$2
  [[ $path == @(jobs/sites|modules/cuda-kit)/* && -n ${installed[$path]-} ]] &&
    [[ ! -e $folder/$path && ! -L $folder/$path ]]
}

# plan_file NEW_TREE FOLDER PATH: updates its line in `installed`, and adds it to `replaced_in`.
plan_file() {
  local tree=$1 folder=$2 path=$3 mark='' dotted_path
  if was_changed_before_install "$tree" "$path"; then mark='!'; fi
  if [[ ${present[$path]-} == "${released[$path]}" ]]; then
    : # It is already there.
  elif was_removed_by_staff "$folder" "$path"; then
    say "left out $folder/$path, which you had removed"
  elif is_staffs_own "$folder" "$path" "$mark"; then
    say "kept your own $folder/$path"
    installed[$path]=${installed[$path]-0 0}
    return
  else
    if [[ -f $folder/$path ]] && ! is_as_installed "$folder" "$path"; then
      cp -p --backup=numbered "$folder/$path" "$folder/$path.yours"
      say "replacing $folder/$path. Your edited file is kept as $path.yours"
    fi
    # With ./ before it, a file at the top has a folder too.
    dotted_path=./$path
    replaced_in[${dotted_path%/*}]+=/${path##*/}
  fi
  installed[$path]=$mark${released[$path]}
}

# remove_old_file NEW_TREE FOLDER PATH: for a file that the last install had and this one lacks.
remove_old_file() {
  local tree=$1 folder=$2 path=$3
  if is_staffs_to_edit "$path" || [[ ! -e $folder/$path ]]; then return; fi
  # A page that no release has had is one that staff added.
  if [[ $path == docs/* && -z $(listed_checksums "$tree/$SHIPPED_LIST" "$path") ]] ||
    ! is_as_installed "$folder" "$path"; then
    say "kept your own $folder/$path"
  else
    rm "$folder/$path"
  fi
}

# install_release NEW_TREE FOLDER
install_release() {
  local tree=$1 folder=$2 sum size path paths=()
  : >>"$folder/$INSTALLED_LIST"
  while read -r sum size path; do installed[$path]="$sum $size"; done <"$folder/$INSTALLED_LIST"
  while read -r sum size path; do present[$path]="$sum $size"; done < <(checksums_in "$folder")
  while read -r sum size path; do
    released[$path]="$sum $size"
    paths+=("$path")
  done < <(checksums_in "$tree")

  for path in "${paths[@]}"; do plan_file "$tree" "$folder" "$path"; done
  put_files "$tree" "$folder"
  for path in "${!installed[@]}"; do
    if [[ -z ${released[$path]-} ]]; then remove_old_file "$tree" "$folder" "$path"; fi
  done
  for path in "${paths[@]}"; do
    printf '%s\n' "${installed[$path]} $path"
  done | replace_file "$folder/$INSTALLED_LIST"
}

# was_installed_without_solutions FOLDER
was_installed_without_solutions() {
  local list=$1/$INSTALLED_LIST
  grep -qs ' exercises/' "$list" && ! grep -q ' exercises/.*/solution\.' "$list"
}

# remove_installed_solutions FOLDER: after install_release. Those that staff have edited stay.
remove_installed_solutions() {
  local folder=$1 file
  for file in "$folder"/exercises/*/solution.*; do
    if is_as_installed "$folder" "${file#"$folder"/}"; then rm "$file"; fi
  done
}

# put_files NEW_TREE FOLDER: it renames copies, because somebody may be running an old file.
# All are copied first, so that a full disk leaves the old release whole. Each copy is made below
# its own folder, whose group and ACL it then inherits.
put_files() {
  local tree=$1 folder=$2 subfolder names staging
  for subfolder in "${!replaced_in[@]}"; do
    IFS=/ read -ra names <<<"${replaced_in[$subfolder]#/}"
    staging=$folder/$subfolder/.new.$$
    staging_folders+=("$staging")
    if ! mkdir -p "$staging" || ! copy_files "$tree/$subfolder" "$staging" "${names[@]}"; then
      die "cannot write in $folder/${subfolder#./}" \
        'If the disk is full, free some space. Then install again.'
    fi
  done
  for staging in "${staging_folders[@]}"; do move_files_up "$staging"; done
}

staging_folders=()
remove_staging_folders() { rm -rf "${staging_folders[@]}"; }
on_exit remove_staging_folders

# copy_files FROM TO NAME...
copy_files() {
  local from=$1 to=$2
  shift 2
  cp --preserve=mode -t "$to" "${@/#/$from/}"
}

move_files_up() {
  local folder=$1
  mv -f -t "${folder%/*}" "$folder"/{*,.[!.]*}
}

# path_modulefile PREFIX: prints the modulefile that puts the command on PATH.
path_modulefile() {
  cat <<MODULEFILE
#%Module
module-whatis "cuda-kit: builds, submits and explains GPU jobs. Type: cuda-kit --help"
prepend-path PATH $1/bin
# This outlasts the module, which Lmod replaces with the one that pins a site.
if {[module-info mode load]} { setenv CUDA_KIT_BIN $1/bin }
MODULEFILE
}
