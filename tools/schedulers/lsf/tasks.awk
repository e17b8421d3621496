# Turns bjobs -w for the job `id` into the rows of scheduler_tasks. Only with `array` set has each task a log of its own.

/^Job <.*> is not found/ { answered = 1 }
$1 != id { next }
{ answered = 1; phase = "running"; task = id }
array && match($0, /\[[0-9]+\] /) { task = id "_" substr($0, RSTART + 1, RLENGTH - 3) }
$3 == "DONE" { phase = "succeeded" }
$3 ~ /^(EXIT|ZOMBI)$/ { phase = "failed" }
$3 == "UNKWN" { phase = "unreachable" }
$3 ~ /^(PEND|PSUSP|WAIT|PROV)$/ { phase = "pending" }
{ print task, phase, $3 (phase == "pending" ? ENVIRON["reason"] : "") }
END { exit !answered }
