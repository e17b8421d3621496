// A sparse product. One solution.

constexpr int kThreads = 128;

// CSR makes it easy to walk along a row, but not down a column. So each thread takes a row, and
// adds each of the row's products to the element of y that the product belongs to.
__global__ void scatter_rows(const int *row_starts, const int *columns, const float *values,
                             int rows, const float *x, float *y) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  if (row >= rows) return;
  const float factor = x[row];
  const int end = row_starts[row + 1];
  for (int entry = row_starts[row]; entry < end; entry++) {
    // Other rows have entries in the same column.
    atomicAdd(&y[columns[entry]], values[entry] * factor);
  }
}

// d_row_starts has rows + 1 elements. d_columns and d_values have `entries` elements.
// d_x has `rows` elements, and d_y has `width` elements, one for each column.
void multiply_transposed(const int *d_row_starts, const int *d_columns, const float *d_values,
                         int rows, int width, int entries, const float *d_x, float *d_y) {
  // The kernel cannot clear y itself: one block might clear what another block has already added.
  cudaMemset(d_y, 0, width * sizeof(float));
  if (entries == 0) return;
  const int blocks = (rows + kThreads - 1) / kThreads;
  scatter_rows<<<blocks, kThreads>>>(d_row_starts, d_columns, d_values, rows, d_x, d_y);
}
