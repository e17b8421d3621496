# Passes on the host compiler's messages. It leaves out the notes that only lead into the CPU
# runtime's headers, and after an error that beginners often meet it says what to do.

BEGIN {
  QUOTE = "[^A-Za-z0-9_ ]+"  # One in any locale.
  CUDA_NAME = "(cu(da)?[A-Z]|cublas|curand|CU[A-Za-z_]|__[a-z]|tex[123C]|surf[123C])[A-Za-z0-9_]*"
  HEADERS = "tools/cpu/include/"
  WHOLE_NUMBERS = "int, unsigned, long long or unsigned long long"
  TYPES["atomicAdd"] = "int, unsigned, unsigned long long, float, double, __half or __nv_bfloat16"
  TYPES["atomicSub"] = "int or unsigned"
  TYPES["atomicExch"] = "int, unsigned, unsigned long long or float"
  TYPES["atomicCAS"] = "int, unsigned, unsigned long long or unsigned short"
  TYPES["atomicInc"] = TYPES["atomicDec"] = "unsigned"
  TYPES["atomicMin"] = TYPES["atomicMax"] = WHOLE_NUMBERS
  TYPES["atomicAnd"] = TYPES["atomicOr"] = TYPES["atomicXor"] = WHOLE_NUMBERS
  LAUNCH = "A launch is  name<<<blocks, threads>>>(arguments);  " \
    "where blocks and threads are numbers or dim3s."
}

# The first part of `text` that matches, or "".
function part(text, pattern) {
  return match(text, pattern) ? substr(text, RSTART, RLENGTH) : ""
}

# CUDA has more names than lacks.txt can list; the compiler finds the others.
function missing_name(error,    words) {
  words = part(error, "error: " QUOTE CUDA_NAME QUOTE " (was not|has not been|does not name)")
  words = words part(error, "(undeclared identifier|unknown type name) " QUOTE CUDA_NAME)
  if (words != "") return part(words, CUDA_NAME)
  words = part(error, "cudaDeviceProp" QUOTE " has no member named " QUOTE "[A-Za-z0-9]+")
  return part(words, "[A-Za-z0-9]+$")
}

function advice_for(error,    name, lacks_argument) {
  name = missing_name(error)
  if (name != "")
    return "The CPU runtime has no " name ". If that is spelt right, use a real GPU: DEVICE=gpu"
  name = part(error, "atomic(Add|Sub|Exch|CAS|Inc|Dec|Min|Max|And|Or|Xor)")
  lacks_argument = error ~ name "\\([^,]*\\)"
  if (name != "" && !lacks_argument) return name " takes a pointer to " TYPES[name] "."
  if (error ~ /Launch/ && error ~ /cuda_kit::/) return LAUNCH
  if (error ~ /CUstream_st.* to .*size_t/)
    return "In <<<blocks, threads, shared_bytes, stream>>>, the stream is the fourth value."
  if (error ~ /cudaMalloc\([a-z ]+\*&,/)
    return "cudaMalloc sets your pointer, so it needs its address:  cudaMalloc(&d_x, bytes)"
  if (error ~ /conver.* to .*dim3/ || error ~ /dim3::dim3/) return LAUNCH
  if (error ~ /(operator|convert|operands).*(uint3|dim3)/)
    return "threadIdx, blockIdx, blockDim and gridDim each hold three numbers. " \
      "Choose .x, .y or .z, as in threadIdx.x"
  if (error ~ /void value not ignored/)
    return "A launch has no result. If this line is a launch, call cudaGetLastError() after it."
  if (error ~ /variable length array/)
    return "In device code, an array's size must be a constant. Use the largest size that you need."
  if (error ~ /storage size of .* constant/)
    return "A __shared__ array's size must be a constant. " \
      "To choose the size at the launch, use extern __shared__."
  return ""
}

# After an error, g++ says why each candidate does not fit. Of the runtime's, that tells little.
function should_hide(message) {
  if (message ~ /: In lambda function:$/) return 1  # As a rule it is the rewriter's.
  if (message ~ /: (error|warning): /) return is_about_runtime && message ~ "^[^ ]*" HEADERS
  return is_explained || is_about_runtime || message ~ HEADERS || message ~ /cuda_kit/
}

function print_advice() {
  if (advice != "") print "  " advice
  advice = ""
}

/note: enable pass tree-tsan/ { next }

# A message is a line that starts with a file's name, and the indented lines that quote the source.
/^[^ ].*: (fatal )?(error|warning|note): / || /^[^ ].*: +(In|required) / || /^In file included/ {
  print_advice()
  is_hidden = should_hide($0)
  if (!is_hidden && $0 ~ /: (error|warning): /) is_explained = is_about_runtime = 0
  if (!is_explained && ((!is_hidden && $0 ~ /: error: /) || $0 ~ /note: +initializing argument/)) {
    advice = advice_for($0)
    is_explained = advice != ""
  }
  if (is_hidden && $0 ~ /: note: /) is_about_runtime = 1
  sub(/cuda_kit::Launch(::Launch)?/, "<<<...>>>")
}

!is_hidden { print }

END { print_advice() }
