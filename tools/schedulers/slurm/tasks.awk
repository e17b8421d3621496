# Turns squeue's rows of  job|ID|STATE|REASON|START  into the rows of scheduler_tasks.
# With `with_details` set, START gives way to more fields after tabs, for scheduler_own_jobs.

BEGIN { FS = "|" }
$1 != "job" { next }

# What is left as "ending": COMPLETING and STAGE_OUT hide how the job ended, though the reason may tell,
# and REVOKED means that another cluster of the federation has taken it.
{ phase = $4 == "NonZeroExitCode" ? "failed" : "ending"; sub(/\+.*/, "", $2) }
$3 == "COMPLETED" { phase = "succeeded" }
$3 ~ /^(CANCELLED|FAILED|TIMEOUT|NODE_FAIL|PREEMPTED|BOOT_FAIL|DEADLINE|OUT_OF_MEMORY)$/ { phase = "failed" }
$3 ~ /^(PENDING|EXPEDITING|REQUEUE.*|RESV_DEL_HOLD|SPECIAL_EXIT)$/ { phase = "pending" }
$3 ~ /^(RUNNING|CONFIGURING|SUSPENDED|STOPPED|RESIZING|SIGNALING)$/ { phase = "running" }
with_details { print $2 "\t" phase "\t" $3 substr($0, index($0, "\t")); next }
{ print $2, phase, $3, ($4 == "None" ? "" : $4) (phase == "pending" && $5 ~ /[0-9]/ ? "|" $5 : "") }
