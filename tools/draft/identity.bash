# Names the site that make site drafts, and says how it will be detected.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

refuse_to_overwrite() {
  die "$(site_file "$1") already describes ${2:-the site $1}, and $(suggest site) overwrites nothing" \
    "Edit that file, or draft another beside it:  $(suggest site SITE=another-name)"
}

# Keeps what the user has said about the cluster, and drops what concerns only one job.
read_answers() {
  local key
  apply_user_layers
  for key in "${!setting[@]}"; do
    [[ $key == @(SITE|SCHEDULER|QUEUE|GPU_REQUEST|MEMORY_REQUEST|ACCOUNT|ACCOUNT_REQUEST|DIRECTIVE|MINUTES|MODULE_INIT|CUDA_ARCHS|DRIVER_CUDA|NVCC) &&
      -n ${setting[$key]} ]] || reset_settings "$key"
  done
  log_dir=$project_dir/logs
}

draft_identity() {
  local name=${setting[SITE]} scheduler matching cluster rule base count=1
  [[ ! -e $(site_file "$name") ]] || refuse_to_overwrite "$name"
  detect_site
  read -r scheduler matching _ <<<"$(detected_site)"
  [[ $scheduler != local ]] ||
    die 'there is no scheduler here to ask' "Run $(suggest site) on the cluster's login node. This machine needs no site:  $(suggest run)"
  [[ -n $name || -z $matching ]] || refuse_to_overwrite "$matching" 'this cluster'
  is_given SCHEDULER || set_setting SCHEDULER "$scheduler"
  [[ ${setting[SCHEDULER]} != local ]] || setting_error SCHEDULER 'has nothing to ask' "This machine needs no site:  $(suggest run)"
  use_scheduler "${setting[SCHEDULER]}"
  { scheduler_is_here && cluster=$(scheduler_cluster_name); } || die "this machine has no ${setting[SCHEDULER]} to ask"
  rule=$(only_plain_values <<<"cluster $cluster" | grep ' .') || rule="host $(full_host_name)"

  if [[ -z $name ]]; then
    base=$(sed 's/[^a-z0-9_]\{1,\}/-/g; s/^-//; s/-$//' <<<"${cluster,,}") name=${base:=cluster}
    # A file with this very rule comes from another make, started at the same moment.
    while [[ -e $(site_file "$name") ]] && ! grep -qxF "DETECT = $rule" "$(site_file "$name")"; do name=$base-$((++count)); done
  fi
  set_setting SITE "$name"
  say "asking ${setting[SCHEDULER]} and the module system about $name; nothing is submitted"
  if [[ -z $matching ]]; then
    put DETECT "$rule"
  else
    # Two sites that match are an error, which would stop every make.
    remark "No DETECT, since the site $matching already matches this cluster."
    tell "To use this one for good:  $(how_to_keep "SITE = $name")"
  fi
  put SCHEDULER "${setting[SCHEDULER]}"
}
