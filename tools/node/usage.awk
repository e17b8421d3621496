# Sums up the samples of usage.bash, as lines for the job's record. It leaves out what is not known.
# `elapsed` and `cpu` are the job's ticks by the clock and on the cores.
#
#   name,NAME                                  a GPU of the job
#   gpu,SECONDS,INDEX,PERCENT,USED,TOTAL       one GPU, with its memory in MB
#   host,TICKS,KB                              all of the job's processes

function is_number(text) { return text ~ /^[0-9]+$/ }

function joined(list, item) { return list (list == "" ? "" : " ") item }

BEGIN { FS = " *, *" }

$1 == "name" && !has_name[$2]++ { names = names (names == "" ? "" : ",") $2 }

$1 == "host" {
  if ($2 + 0 > cpu + 0) cpu = $2
  if ($3 + 0 > kilobytes) kilobytes = $3 + 0
}

# nvidia-smi writes [N/A] for a figure that a GPU does not give.
$1 == "gpu" && is_number($3) && is_number($4) {
  if (!($3 in seconds)) gpus[++gpu_count] = $3
  seconds[$3] += $2
  busy[$3] += $2 * $4
}

$1 == "gpu" && is_number($5) && is_number($6) && $5 + 0 >= gpu_used + 0 {
  gpu_used = $5
  gpu_total = $6
}

END {
  if (names != "") print "GPU = " names
  printf "SECONDS_USED = %.0f\n", (elapsed < 100 ? 1 : elapsed / 100)
  if (elapsed >= 100) printf "CORES_USED = %.2f\n", cpu / elapsed
  if (kilobytes) printf "MEMORY_USED = %.0fM\n", kilobytes / 1024 + 0.5
  for (n = 1; n <= gpu_count; n++) {
    # One sample says nothing about a whole job.
    if (seconds[gpus[n]] < 2) continue
    percents = joined(percents, sprintf("%.1f", busy[gpus[n]] / seconds[gpus[n]]))
    if (busy[gpus[n]] == 0) idle = joined(idle, gpus[n])
  }
  if (percents != "") print "GPU_BUSY_PERCENT = " percents
  if (idle != "") print "IDLE_GPUS = " idle
  if (gpu_total != "") print "GPU_MEMORY_USED = " gpu_used "M\nGPU_MEMORY_TOTAL = " gpu_total "M"
}
