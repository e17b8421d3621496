# Sums traffic by kernel, from make profile's CSV on the CPU runtime or from ncu's raw CSV.
# Prints  KERNEL,LOAD_REQUESTS,LOAD_SECTORS,STORE_REQUESTS,STORE_SECTORS,SHARED_LOAD_PASSES,SHARED_STORE_PASSES
# With -v metrics=1 it prints what to ask ncu for instead.

BEGIN {
  count = split("l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum " \
    "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum " \
    "l1tex__data_pipe_lsu_wavefronts_mem_shared_op_ld.sum l1tex__data_pipe_lsu_wavefronts_mem_shared_op_st.sum", metric, " ")
  if (metrics) {
    for (i = 1; i <= count; i++) printf "%s%s", metric[i], i < count ? "," : "\n"
    exit
  }
}

function add(name, i, value) {
  gsub(/^void |\(int\)|[" ]/, "", name)
  sub(/\(.*/, "", name)
  sub(/^[a-z_]*::/, "", name)
  gsub(/,/, ";", name)
  gsub(/[",]/, "", value)
  if (!(name in seen)) order[++kernels] = name
  seen[name]
  total[name, i] += value
}

/^"ID"/ { for (n = split($0, field, /","|"$/); n > 0; n--) column[field[n]] = n }
/^"[0-9]+","/ {
  split($0, field, "\",\"")
  for (i = 1; i <= count; i++) add(field[column["Kernel Name"]], i, field[column[metric[i]]])
}
match($0, /,[^,]*\.(cu|h),[0-9,]+$/) {
  split(substr($0, RSTART + 1), field, ",")
  for (i = 1; i <= count; i++) add(substr($0, 1, RSTART - 1), i, field[i + 2])
}

END {
  for (k = 1; k <= kernels; k++) {
    printf "%s", order[k]
    for (i = 1; i <= count; i++) printf ",%d", total[order[k], i]
    print ""
  }
}
