// One program, many sizes: each task of a job array times an add ten times larger than the last.
//
//   make run PROG=sweep ARRAY=6              1,000 to 100,000,000 elements
//   make run PROG=sweep ARRAY=3 ARGS=50      the size is that of task 1
#include <stdio.h>

#include "check.h"
#include "size.h"
#include "timer.h"
#include "verify.h"

constexpr unsigned kThreads = 256;

__global__ void add(const float *a, const float *b, float *c, size_t n) {
  const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) c[i] = a[i] + b[i];
}

// Every task runs the same command. Only this number, from the scheduler, tells them apart.
static int task_number() {
  const char *text = getenv("SLURM_ARRAY_TASK_ID");
  if (!text) text = getenv("PBS_ARRAY_INDEX");
  if (!text) text = getenv("CUDA_KIT_TASK");  // The kit sets this one where there is no scheduler.
  const char *lsf = getenv("LSB_JOBINDEX");
  if (!text && lsf && strcmp(lsf, "0") != 0) text = lsf;  // LSF gives an ordinary job the index 0
  if (!text) {
    printf("Not in a job array, so this is task 1. For six sizes:  make run PROG=sweep ARRAY=6\n");
    return 1;
  }
  char *end;
  const long task = strtol(text, &end, 10);
  if (*end != '\0' || task < 1 || task > 15) {
    errx(1, "this is task '%s', but sizes go with tasks 1 to 15. Try:  make run PROG=sweep ARRAY=6",
         text);
  }
  return (int)task;
}

int main(int argc, char **argv) {
  size_t n = size_argument(argc, argv, 1000);
  require_gpu();
  const int task = task_number();
  for (int earlier = 1; earlier < task; earlier++) {
    n *= 10;
    if (n > 1ULL << 48) errx(1, "task %d does not fit in any memory; give a smaller ARRAY", task);
  }

  float *d_a, *d_b, *d_c;
  const size_t bytes = n * sizeof(float);
  CHECK(cudaMalloc(&d_a, bytes));
  CHECK(cudaMalloc(&d_b, bytes));
  CHECK(cudaMalloc(&d_c, bytes));
  fill_device(d_a, n, 1);
  fill_device(d_b, n, 2);
  CHECK(cudaMemset(d_c, 0xff, bytes));  // NaNs, so that an unwritten element fails

  const unsigned blocks = (n + kThreads - 1) / kThreads;
  const auto launch = [&] { add<<<blocks, kThreads>>>(d_a, d_b, d_c, n); };
  launch();
  CHECK_LAUNCH();
  verify_device(d_c, n, [](size_t i) { return sample(i, 1) + sample(i, 2); });

  char label[64];
  snprintf(label, sizeof label, "task %d: n = %zu", task, n);
  report_speed(label, 3 * bytes, launch);

  CHECK(cudaFree(d_a));
  CHECK(cudaFree(d_b));
  CHECK(cudaFree(d_c));
  return 0;
}
