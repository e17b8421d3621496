# Looks after jobs/NAME.sh. A script's last line is a checksum of its name and its text, so an edit or a copy breaks it.

SEAL='# Edit freely: make then keeps this file. Checksum: '

is_unedited() {
  [[ -f $1 && ! -L $1 ]] || return 1
  local seal name=${1##*/}
  seal=$(tail -n 1 "$1") name=${name%.sh}
  [[ $seal != "$SEAL$({ echo "$1" && head -n -1 "$1"; } | cksum)" ]] || return 0
  # Version 1.0 left the name out of the checksum, so there the text must name the program.
  [[ $seal == "$SEAL$(head -n -1 "$1" | cksum)" && $(<"$1") == *@("cuda-kit: $name exited"|build/?(cpu/)"$name"[[:space:]])* ]]
}

keep_edited() {
  say "kept $1, which you have edited. For a fresh one:  mv -i $1 $1.old && make jobs"
  grep -qswF -e "$project_dir" -e "$(quote "$project_dir")" "$1" || warn "$1 does not name this folder, so it may run another folder's build"
}

# Under for_program, PROG is this program only if its settings may differ.
render_afresh() {
  [[ $1 != "${setting[PROG]}" ]] || load_template
  render "$1"
}

# write_job_scripts NAME...: renders these, renews the scripts that are already there, and says what has changed in them.
write_job_scripts() {
  local name file script old='' changed=()
  load_template
  require_writable "${outputs}jobs"
  mkdir -p "$log_dir" 2>/dev/null || warn "cannot create $log_dir, where the logs go [output-path-unwritable]"
  for name in "${programs[@]}"; do
    file=${outputs}jobs/$name.sh
    [[ " $* " == *" $name "* || -e $file ]] || continue
    script=$(for_program "$name" render_afresh "$name")
    if [[ -e $file || -L $file ]]; then
      IFS= read -r -d '' -n $((${#script} + 100)) old 2>/dev/null <"$file" || true
      [[ $old != "$script"$'\n'"$SEAL"+([0-9 ])$'\n' ]] || continue
      is_unedited "$file" || { keep_edited "$file" && continue; }
      changed+=("$file")
      name=$name awk -f "${kit}tools/job/changes.awk" "$file" - <<<"$script" >>"$scratch/changes"
    fi
    replace_file "$file" <<<"$script"$'\n'"$SEAL$(printf '%s\n' "$file" "$script" | cksum)"
    chmod +x "$file"
  done
  if ((${#changed[@]} > 0)); then
    say "changed ${changed[*]}. A setting lasts only in local.conf."
    awk -F'\t' '!seen[$1]++ { print substr($0, length($1) + 2) }' "$scratch/changes"
  fi
  [[ -z $outputs${option[SOURCE]-} ]] || return 0
  for file in jobs/*.sh; do
    name=${file#jobs/}
    if ! is_program "${name%.sh}" && is_unedited "$file"; then rm "$file"; fi
  done
}
