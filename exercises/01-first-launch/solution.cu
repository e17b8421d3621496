// A first launch. One solution.

__global__ void square(const float *in, float *out) {
  const int i = threadIdx.x;
  out[i] = in[i] * in[i];
}

// n is from 1 to 1024. The d_ says that these arrays are on the GPU, the "device", already.
void square_all(const float *d_in, float *d_out, int n) {
  square<<<1, n>>>(d_in, d_out);  // one block of n threads
}
