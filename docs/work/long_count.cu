// A run that outlives the time limit. It saves its state at SIGUSR1, and goes on from there.
//
//   cuda-kit run long_count.cu MINUTES=1 CHECKPOINT=30 -- 600      600 steps of a tenth of a second
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "check.h"
#include "size.h"

constexpr int kCount = 256;
constexpr int kRunMeAgain = 75;

struct State {
  int step;
  int values[kCount];
};

// A handler may do very little, so it only sets a flag. The loop looks at the flag between steps.
static volatile sig_atomic_t time_is_short = 0;
static void on_warning(int) { time_is_short = 1; }

__global__ void add_one(int *values) { values[threadIdx.x] += 1; }

static void load(State *state) {
  FILE *file = fopen("long_count.state", "rb");
  if (!file) return;  // This is the first attempt.
  if (fread(state, sizeof *state, 1, file) != 1) errx(1, "long_count.state is cut short");
  fclose(file);
}

// Write a new file and then rename it, so that a kill cannot leave half a state.
static void save(const State *state) {
  FILE *file = fopen("long_count.new", "wb");
  if (!file || fwrite(state, sizeof *state, 1, file) != 1 || fclose(file) != 0 ||
      rename("long_count.new", "long_count.state") != 0) {
    err(1, "cannot save the state");
  }
}

int main(int argc, char **argv) {
  signal(SIGUSR1, on_warning);
  const int steps = (int)size_argument(argc, argv, 600);
  State state = {};
  load(&state);
  printf("starting at step %d of %d\n", state.step, steps);

  int *d_values;
  CHECK(cudaMalloc(&d_values, sizeof state.values));
  CHECK(cudaMemcpy(d_values, state.values, sizeof state.values, cudaMemcpyHostToDevice));
  for (; state.step < steps && !time_is_short; state.step++) {
    add_one<<<1, kCount>>>(d_values);
    CHECK_LAUNCH();
    usleep(100000);  // This stands for real work.
  }
  CHECK(cudaMemcpy(state.values, d_values, sizeof state.values, cudaMemcpyDeviceToHost));
  CHECK(cudaFree(d_values));

  if (state.step < steps) {
    save(&state);
    printf("saved at step %d\n", state.step);
    return kRunMeAgain;
  }
  for (int i = 0; i < kCount; i++) {
    if (state.values[i] != steps) errx(1, "value %d is %d, not %d", i, state.values[i], steps);
  }
  remove("long_count.state");
  printf("all %d steps are done, and the count is correct\n", steps);
  return 0;
}
