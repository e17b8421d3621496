// Softmax. One solution.
#include <math.h>

// A block takes 8 neighbouring columns, which are 32 bytes of each row, so that a warp uses all the
// memory that it loads. Each column is shared by 32 threads, which differ in threadIdx.y.
constexpr int kColumns = 8;
constexpr int kSharers = 32;

enum Operation { kLargest, kSum };

// Combines the values of the threads of each column, and gives the result to all those threads.
__device__ float reduce_column(float value, Operation operation) {
  __shared__ float parts[kSharers][kColumns];
  const int x = threadIdx.x, y = threadIdx.y;
  parts[y][x] = value;
  __syncthreads();  // each thread reads what another thread has written
  for (int half = kSharers / 2; half > 0; half /= 2) {
    if (y < half) {
      const float other = parts[y + half][x];
      parts[y][x] = operation == kSum ? parts[y][x] + other : fmaxf(parts[y][x], other);
    }
    __syncthreads();  // the next step reads what this step wrote
  }
  const float result = parts[0][x];
  __syncthreads();  // the next call must not overwrite the result while a thread still reads it
  return result;
}

__global__ void softmax(const float *scores, int width, int height, float *probabilities) {
  const int column = blockIdx.x * kColumns + threadIdx.x;
  const int first = threadIdx.y * width + column;
  const int step = kSharers * width;
  // A thread with no column has no elements, but it must still come to every barrier.
  const int end = column < width ? height * width : 0;

  float largest = -INFINITY;
  for (int i = first; i < end; i += step) largest = fmaxf(largest, scores[i]);
  largest = reduce_column(largest, kLargest);

  // The largest exponential is now 1, so nothing overflows, and the sum is not 0.
  float sum = 0;
  for (int i = first; i < end; i += step) sum += expf(scores[i] - largest);
  sum = reduce_column(sum, kSum);

  for (int i = first; i < end; i += step) probabilities[i] = expf(scores[i] - largest) / sum;
}

void softmax_columns(const float *d_scores, int width, int height, float *d_probabilities) {
  const int blocks = (width + kColumns - 1) / kColumns;
  softmax<<<blocks, dim3(kColumns, kSharers)>>>(d_scores, width, height, d_probabilities);
}
