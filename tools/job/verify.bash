# The one job of make verify: what it can build, the command that runs it all, and the report.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# What the report is to say of the programs that did not build.
build_failures=''

# One source that does not compile must not hide the rest. So after a failed build, this tries
# each program alone, and then builds the good ones for the job.
build_one_by_one() {
  local name buildable=()
  for name in "${programs[@]}"; do
    build_programs --if-possible "$name" &>/dev/null
    if build_succeeded; then
      buildable+=("$name")
    else
      build_failures+=$(build_result errors | sed 's/^/  /')$'\n'
      build_failures+="verify-failure $name it does not build"$'\n'
    fi
  done
  if ((${#buildable[@]} > 0)); then build_for_job --if-possible "${buildable[@]}" >/dev/null; fi
}

# Prints the job's log for verify_report, and then the programs that were not in the job.
verify_log() {
  local log=$scratch/verify-output nodes
  show_rest_of_output | fold -b -w 70000 >"$log"
  # A node's lines start with @NODE. Put each node's lines together, in their own order.
  grep -a '^@' "$log" | sort -s -V -k 1,1 || true
  grep -av '^@' "$log" || true
  echo
  nodes=$(grep -aE '^node [^ ]+$' "$log" | sort -u | wc -l) || true
  if ((nodes > 0 && nodes < setting[NODES])); then
    echo "verify-failure job it asked for ${setting[NODES]} nodes, and was given $nodes"
  fi
  printf %s "$build_failures"
  build_result left-out | sed 's/^/verify-left-out /'
}

# built_programs_that mpi|single: prints those that need MPI, or the others.
built_programs_that() {
  local wanted=$1 name kind
  for name in $(built_programs); do
    if program_needs "$name" mpi; then kind=mpi; else kind=single; fi
    if [[ $kind == "$wanted" ]]; then echo "$name"; fi
  done
}

# verify_step NAME: prints the name, and then the line that runs the program.
verify_step() {
  local name=$1 guard=''
  if [[ ${setting[BUILD_IN_JOB]} == yes ]] && program_needs "$name"; then
    guard="test -e ${job[folder]:-$build_dir}/$name ||"
    guard+=" { echo 'something on its needs: line is missing here'; exit 77; }; "
  fi
  printf '%s\n' "$name" "$guard$(program_command "$name")"
}

verify_steps() {
  local name
  for name in $(built_programs_that "$1"); do for_program "$name" verify_step "$name"; done
}

# Prints the job's command. A program runs on each GPU of each node, but an MPI program runs once.
verify_command() {
  local single mpi lines seconds mpi_seconds gpus=${setting[GPUS]} plan
  mapfile -t single < <(verify_steps single)
  mapfile -t mpi < <(verify_steps mpi)
  # A tenth of the time is kept for starting and reporting. The runs share the rest.
  seconds=$((${setting[MINUTES]:-15} * SECONDS_PER_MINUTE * 9 / 10))
  mpi_seconds=$((seconds * ${#mpi[@]} / (${#single[@]} * gpus + ${#mpi[@]})))
  lines=${kit}tools/node/verify-gpus
  if ((setting[NODES] > 1)); then lines=$(scheduler_on_each_node "$lines"); fi
  if ((${#mpi[@]} > 0)); then
    lines+=$'\nSTATUS=$?\n'$(quote "${kit}tools/node/verify" "$mpi_seconds" "${mpi[@]}")
    lines+=" && exit \$STATUS"
  fi
  # With no scheduler, nothing has promised the job a number of GPUs.
  if [[ ${setting[SCHEDULER]} == local ]]; then gpus=1; fi
  plan=$(printf '%s\n' $((seconds - mpi_seconds)) "$gpus" "${single[@]}")
  quote env "CUDA_KIT_VERIFY=$plan" bash -c "$lines"
}

# The one job needs as much memory as its hungriest program.
ask_for_most_memory() {
  local name size where
  for name in "${programs[@]}"; do
    if ! has_heading "PROG=$name" MEMORY; then continue; fi
    read -r size where < <(for_program "$name" print_memory_setting)
    if (($(in_megabytes "$size") > $(in_megabytes "${setting[MEMORY]}"))); then
      set_setting MEMORY "$size" "$where"
    fi
  done
}

print_memory_setting() { echo "${setting[MEMORY]:-0M} ${origin[MEMORY]}"; }

# XML takes no control character, no broken UTF-8, nothing beyond UTF-16, and no U+FFFE or U+FFFF.
keep_xml_characters() {
  tr -d '\000-\010\013-\037' | iconv -c -f UTF-8 -t UTF-16LE | iconv -f UTF-16LE -t UTF-8 |
    sed $'s/\xef\xbf[\xbe\xbf]//g' || true
}

# verify_report ID [SINGLE_PROGRAMS MPI_PROGRAMS] <LOG: prints the table, and writes the JUnit file.
# Fails if any program has failed.
verify_report() {
  local file=$log_dir/verify.$1.xml single_names=${2-} mpi_names=${3-} status=0
  {
    echo "verify-fact site ${setting[SITE]}"
    if [[ ${setting[DEVICE]} == cpu ]]; then
      echo 'verify-fact device the CPU runtime, not a GPU'
    fi
    cat
  } | keep_xml_characters |
    on_each_gpu=$single_names once=$mpi_names junit=$scratch/junit.xml \
      awk -f "${kit}tools/job/verify-results.awk" -f "${kit}tools/job/verify-report.awk" ||
    status=$?
  replace_file "$file" <"$scratch/junit.xml"
  say "JUnit report: $(short_path "$file")"
  return "$status"
}

# failure_of NAME TABLE: prints that program's output and its row, as the log of a failed job.
failure_of() {
  local name=$1 table=$2
  awk -v "name=$name" '
    /^[^ ]/ { is_its_output = /^The output of / && ($4 == name || $4 == name ":") }
    is_its_output && sub(/^  /, "") { print; next }
    $1 == name && $2 == "FAILED"' "$table"
  echo "cuda-kit: $name exited with status 1"
}

# Under cron, a broken module or a refused job must leave a report too.
report_early_failure() {
  if [[ -e $scratch/junit.xml || ! -d $log_dir ]]; then return; fi
  {
    { build_result errors && cat "$scratch/submit-errors"; } 2>/dev/null | sed 's/^/  /' || true
    echo 'verify-failure job it was not built, or not accepted, or the kit did not see it end'
  } | verify_report "${job[id]-$(date +%s)-$$}" | tail -n 1
}
