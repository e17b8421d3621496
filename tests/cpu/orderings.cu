// Right programs that a checker could take for wrong ones. An argument names one thing to leave
// out, which makes it wrong.
#include <string.h>

#include "expect.h"

static const char *left_out = "";
static bool has(const char *name) { return strcmp(left_out, name) != 0; }

// ---- In a kernel -------------------------------------------------------------------------------

__global__ void swap_in_halves(int *out, unsigned step) {
  __shared__ int values[32];
  values[threadIdx.x] = 1;
  __syncwarp(threadIdx.x < 16 ? 0xffffU : 0xffff0000U);
  out[threadIdx.x] = values[threadIdx.x ^ step];
}

// Lane 2 never meets lane 0, but meets lane 1, which has.
__global__ void pass_along(int *out) {
  __shared__ int value;
  if (threadIdx.x == 0) value = 5;
  if (threadIdx.x < 2) __syncwarp(3);
  if (threadIdx.x > 0) __syncwarp(6);
  if (threadIdx.x == 2) *out = value;
}

__global__ void reuse_after_shuffle(int *out, bool shuffles) {
  __shared__ int values[32];
  values[threadIdx.x] = 1;
  __syncwarp();
  int value = values[31 - threadIdx.x];
  if (shuffles) value += __shfl_xor_sync(~0U, value, 31);
  values[threadIdx.x] = value;
  out[threadIdx.x] = values[threadIdx.x];
}

__device__ void rotate(int *out, unsigned n) {
  __shared__ int values[64];
  if (threadIdx.x >= n) return;
  values[threadIdx.x] = 1;
  __syncthreads();
  out[threadIdx.x] = values[(threadIdx.x + 1) % n];
}

__global__ void return_early(int *out, unsigned n, bool is_one_barrier) {
  if (threadIdx.x >= 48) return;
  if (is_one_barrier || threadIdx.x < 16) {  // NOLINT(bugprone-branch-clone)
    __syncthreads();
  } else {
    __syncthreads();
  }
  rotate(out, n);
}

__global__ void return_below(int *out, bool all_wait) {
  if (all_wait || threadIdx.x < 32) __syncthreads();
  if (threadIdx.x != 0) return;
  *out = 1;
}

__global__ void set_flag(int *flag, bool is_same_value) { *flag = is_same_value ? 1 : threadIdx.x; }

__global__ void own_bytes(char *bytes, unsigned per_byte) {
  bytes[threadIdx.x / per_byte] = static_cast<char>(threadIdx.x);
}

__global__ void retry(int *sum, int *most, bool is_atomic) {
  for (int old = *sum, assumed = old - 1; old != assumed;) {
    assumed = old;
    old = atomicCAS(sum, assumed, assumed + 1);
  }
  const int value = static_cast<int>(threadIdx.x % 7);
  if (value > *most) {
    if (is_atomic) atomicMax(most, value);
    if (!is_atomic) *most = value;
  }
}

__global__ void count_from_zero(int *out, bool waits) {
  __shared__ int count;
  if (threadIdx.x == 0) count = 0;
  if (waits) __syncthreads();
  atomicAdd(&count, 1);
  __syncthreads();
  if (threadIdx.x == 0) *out = count;
}

// Each thread's part is fenced by thread 0, after a barrier.
__global__ void last_block_sums(volatile int *parts, unsigned *done, int *sum, int fence) {
  parts[blockIdx.x * blockDim.x + threadIdx.x] = 1;
  __syncthreads();
  if (threadIdx.x != 0) return;
  if (fence == 1) __threadfence();
  if (fence == 2) __threadfence_block();
  const bool is_last = atomicInc(done, gridDim.x - 1) == gridDim.x - 1;
  if (fence == 3) __threadfence();
  if (!is_last) return;
  int total = 0;
  for (unsigned i = 0; i < gridDim.x * blockDim.x; i++) total += parts[i];
  *sum = total;
  *done = 0;
}

