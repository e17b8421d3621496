# The site file that make site is drafting: its lines, its open questions, and writing it.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

draft_lines=() heading_lines=() questions=() pins=()

# tell TEXT: one line of the report. A cluster's words must not steer the terminal.
tell() { printf '  %s\n' "${@//[[:cntrl:]]/ }"; }

comment() {
  local line
  for line; do draft_lines+=("# ${line//[[:cntrl:]]/ }"); done
}

# remark TEXT...: for the report and the file alike.
remark() { tell "$@" && comment "$@"; }

# only_plain_values <NAMES: keeps the names from the cluster that a settings file can hold as they are.
only_plain_values() {
  local name
  while IFS= read -r name; do
    if [[ $name != @(|\?|*[![:print:]]*) && $(value_in_file QUEUE " $name") == "$name" ]]; then printf '%s\n' "$name"; fi
  done
}

# put KEY VALUE [CANDIDATE...]: adds a setting, and names the other candidates.
put() {
  local candidate others=''
  [[ -n $2 ]] || return 0
  for candidate in "${@:3}"; do [[ $candidate == @("$2"|) ]] || others+="${others:+, }$candidate"; done
  tell "$1 = $2${others:+   (alternatives: $others)}"
  if [[ -n $others ]]; then comment "Alternatives: $others"; fi
  draft_lines+=("$1 = $2")
}

# put_typed KEY...: values from the command line. Those in local.conf are the user's own, and stay there.
put_typed() {
  local key
  for key; do
    if invocation_has "$key"; then put "$key" "$(typed_value "$key" | tail -n 1)"; fi
  done
}

# put_choice KEY [CANDIDATE...]: the user's value, or else the draft's.
put_choice() { if is_given "$1"; then put_typed "$1"; else put "$1" "${setting[$1]}" "${@:2}"; fi; }

# put_heading CONDITION LINE...
put_heading() {
  tell "[$1]" "${@:2}"
  heading_lines+=('' "[$1]" "${@:2}")
}

put_pins() { pins=("$@"); }

# keep_account [CANDIDATE...]: an account is the user's own, so it goes in local.conf, not in a file to share.
keep_account() {
  local file=local.conf
  if [[ -z ${setting[ACCOUNT]} ]] || grep -qsiE '^[^#]*account[[:blank:]]*=' local.conf "$PERSONAL_CONF"; then return; fi
  (put ACCOUNT "${setting[ACCOUNT]}" "$@")
  # A folder that is no working copy is not the kit's to write in.
  if [[ -n $outputs ]]; then
    mkdir -p "${PERSONAL_CONF%/*}" && printf '\n%s' "[SITE = ${setting[SITE]}]" >>"$PERSONAL_CONF" && file=$PERSONAL_CONF
  elif grep -qs '^[[:blank:]]*\[' local.conf; then
    printf '\n%s' "[SITE = ${setting[SITE]}]" >>local.conf
  fi
  printf '\n%s\n' "ACCOUNT = ${setting[ACCOUNT]}" >>"$file"
  tell "  That account will be charged. It is now in your $file."
}

# question KEY TEXT...: the settings reader stops at this line until it is answered.
question() {
  local line
  comment "${@:2}"
  draft_lines+=("$1 = ?")
  # One more for the file's heading.
  questions+=("$(site_file):$((${#draft_lines[@]} + 1)): $1 = ?")
  for line in "${@:2}"; do questions+=("  ${line//[[:cntrl:]]/ }"); done
}

# create_file PATH: standard input becomes PATH, whole or not at all, unless there already is one.
create_file() {
  replace_file "$1.new$$"
  mv -n "$1.new$$" "$1" 2>/dev/null || true
  if [[ -e $1.new$$ ]]; then rm "$1.new$$" && say "kept $1, which was already there"; else say "wrote $1"; fi
}

# The modulefile comes first, since a site that lacked it would be used all the same.
write_draft() {
  local root
  root=$(site_root)
  if [[ $root != "$kit" ]]; then
    say "the kit's own folder is read-only, so this draft is for $project_dir alone. Staff can add it for everybody."
    require_writable "${root}jobs/sites" && require_writable "${root}modules/cuda-kit"
    [[ -e ${root}modules/pin.tcl ]] || replace_file "${root}modules/pin.tcl" <"${kit}modules/pin.tcl"
  fi
  if ((${#pins[@]} > 0)); then modulefile_text "${setting[SITE]}" "${pins[@]}" | create_file "$(site_modulefile)"; fi
  printf '%s\n' "# Drafted by make site on $(date +%F), from the cluster's own answers. Edit it freely." "${draft_lines[@]}" "${heading_lines[@]}" |
    create_file "$(site_file)"
  ((${#questions[@]} == 0)) || die "the cluster did not tell everything. Replace each ? with its answer, then run $(suggest build)" "${questions[@]}"
}
