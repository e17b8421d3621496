# The site file that make site is drafting: its lines, its open questions, and writing it.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The file has the draft_lines first, and then the heading_lines.
draft_lines=()
heading_lines=()
# The lines of the message that lists what the user must still answer.
questions=()
# The modules that the site's modulefile loads.
pins=()

# tell LINE...: prints lines of the report. A cluster's control characters must not reach the
# terminal.
tell() { printf '  %s\n' "${@//[[:cntrl:]]/ }"; }

# comment LINE...: adds comment lines to the file.
comment() {
  local line
  for line; do draft_lines+=("# ${line//[[:cntrl:]]/ }"); done
}

# remark LINE...: adds the lines to both the report and the file.
remark() {
  tell "$@"
  comment "$@"
}

# True for a value that a settings file can hold as it is. A lone ? would be read as a question.
is_plain_value() {
  local value=$1
  if [[ -z $value || $value == '?' || $value == *[![:print:]]* ]]; then return 1; fi
  [[ $(value_in_file QUEUE " $value") == "$value" ]]
}

# only_plain_values <NAMES
only_plain_values() {
  local name
  while IFS= read -r name; do
    if is_plain_value "$name"; then printf '%s\n' "$name"; fi
  done
}

# put KEY VALUE [CANDIDATE...]: adds a setting, and names the other candidates.
put() {
  local key=$1 value=$2 candidate others=''
  if [[ -z $value ]]; then return; fi
  for candidate in "${@:3}"; do
    if [[ -n $candidate && $candidate != "$value" ]]; then others+="${others:+, }$candidate"; fi
  done
  tell "$key = $value${others:+   (alternatives: $others)}"
  if [[ -n $others ]]; then comment "Alternatives: $others"; fi
  draft_lines+=("$key = $value")
}

# put_typed KEY...: adds the values from the command line. The values in local.conf are the user's
# own, so they stay there.
put_typed() {
  local key
  for key; do
    if invocation_has "$key"; then put "$key" "$(typed_value "$key" | tail -n 1)"; fi
  done
}

# put_choice KEY [CANDIDATE...]: adds the user's value, or else the value that the draft chose.
put_choice() {
  local key=$1
  if is_given "$key"; then
    put_typed "$key"
  else
    put "$key" "${setting[$key]}" "${@:2}"
  fi
}

# put_heading CONDITION LINE...
put_heading() {
  local condition=$1
  tell "[$condition]" "${@:2}"
  heading_lines+=('' "[$condition]" "${@:2}")
}

put_pins() { pins=("$@"); }

has_saved_account() { grep -qsiE '^[^#]*account[[:blank:]]*=' local.conf "$PERSONAL_CONF"; }

# keep_account [CANDIDATE...]: an account is the user's own, so it goes in local.conf, and not in
# a file that is shared.
keep_account() {
  local file=local.conf heading=$'\n'"[SITE = ${setting[SITE]}]"
  if [[ -z ${setting[ACCOUNT]} ]] || has_saved_account; then return 0; fi
  # In a subshell, this reports the account but leaves it out of the draft.
  (put ACCOUNT "${setting[ACCOUNT]}" "$@")
  # The kit does not write in a folder of the user's own.
  if [[ -n $outputs ]]; then file=$PERSONAL_CONF; fi
  # With no heading of its own, the account would count for all sites, or fall under another heading.
  if [[ -z $outputs ]] && ! grep -qs '^[[:blank:]]*\[' local.conf; then heading=''; fi
  if mkdir -p "$(dirname -- "$file")" &&
    printf '%s\n%s\n' "$heading" "ACCOUNT = ${setting[ACCOUNT]}" >>"$file"; then
    tell "  That account will be charged. It is now in your $file."
  else
    tell "  That account could not be saved in $file, so give ACCOUNT on the command line."
  fi
}

# question KEY LINE...: the settings reader stops at this setting until the user answers it.
question() {
  local key=$1 line line_number
  comment "${@:2}"
  draft_lines+=("$key = ?")
  # write_draft puts one more line above the draft_lines.
  line_number=$((${#draft_lines[@]} + 1))
  questions+=("$(site_file):$line_number: $key = ?")
  for line in "${@:2}"; do questions+=("  ${line//[[:cntrl:]]/ }"); done
}

# create_file PATH <TEXT: writes the file whole or not at all, unless it exists already.
create_file() {
  local path=$1 new=$1.new$$
  replace_file "$new"
  mv -n "$new" "$path" 2>/dev/null || true
  if [[ -e $new ]]; then
    rm "$new"
    say "kept $path, which was already there"
  else
    say "wrote $path"
  fi
}

# prepare_own_site_root ROOT: for a user who may not write in the kit's folder.
prepare_own_site_root() {
  local root=$1 consequence="this draft is only for $project_dir"
  say "the kit's own folder is read-only, so $consequence. Staff can add it for all users."
  require_writable "${root}jobs/sites"
  require_writable "${root}modules/cuda-kit"
  if [[ ! -e ${root}modules/pin.tcl ]]; then
    replace_file "${root}modules/pin.tcl" <"${kit}modules/pin.tcl"
  fi
}

site_file_text() {
  echo "# Drafted by make site on $(date +%F), from the cluster's own answers. Edit it freely."
  printf '%s\n' "${draft_lines[@]}" "${heading_lines[@]}"
}

write_draft() {
  local root advice
  root=$(site_root)
  if [[ $root != "$kit" ]]; then prepare_own_site_root "$root"; fi
  # The modulefile comes first, because a site file would be used even without its modulefile.
  if ((${#pins[@]} > 0)); then
    modulefile_text "${setting[SITE]}" "${pins[@]}" | create_file "$(site_modulefile)"
  fi
  site_file_text | create_file "$(site_file)"
  if ((${#questions[@]} > 0)); then
    advice="Edit the file, replace each ? with your answer, and then run:  $(suggest build)"
    die "the drafted site file has open questions. $advice" "${questions[@]}"
  fi
}