__global__ void under_lock(int *lock, int *count) {
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  __threadfence();
  *count += 1;
  __threadfence();
  atomicExch(lock, 0);
}

// words[0] is the message, and words[1] says that it is there.
__global__ void send(int *words, bool fences) {
  volatile int *is_sent = words + 1;
  if (blockIdx.x == 0) {
    words[0] = 9;
    if (fences) __threadfence();
    *is_sent = 1;
  } else {
    while (*is_sent == 0) {
    }
    __threadfence();
    words[2] = words[0];
  }
}

__global__ void start_by_exchange(int *flag) { atomicExch(flag, 1); }

__global__ void fence_for_barrier(int *out, bool waits) {
  __shared__ volatile int values[64];
  values[threadIdx.x] = 1;
  __threadfence_block();
  if (waits) __syncthreads();
  out[threadIdx.x] = values[threadIdx.x / 2];
}

static void check_kernels() {
  const Results<int> out(256), sum(1), most(1), lock(1), words(3);
  const Results<unsigned> done(1);
  const Results<char> bytes(32);
  swap_in_halves<<<1, 32>>>(out.device, has("half-warp") ? 1 : 16);
  pass_along<<<1, 3>>>(out.device);
  EXPECT(out[0] == 5);
  reuse_after_shuffle<<<1, 32>>>(out.device, has("shuffle"));
  return_early<<<1, 64>>>(out.device, 40, has("one-barrier"));
  return_below<<<1, 64>>>(out.device, has("whole-block"));
  set_flag<<<2, 64>>>(out.device, has("same-value"));
  own_bytes<<<1, 32>>>(bytes.device, has("own-byte") ? 1 : 2);
  retry<<<2, 64>>>(sum.device, most.device, has("atomic-max"));
  EXPECT(sum[0] == 128 && most[0] == 6);
  count_from_zero<<<1, 64>>>(out.device, has("barrier-before-atomic"));
  const int fence = !has("fence") ? 0 : !has("device-fence") ? 2 : !has("fence-first") ? 3 : 1;
  last_block_sums<<<4, 64>>>(out.device, done.device, sum.device, fence);
  under_lock<<<4, 1>>>(lock.device, sum.device);
  EXPECT(sum[0] == 260);
  send<<<2, 1>>>(words.device, has("fence-before-flag"));
  EXPECT(words[2] == 9);
  fence_for_barrier<<<1, 64>>>(out.device, has("barrier-after-fence"));
  int *fresh = nullptr;
  OK(cudaMalloc(&fresh, sizeof(int)));
  start_by_exchange<<<1, 2>>>(fresh);
}

// ---- Between streams, and with the host --------------------------------------------------------

__global__ void add_one(const int *in, int *out) { out[threadIdx.x] = in[threadIdx.x] + 1; }

static void check_streams() {
  const Results<int> a(4), b(4), c(4);
  cudaStream_t one = nullptr, two = nullptr;
  cudaEvent_t event = nullptr;
  OK(cudaStreamCreateWithFlags(&one, has("blocking") ? cudaStreamDefault : cudaStreamNonBlocking));
  OK(cudaStreamCreate(&two));
  OK(cudaEventCreate(&event));
  add_one<<<1, 4, 0, one>>>(a.device, b.device);  // After the default stream's fills.

  // Both streams read a. The first may overwrite it only when the second is done.
  add_one<<<1, 4, 0, two>>>(a.device, c.device);
  OK(cudaEventRecord(event, two));
  if (has("event")) OK(cudaStreamWaitEvent(one, event, 0));
  add_one<<<1, 4, 0, one>>>(b.device, a.device);

  int *pinned = nullptr, pageable[4] = {};
  OK(cudaMallocHost(&pinned, 2 * sizeof pageable));
  OK(cudaMemcpyAsync(pageable, a.device, sizeof pageable, cudaMemcpyDeviceToHost, one));
  EXPECT(pageable[3] == 2);
  OK(cudaMemcpyAsync(pinned, a.device, sizeof pageable, cudaMemcpyDeviceToHost, one));
  pinned[4] = 1;  // No copy touches this one.
  OK(cudaStreamSynchronize(has("right-stream") ? one : two));
  memcpy(pageable, pinned, sizeof pageable);

  if (!has("late-event")) OK(cudaEventRecord(event, two));
  OK(cudaMemcpyAsync(c.device, pinned, sizeof pageable, cudaMemcpyHostToDevice, two));
  if (has("late-event")) OK(cudaEventRecord(event, two));
  float milliseconds = 0;
  if (has("wait-for-event")) OK(cudaEventSynchronize(event));
  OK(cudaEventElapsedTime(&milliseconds, event, event));
  pinned[0] = 0;
  EXPECT(c[0] == 2);
}

