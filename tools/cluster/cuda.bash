# The GPUs that are here; and gpus.tsv and cuda-versions.tsv, for GPUs and toolkits that cannot be asked.
source "${BASH_SOURCE[0]%/*}/../core/shared.bash"

# Prints the compute capability of each GPU here, such as 90, one to a line.
visible_gpus() {
  if ! have nvidia-smi || [[ ${CUDA_VISIBLE_DEVICES-0} == @(|-1|NoDevFiles) ]]; then return; fi
  # Drivers before 510 cannot tell the capability, only that there is a GPU.
  { run_with_timeout nvidia-smi --query-gpu=compute_cap --format=csv,noheader || run_with_timeout nvidia-smi -L; } 2>/dev/null |
    sed -n 's/^\([0-9]*\)\.\([0-9]\)$/\1\2/p; s/^GPU [0-9].*/unknown/p' || true
}

# A sandbox with no GPU has a stand-in for nvcc. That is for compiling by hand, and never for DEVICE = gpu.
leave_out_stand_in() { [[ -z ${CUDA_KIT_STAND_IN-} ]] || PATH=${PATH//"$CUDA_KIT_STAND_IN:"/}; }

# Makes a folder with an nvcc that builds for the CPU runtime, for what is compiled by hand.
# modules/cuda-kit/sandbox puts this folder on PATH.
offer_stand_in() {
  export CUDA_KIT_STAND_IN=$scratch/stand-in
  mkdir "$CUDA_KIT_STAND_IN"
  ln -s "$kit_dir/tools" "$CUDA_KIT_STAND_IN"
  ln -s . "$CUDA_KIT_STAND_IN/bin"
  ln -s "$kit_dir/tools/cpu/stand-in-nvcc" "$CUDA_KIT_STAND_IN/nvcc"
}

# Prints the newest CUDA that this machine's driver supports. From driver 610 on, that is the "UMD" version.
driver_cuda() { run_with_timeout nvidia-smi 2>/dev/null | sed -nE 's/.*CUDA (UMD )?Version: *([0-9][0-9.]*).*/\2/p' || true; }

# Each line of standard input holds names for one GPU, the surest first, with tabs between them.
# Prints a line for each: its compute capability, `none` for another maker's, or `unknown`.
gpu_archs() { awk -f "${kit}tools/cluster/gpu-archs.awk" "${kit}tools/cluster/gpus.tsv" -; }

# cuda_limits VERSION: prints  OLDEST_GCC NEWEST_GCC LEAST_DRIVER KNOWN GPU...,  the GPUs that it builds for oldest first.
# For a CUDA newer than the table they are the last row's, and KNOWN is no. Fails for one that is older.
cuda_limits() {
  awk -F'\t' -v wanted="$1" '
    function number(version,   part) { split(version, part, "."); return part[1] * 100 + part[2] }
    /^[0-9]/ { last = number($1); if (last <= number(wanted)) { limits = $2 " " $3 " " $4; gpus = $5 } }
    END { if (gpus == "") exit 1; print limits, (last >= number(wanted) ? "yes" : "no"), gpus }' "${kit}tools/cluster/cuda-versions.tsv"
}
