# make verify's one job: what it can build, the command that runs it all, and the report.

# One source that does not compile must not hide the rest, so after a failed build each is tried alone.
build_one_by_one() {
  local name buildable=()
  for name in "${programs[@]}"; do
    if build_programs --if-possible "$name" &>/dev/null; then
      buildable+=("$name")
    else
      { sed 's/^/  /' "$scratch/errors" && echo "verify-failure $name it does not build"; } >>"$scratch/unbuilt"
    fi
  done
  ((${#buildable[@]} > 0)) && build_programs --if-possible "${buildable[@]}" >/dev/null
}

# Prints the job's log for verify_report, and after it the programs that were not in the job.
verify_log() {
  show_logs | fold -b -w 70000
  echo
  cat "$scratch/unbuilt" 2>/dev/null || true
  left_out_programs | sed 's/^/verify-left-out /'
}

verify_command() {
  # A tenth of the time is kept for starting and reporting.
  local name guard words=("${kit}tools/node/verify" $((${setting[MINUTES]:-15} * 54)))
  for name in $(built_programs); do
    guard=''
    if [[ ${setting[BUILD_IN_JOB]} == yes ]] && program_needs "$name"; then
      guard="test -e $build_dir/$name || { echo 'its needs: line is not met here'; exit 77; }; "
    fi
    words+=("$name" "$guard$(program_command "$name")")
  done
  quote "${words[@]}"
}

# XML takes no control character, no broken UTF-8, nothing that UTF-16 cannot hold, and neither U+FFFE nor U+FFFF.
xml_characters() {
  tr -d '\000-\010\013-\037' | iconv -c -f UTF-8 -t UTF-16LE | iconv -f UTF-16LE -t UTF-8 | sed $'s/\xef\xbf[\xbe\xbf]//g' || true
}

# verify_report ID [EXPECTED_NAMES] <LOG: prints the table and writes the JUnit file. Fails if any program did.
verify_report() {
  local status=0
  {
    echo "verify-fact site ${setting[SITE]}"
    if [[ ${setting[DEVICE]} == cpu ]]; then echo 'verify-fact device the CPU runtime, not a GPU'; fi
    cat
  } | xml_characters | expected=${2-} junit=$scratch/junit.xml awk -f "${kit}tools/job/verify-report.awk" || status=$?
  replace_file "$log_dir/verify.$1.xml" <"$scratch/junit.xml"
  say "JUnit report: $(shown "$log_dir")/verify.$1.xml"
  return "$status"
}

# From cron, a broken module or a refused job must leave a report too.
report_early_failure() {
  [[ ! -e $scratch/junit.xml && -d $log_dir ]] || return 0
  {
    sed 's/^/  /' "$scratch/errors" 2>/dev/null || true
    echo 'verify-failure job it was not built, not accepted or not waited for'
  } | verify_report "${job[id]-$(date +%s)-$$}" | tail -n 1
}
