// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

struct Track {
  int length;
  float *samples;
};

Track *create_tracks(const int *h_lengths, int count);
void amplify_tracks(Track *tracks, int count, float gain);
void destroy_tracks(Track *tracks, int count);

static void expect_managed(const void *pointer, const Words &name) {
  cudaPointerAttributes attributes;
  const cudaError_t error = cudaPointerGetAttributes(&attributes, pointer);
  if (error == cudaSuccess && attributes.type == cudaMemoryTypeManaged) return;
  fail("task-not-followed",
       Words("after create_tracks, %s does not point to managed memory", name.text),
       Words("  The host and the GPU must both be able to use this pointer.\n"
             "  Allocate it with the call for managed memory, and not with malloc or cudaMalloc."));
}

static void expect_tracks(const Track *tracks, const int *lengths, int count) {
  expect_managed(tracks, Words("tracks"));
  for (int t = 0; t < count; t++) {
    expect_managed(tracks[t].samples, Words("tracks[%d].samples", t));
    if (tracks[t].length == lengths[t]) continue;
    fail("wrong-answer",
         Words("tracks[%d].length is %d, but should be %d", t, tracks[t].length, lengths[t]),
         Words("  create_tracks should have set it to h_lengths[%d].", t));
  }
}

// `before` has what the samples held before amplify_tracks.
static void expect_amplified(const Track &track, int t, const float *before, float gain) {
  int wrong = 0, first = 0;
  for (int i = track.length - 1; i >= 0; i--) {
    if (track.samples[i] == gain * before[i]) continue;
    wrong++;
    first = i;
  }
  if (wrong == 0) return;
  const float got = track.samples[first];
  fail("wrong-answer",
       Words("tracks[%d].samples[%d] is %g, but should be %g", t, first, got, gain * before[first]),
       Words("  %s\n  Wrong samples in this track: %d of %d.",
             got == before[first]
                 ? "It has not changed. Do the threads reach every sample of every track?"
                 : "It should have been multiplied by gain exactly once.",
             wrong, track.length));
}

static void try_tracks(const int *lengths, int count, float gain) {
  int total = 0;
  for (int t = 0; t < count; t++) total += lengths[t];
  trying("count = %d, with %d samples in all", count, total);
  Track *tracks = nullptr;
  const Usage creating = watch([&] { tracks = create_tracks(lengths, count); });
  expect_tracks(tracks, lengths, count);

  const Array<float> before(total, random_float, Where::kHost);
  for (int t = 0, start = 0; t < count; start += lengths[t++]) {
    for (int i = 0; i < lengths[t]; i++) tracks[t].samples[i] = before[start + i];
  }
  const Usage amplifying = watch([&] { amplify_tracks(tracks, count, gain); });
  // Nothing here waits for the GPU, since amplify_tracks must do that.
  for (int t = 0, start = 0; t < count; start += lengths[t++]) {
    expect_amplified({lengths[t], tracks[t].samples}, t, before.data + start, gain);
  }
  expect_own_kernels(amplifying, before.bytes(), 1000);

  const Usage destroying = watch([&] { destroy_tracks(tracks, count); });
  expect_method(amplifying,
                creating.largest_copy + amplifying.largest_copy + destroying.largest_copy == 0,
                "the answer is right, but it makes an explicit copy",
                "Managed memory needs no cudaMemcpy. Let the host and the kernel use it directly.");
  expect_all_freed(creating.arrays_kept + amplifying.arrays_kept + destroying.arrays_kept);
}

int main() {
  begin_check();
  const int one[] = {100}, tiny[] = {1, 1}, mixed[] = {257, 1, 3000, 1025, 40};
  try_tracks(one, 1, 2);
  try_tracks(tiny, 2, 0.5F);
  try_tracks(mixed, 5, 3);
  return pass();
}