static void check_waits() {
  const Results<int> a(4), b(4), c(4);
  cudaStream_t one = nullptr, two = nullptr;
  cudaEvent_t event = nullptr;
  OK(cudaStreamCreate(&one));
  OK(cudaStreamCreate(&two));
  OK(cudaEventCreate(&event));

  // Now it is the later reader that overwrites a. An event stands only for its last recording.
  add_one<<<1, 4, 0, one>>>(a.device, b.device);
  add_one<<<1, 4, 0, two>>>(a.device, c.device);
  OK(cudaEventRecord(event, one));
  if (!has("last-recording")) OK(cudaEventRecord(event, two));
  OK(cudaStreamWaitEvent(two, event, 0));
  add_one<<<1, 4, 0, two>>>(c.device, a.device);
  EXPECT(a[0] == 2);  // The default stream waits for the others.

  // A copy to ordinary memory waits for all that is before it in its stream.
  int *pinned = nullptr, pageable = 0;
  OK(cudaMallocHost(&pinned, sizeof(int)));
  OK(cudaMemcpyAsync(pinned, a.device, sizeof(int), cudaMemcpyDeviceToHost, one));
  OK(cudaMemcpyAsync(&pageable, b.device, sizeof(int), cudaMemcpyDeviceToHost, one));
  EXPECT(*pinned + pageable == 3);
}

// ---- Unwritten memory, and failed calls --------------------------------------------------------

struct Padded {
  char tag;
  double value;
};

__global__ void fill_fields(Padded *out, bool fills_all = true) {
  out[threadIdx.x].tag = 'x';
  if (fills_all) out[threadIdx.x].value = 1;
}

__global__ void first_to_second(Padded *array) { array[1] = array[0]; }

static void check_copies() {
  Padded *first = nullptr, *second = nullptr, host[4];
  OK(cudaMalloc(&first, sizeof host));
  OK(cudaMalloc(&second, sizeof host));
  fill_fields<<<1, 3>>>(first, has("field"));
  first_to_second<<<1, 1>>>(first);
  OK(cudaMemcpy(second, first, sizeof host, cudaMemcpyDeviceToDevice));
  OK(cudaMemcpy(host, second, (has("written-part") ? 3 : 4) * sizeof(Padded),
                cudaMemcpyDeviceToHost));

  if (cudaSetDevice(99) != cudaSuccess) cudaGetLastError();
  if (!has("look-at-result")) {
    cudaError_t error = ::cudaSetDevice(99);  // NOLINT(clang-analyzer-deadcode.DeadStores)
    error = cudaDeviceSynchronize();
    OK(error);
    return;
  }
  fill_fields<<<1, 2048>>>(first);
  if (has("look-at-error")) EXPECT(cudaGetLastError() != cudaSuccess);
}

int main(int argc, char **argv) {
  if (argc > 1) left_out = argv[1];
  check_kernels();
  check_streams();
  check_waits();
  check_copies();
  puts("orderings: right");
  return 0;
}
