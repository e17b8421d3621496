# Version 1.0 kept no markers. Its outputs are known by the records that it kept beside them.

# Gives those outputs markers, with no notes: they stay for the jobs that are queued, and are built afresh when next asked for.
adopt_version_1() {
  local folder file name
  [[ -z $outputs ]] || return 0
  for folder in build build/cpu build/cpu/.asan; do
    [[ -f $folder/.flags/.compiler ]] || continue
    for file in "$folder"/.headers/{src,src/*,tests/bench}/*.d "$folder"/.objects/*/{*.cu.o,*.cpp.o,*.c.o,*.mod,fortran.o}; do
      name=${file#"$folder"/.*/} name=${name#@(src|tests/bench)/} name=${name%%/*} name=${name%.@(cu|c).d}
      if is_built_with "$folder/$name" "$file"; then adopt "$folder/$name"; fi
      adopt "$file"
    done
    for file in src/*.cuf; do if grep -qs "^$file" "$folder/.flags/.sources"; then adopt "$folder/$(basename "$file" .cuf)"; fi; done
    for file in "$folder"/.runtime/{rewrite,runtime.o} "$folder"/.flags/{*.mod,.sources}; do adopt "$file"; done
    rm -f "$folder/.flags/.compiler"
    remove_empty_folders "$folder/.flags/"
  done
  file=build/cuda-kit-1.0.0.tar.gz
  if [[ -f $file ]] && tar -tf "$file" cuda-kit-1.0.0/tools/lib/kit &>/dev/null; then adopt "$file"; fi
}

# is_built_with BINARY RECORD: once its source has gone, a much later binary of that name is somebody else's.
is_built_with() {
  [[ $(head -c 4 "$1" 2>/dev/null | tr -d '\0') == $'\177ELF' ]] &&
    { compgen -G "src/${1##*/}?(.c|.cu)" >/dev/null || (($(stat -c %Y "$1") - $(stat -c %Y "$2") < 600)); }
}

adopt() { if [[ -f $1 && ! -L $1 ]]; then mkdir -p "$WRITTEN" && : >>"$(marker_for "$1")"; fi; }
