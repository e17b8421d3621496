# Looks after jobs/NAME.sh. The last line of a script is its seal: a checksum of its name and its
# text. An edit or a copy breaks the seal, and the script is then the user's.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

SEAL='# Edit freely: make then keeps this file. Checksum: '

text_above_seal() { head -n -1 "$1"; }
name_and_text_above_seal() { echo "$1" && text_above_seal "$1"; }

is_unedited() {
  local file=$1 name=${1##*/} checksum
  [[ -f $file ]] || return 1
  checksum=$(tail -n 1 "$file")
  [[ $checksum == "$SEAL"* ]] || return 1
  checksum=${checksum#"$SEAL"}
  if is_kit_file "$file" "$checksum" name_and_text_above_seal; then return 0; fi
  # Version 1.0 left the name out of the checksum. There, the text must name the program.
  name=${name%.sh}
  is_kit_file "$file" "$checksum" text_above_seal &&
    [[ $(<"$file") == *@("cuda-kit: $name exited"|build/?(cpu/)"$name"[[:space:]])* ]]
}

# render_with_own_settings NAME: is meant for a subshell.
render_with_own_settings() {
  local name=$1 prog_before=${setting[PROG]}
  use_settings_of "$name"
  if [[ ${setting[PROG]} != "$prog_before" ]]; then load_template; fi
  render "$name"
}

# is_current FILE SCRIPT: true if the file holds this script and a seal.
is_current() {
  local file=$1 script=$2 old=''
  IFS= read -r -d '' -n $((${#script} + 100)) old 2>/dev/null <"$file" || true
  [[ $old == "$script"$'\n'"$SEAL"+([0-9 ])$'\n' ]]
}

say_edited_script_is_kept() {
  local file=$1 renew
  renew="mv -i $file $file.old && $(suggest jobs)"
  say "kept $file, which you have edited. To get a new script:  $renew"
  if ! grep -qswF -e "$project_dir" -e "$(quote "$project_dir")" "$file"; then
    warn "$file does not name this folder, so it may run another folder's build"
  fi
}

# write_sealed FILE SCRIPT
write_sealed() {
  local file=$1 script=$2 checksum
  checksum=$(printf '%s\n' "$file" "$script" | cksum)
  replace_file "$file" <<<"$script"$'\n'"$SEAL$checksum"
  chmod +x "$file"
}

# write_job_scripts NAME...: writes these programs' scripts, and renews those that already exist.
# Call load_template first.
write_job_scripts() {
  local wanted=" $* " name file script changed=() changes=''
  require_writable "${outputs}jobs"
  if ! make_folder "$log_dir" 2>/dev/null; then
    warn "cannot create $log_dir, where the logs go [output-path-unwritable]"
  fi
  hide_logs_from_git "$@"
  for name in "${programs[@]}"; do
    file=${outputs}jobs/$name.sh
    if [[ $wanted != *" $name "* && ! -e $file ]]; then continue; fi
    script=$(render_with_own_settings "$name")
    if [[ ! -e $file && ! -L $file ]]; then
      write_sealed "$file" "$script"
    elif is_current "$file" "$script"; then
      continue
    elif is_unedited "$file"; then
      changed+=("$file")
      changes+=$(name=$name awk -f "${kit}tools/job/changes.awk" "$file" - <<<"$script")$'\n'
      write_sealed "$file" "$script"
    else
      say_edited_script_is_kept "$file"
    fi
  done
  if ((${#changed[@]} > 0)); then
    say "changed ${changed[*]}. To keep a setting for later commands, put it in local.conf."
    awk -F '\t' 'NF && !seen[$1]++ { print substr($0, length($1) + 2) }' <<<"$changes"
  fi
  # Only then does `programs` hold all of the project's programs.
  if [[ -z $outputs && -z ${option[SOURCE]-} ]]; then remove_scripts_without_program; fi
}

remove_scripts_without_program() {
  local file name
  for file in jobs/*.sh; do
    name=${file#jobs/}
    if ! is_program "${name%.sh}" && is_unedited "$file"; then rm "$file"; fi
  done
}
