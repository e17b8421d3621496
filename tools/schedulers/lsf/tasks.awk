# Turns bjobs -w for the job `id` into the rows of scheduler_tasks. Only with `array` set has each task a log of its own.

/^Job <.*> is not found/ { answered = 1 }
$1 != id { next }
{ answered = 1; phase = phase_of($3); task = id }
array && match($0, /\[[0-9]+\] /) { task = id "_" substr($0, RSTART + 1, RLENGTH - 3) }
{ print task, phase, $3 (phase == "pending" ? ENVIRON["reason"] : "") }
END { exit !answered }
