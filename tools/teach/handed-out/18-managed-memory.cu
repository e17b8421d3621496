// Managed memory. The task is in task.md, beside this file. Check your work: make learn
#include <stdlib.h>

struct Track {
  int length;
  float *samples;
};

// Track t gets room for h_lengths[t] samples.
Track *create_tracks(const int *h_lengths, int count) {
  // TODO: a kernel cannot use this memory.
  Track *tracks = (Track *)malloc(count * sizeof(Track));
  for (int t = 0; t < count; t++) {
    tracks[t].length = h_lengths[t];
    tracks[t].samples = (float *)malloc(h_lengths[t] * sizeof(float));
  }
  return tracks;
}

void amplify_tracks(Track *tracks, int count, float gain) {
  // TODO: let the GPU do this.
  for (int t = 0; t < count; t++) {
    for (int i = 0; i < tracks[t].length; i++) tracks[t].samples[i] *= gain;
  }
}

void destroy_tracks(Track *tracks, int count) {
  // TODO
  for (int t = 0; t < count; t++) free(tracks[t].samples);
  free(tracks);
}
