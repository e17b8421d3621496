# What a release is made of, for make dist and make install.

RELEASE_PATHS=(.ci .clang-format .clang-tidy .editorconfig .gitattributes .gitignore .shellcheckrc CONTRIBUTING.md LICENSE Makefile
  README.md VERSION docs exercises jobs/README.md jobs/lessons.conf jobs/sites jobs/templates modules src tests tools)

# pack_release TAR_OPTION...: from a working copy, the lessons and exercises are its own.
pack_release() {
  local path paths=()
  for path in "${RELEASE_PATHS[@]}"; do
    if [[ $path == @(src|exercises) && -d $path && -z $outputs ]]; then paths+=(-C "$project_dir" "$path"); else paths+=(-C "$kit_dir" "$path"); fi
  done
  # A link would lead nowhere on another machine, so what it points to goes in.
  tar --create --dereference --hard-dereference --owner=0 --group=0 --numeric-owner --mode=u+w,a+rX,go-w \
    --exclude='*~' --exclude='.#*' --exclude='.*.sw?' --exclude=a.out --exclude='*.o' "$@" "${paths[@]}" ||
    die 'cannot pack the files above' 'A link must lead to a file.'
}

# unpack_release FOLDER
unpack_release() {
  pack_release --file "$scratch/release.tar"
  mkdir -p "$1"
  tar --extract --preserve-permissions --no-same-owner --file "$scratch/release.tar" -C "$1" || die "cannot write $1" 'Is the disk full?'
}
