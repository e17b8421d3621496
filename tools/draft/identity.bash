# Names the site that make site drafts, and says how it will be detected.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# The settings that describe a cluster, and not just one job.
SITE_ANSWERS=(SITE SCHEDULER QUEUE GPU_REQUEST MEMORY_REQUEST ACCOUNT ACCOUNT_REQUEST DIRECTIVE
  MINUTES MODULE_INIT CUDA_ARCHS DRIVER_CUDA NVCC)

# Keeps what the user has said about the cluster, and resets every other setting.
read_answers() {
  local key
  apply_user_layers
  for key in "${!setting[@]}"; do
    if [[ " ${SITE_ANSWERS[*]} " != *" $key "* || -z ${setting[$key]} ]]; then
      reset_settings "$key"
    fi
  done
  log_dir=$project_dir/logs
}

# refuse_to_overwrite SITE SUBJECT
refuse_to_overwrite() {
  local site=$1 subject=$2
  die "$(site_file "$site") already describes $subject, and $(suggest site) overwrites nothing" \
    "Edit that file, or draft a site with another name:  $(suggest site SITE=another-name)"
}

# use_scheduler_to_ask DETECTED: the user's choice comes before the scheduler that was detected.
use_scheduler_to_ask() {
  local detected=$1
  if ! is_given SCHEDULER; then set_setting SCHEDULER "$detected"; fi
  if [[ ${setting[SCHEDULER]} == local ]]; then
    setting_error SCHEDULER 'means that there is no scheduler to ask, so no site can be drafted' \
      "To run on this machine, you need no site file:  $(suggest run)"
  fi
  use_scheduler "${setting[SCHEDULER]}"
}

# detect_rule_for CLUSTER: prints the value for DETECT.
detect_rule_for() {
  local cluster=$1
  only_plain_values <<<"cluster $cluster" | grep ' .' || echo "host $(full_host_name)"
}

# is_name_taken NAME RULE: a file that has this very rule does not count. It comes from another
# make site, which was started at the same moment.
is_name_taken() {
  local name=$1 rule=$2
  [[ -e $(site_file "$name") ]] && ! grep -qxF "DETECT = $rule" "$(site_file "$name")"
}

# free_site_name CLUSTER RULE: prints a name such as gadi, or gadi-2 if that is taken.
free_site_name() {
  local cluster=$1 rule=$2 base name number=1
  base=$(sed 's/[^a-z0-9_]\{1,\}/-/g; s/^-//; s/-$//' <<<"${cluster,,}")
  base=${base:-cluster}
  name=$base
  while is_name_taken "$name" "$rule"; do
    number=$((number + 1))
    name=$base-$number
  done
  echo "$name"
}

draft_identity() {
  local name=${setting[SITE]} scheduler matching_site cluster rule
  if [[ -e $(site_file "$name") ]]; then refuse_to_overwrite "$name" "the site $name"; fi
  detect_site
  read -r scheduler matching_site _ <<<"$(detected_site)"
  if [[ $scheduler == local ]]; then
    die 'there is no scheduler here to ask' \
      "To draft a site file, run this on the cluster's login node:  $(suggest site)" \
      "To run on this machine, you need no site file:  $(suggest run)"
  fi
  if [[ -z $name && -n $matching_site ]]; then
    refuse_to_overwrite "$matching_site" 'this cluster'
  fi
  use_scheduler_to_ask "$scheduler"
  if ! scheduler_is_here || ! cluster=$(scheduler_cluster_name); then
    die "this machine has no ${setting[SCHEDULER]} to ask, so no site can be drafted"
  fi

  rule=$(detect_rule_for "$cluster")
  if [[ -z $name ]]; then name=$(free_site_name "$cluster" "$rule"); fi
  set_setting SITE "$name"
  say "asking ${setting[SCHEDULER]} and the module system about $name; nothing is submitted"
  if [[ -z $matching_site ]]; then
    put DETECT "$rule"
  else
    # Two sites that match are an error, which would stop every make.
    remark "DETECT is left out, since the site $matching_site already matches this cluster."
    tell "To use the new site from now on:  $(how_to_keep "SITE = $name")"
  fi
  put SCHEDULER "${setting[SCHEDULER]}"
}
