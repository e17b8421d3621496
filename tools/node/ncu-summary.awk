# Sums ncu's raw CSV, one row a launch, into one row a kernel, the costliest first.

BEGIN { FS = "\",\"" }

function number(text) {
  gsub(/[",]/, "", text)
  return text + 0
}

/^==(ERROR|WARNING)==/ && !/unmodified GPU clocks/ { print }

/^"ID"/ {
  sub(/"$/, "")
  for (i = 1; i <= NF; i++) column[$i] = i
}

/^"[0-9]/ {
  kernel = $column["Kernel Name"]
  ms = number($column["gpu__time_duration.sum"]) / 1e6
  launches[kernel]++
  time[kernel] += ms
  memory[kernel] += ms * number($column["dram__throughput.avg.pct_of_peak_sustained_elapsed"])
  total += ms
}

END {
  if (total == 0) {
    print "ncu timed no kernel, so there is no table to show."
    exit
  }
  print "\n share         ms  launches  memory busy  kernel"
  fflush()
  by_time = "sort -k2,2nr"
  for (kernel in time) {
    busy = time[kernel] > 0 ? memory[kernel] / time[kernel] : 0
    printf "%5.1f%% %10.3f %9d %11.1f%% %s\n", 100 * time[kernel] / total, time[kernel],
      launches[kernel], busy, " " substr(kernel, 1, 58) | by_time
  }
  close(by_time)
  print "This table leaves out the memory copies."
  print "ncu slows the program down, so trust only this table, and not the program's own timers."
}
