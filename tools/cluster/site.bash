# Finds a site's files, and loads the settings for it.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# site_root [NAME]: prints what stands before jobs/sites/ and modules/ for that site.
# Where the kit is read-only, a drafted site goes into the project.
site_root() {
  local file=jobs/sites/${1-${setting[SITE]}}.conf
  if [[ -e $kit$file ]] || [[ -w ${kit}jobs/sites && ! -e $outputs$file ]]; then
    echo "$kit"
  else
    echo "$outputs"
  fi
}

site_file() { echo "$(site_root "$@")jobs/sites/${1-${setting[SITE]}}.conf"; }

# load_settings [SITE]: fills `setting`, and chooses the scheduler. Given a site, it leaves out the
# user's own files. On a cluster that no site file describes, SITE is left empty.
load_settings() {
  local scheduler site why apply=apply_user_layers
  # The user's files may name the site.
  apply_user_layers
  site=${1-${setting[SITE]}}
  why="set by ${origin[SITE]}"
  if (($# > 0)); then apply=apply_layers; fi
  if [[ -z $site ]]; then
    detect_site
    read -r scheduler site why <<<"$(detected_site)"
  fi
  if [[ -n $site ]]; then
    apply_site "$site" "$apply"
  else
    set_setting SCHEDULER "$scheduler" 'this machine'
  fi
  set_setting SITE "$site" "$why"
  choose_device
  choose_build_dir
  use_scheduler "${setting[SCHEDULER]}"
}

# apply_site NAME APPLY: APPLY is apply_layers or apply_user_layers.
apply_site() {
  local site=$1 apply=$2 file
  file=$(site_file "$site")
  if [[ ! -e $file ]]; then
    setting_error SITE "has no file ${kit}jobs/sites/$site.conf" \
      "The sites are: $(basename -a -s .conf "${kit}"jobs/sites/*.conf | paste -sd ' ')" \
      "To draft the file, run this on that cluster:  $(suggest site "SITE=$site")"
  fi
  select_headings_for SITE "$site"
  "$apply" "$file"
  # Add the lessons' MEMORY values only if the site says how to ask for memory. Another site
  # might refuse the request.
  if [[ ${setting[MEMORY_REQUEST]} == -* ]]; then "$apply" "${kit}jobs/lessons.conf" "$file"; fi
  if [[ -z ${setting[SCHEDULER]} ]]; then
    die "$file names no scheduler" 'Add a line such as:  SCHEDULER = slurm'
  fi
}

choose_device() {
  if [[ ${setting[DEVICE]} != auto ]]; then return; fi
  if [[ -n $(cached visible_gpus) ]]; then
    set_setting DEVICE gpu
  else
    set_setting DEVICE cpu 'no GPU is visible here'
  fi
}

choose_build_dir() {
  local source=${option[SOURCE]-} checksum
  build_dir=${outputs}build
  if [[ ${setting[DEVICE]} == cpu ]]; then build_dir+=/cpu; fi
  # A SOURCE gets a folder of its own, unless no other program or folder could have its name.
  if [[ -z $source ]]; then return; fi
  if [[ -n $outputs && $source != */* && ${setting[PROG]} != cpu ]]; then return; fi
  checksum=$(cksum <<<"$source")
  build_dir+=/.from/${checksum%% *}
}

# True if these two programs' settings may differ.
either_has_heading() { has_heading "PROG=$1" || has_heading "PROG=$2"; }

# use_program NAME: makes it PROG, with the settings under its heading.
use_program() {
  local name=$1
  if [[ $name != "${setting[PROG]}" ]] && either_has_heading "$name" "${setting[PROG]}"; then
    select_headings_for PROG "$name"
    load_settings
  fi
  set_setting PROG "$name"
}

# use_settings_of NAME: is meant for a subshell. It makes NAME the PROG only if a heading may
# change a setting.
use_settings_of() {
  local name=$1
  if [[ $name == "${setting[PROG]}" ]]; then return; fi
  # ARGS are meant for PROG alone, unless they stand under this program's heading.
  set_setting ARGS ''
  if either_has_heading "$name" "${setting[PROG]}"; then
    use_program "$name"
    set_setting ARGS "$(headed_arguments)"
  fi
}

# for_program NAME COMMAND...: runs it in a subshell that has that program's settings.
for_program() (
  use_settings_of "$1"
  "${@:2}"
)
