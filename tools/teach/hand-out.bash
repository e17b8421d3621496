# Before the exercises are handed out, by make dist or make install.

warn_of_answers() {
  local file
  for file in $(cksum exercises/*/exercise.cu </dev/null | grep -vxFf "${kit}tools/teach/handed-out.txt" | grep -o 'exercises/.*'); do
    warn "$file goes in as it stands, which is not as tools/teach/handed-out.txt has it. Is your answer in it?" \
      "If not, note it:  cksum $file >> ${kit}tools/teach/handed-out.txt"
  done
}
