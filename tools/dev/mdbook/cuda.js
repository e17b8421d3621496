// mdBook's highlighter knows C++ but not CUDA. This adds CUDA's words, and colours those blocks.

hljs.registerLanguage("cuda", () => {
  const language = hljs.getLanguage("cpp").rawDefinition();
  language.aliases = [];
  language.keywords.keyword += " __global__ __device__ __host__ __shared__ __constant__";
  language.keywords.keyword += " __managed__ __restrict__ __forceinline__ __launch_bounds__";
  language.keywords.built_in += " threadIdx blockIdx blockDim gridDim warpSize dim3";
  language.keywords.built_in += " __syncthreads __syncwarp __threadfence";
  return language;
});

for (const block of document.querySelectorAll("code.language-cuda")) {
  hljs.highlightBlock(block);
}
