// The struct is copied to the device, but its pointer still points at the host. [illegal-address]
#include "arrays.h"

struct Matrix {
  size_t width;
  float *elements;
};

__global__ void diagonal(const Matrix *m, float *out) {
  int i = threadIdx.x;
  out[i] = m->elements[i * m->width + i];  // here
}

int main() {
  const int n = 48;
  std::vector<float> values(n * n, 1.0f);
  Matrix m = {n, values.data()};
  float *d_elements = device_array<float>(n * n), *d_out = device_array<float>(n);
  must(cudaMemcpy(d_elements, m.elements, n * n * sizeof(float), cudaMemcpyHostToDevice));
#ifdef MENDED
  m.elements = d_elements;
#endif
  Matrix *d_m = device_array<Matrix>(1);
  must(cudaMemcpy(d_m, &m, sizeof(Matrix), cudaMemcpyHostToDevice));
  diagonal<<<1, n>>>(d_m, d_out);
  int status = check_device(d_out, n, one);
  free_all({d_m, d_elements, d_out});
  return status;
}
