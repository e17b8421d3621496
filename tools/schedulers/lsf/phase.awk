# Turns LSF's word for a job's state into a phase of scheduler_tasks.
function phase_of(state) {
  if (state == "DONE") return "succeeded"
  if (state ~ /^(EXIT|ZOMBI)$/) return "failed"
  if (state == "UNKWN") return "unreachable"
  return state ~ /^(PEND|PSUSP|WAIT|PROV)$/ ? "pending" : "running"
}
