# Puts a release into an install, and keeps what staff have added or changed there.

# The checksums of the files as the last install wrote them. A ! marks one that the installer had changed beforehand.
RECORD=.installed

is_staffs_to_edit() { [[ $1 == @(jobs|modules/cuda-kit|src|exercises)/* ]]; }

checksums() { (cd "$1" && find . -type f ! -name "$RECORD" -printf '%P\0' | sort -z | xargs -0 -r cksum); }

# install_release NEW_TREE FOLDER
install_release() {
  local sum size path line record=''
  local -A installed=() present=() shipped=() is_new=()
  while read -r sum size path; do installed[$path]="$sum $size"; done < <(cat "$2/$RECORD" 2>/dev/null)
  while read -r sum size path; do present[$path]="$sum $size"; done < <(checksums "$2")
  while read -r sum size path; do shipped[$path]="$sum $size"; done <"$1/tools/release/shipped.txt"
  while read -r sum size path; do
    is_new[$path]=yes line="$sum $size"
    [[ ${shipped[$path]-$line} == "$line" ]] || line=!$line
    if [[ ${present[$path]-} == "$sum $size" ]]; then
      :
    elif [[ $path == @(jobs/sites|modules/cuda-kit)/* && -n ${installed[$path]-} && ! -e $2/$path && ! -L $2/$path ]]; then
      say "left out $2/$path, which you had removed"
    elif [[ -e $2/$path || -L $2/$path ]] && is_staffs_to_edit "$path" &&
      [[ -z ${installed[$path]-} || ${present[$path]-a link} != "${installed[$path]#!}" || ${installed[$path]} == !* && $line != !* ]]; then
      say "kept your own $2/$path"
      line=${installed[$path]-0 0}
    else
      if [[ -n ${present[$path]-} && ${installed[$path]-} != ?(\!)"${present[$path]}" ]]; then
        cp -p --backup=numbered "$2/$path" "$2/$path.yours" && say "replaced $2/$path. Your edited one is now $path.yours"
      fi
      put_file "$1/$path" "$2/$path"
    fi
    record+="$line $path"$'\n'
  done < <(checksums "$1")
  for path in "${!installed[@]}"; do
    [[ -n ${is_new[$path]-} ]] || is_staffs_to_edit "$path" || rm -f "$2/$path"
  done
  printf %s "$record" | replace_file "$2/$RECORD"
}

# put_file FROM TO: by a rename, since somebody may be running the old one.
put_file() {
  { [[ -d ${2%/*} ]] || mkdir -p "${2%/*}"; } && cp --preserve=mode "$1" "$2.new$$" && mv -f "$2.new$$" "$2" && return
  rm -f "$2.new$$"
  die "cannot write $2" 'If the disk is full, free some space. Then install again.'
}

# path_modulefile PREFIX
path_modulefile() {
  printf '%s\n' '#%Module' 'module-whatis "cuda-kit: builds, submits and explains GPU jobs. Type: cuda-kit --help"' "prepend-path PATH $1/bin" \
    '# This outlasts the module, which Lmod replaces with the one that pins a site.' "if {[module-info mode load]} { setenv CUDA_KIT_BIN $1/bin }"
}
