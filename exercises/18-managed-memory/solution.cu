// Managed memory. One solution.

struct Track {
  int length;
  float *samples;
};

// Track t gets room for h_lengths[t] samples.
Track *create_tracks(const int *h_lengths, int count) {
  // The kernel follows two pointers to reach a sample, so both must point to managed memory.
  Track *tracks;
  cudaMallocManaged(&tracks, count * sizeof(Track));
  for (int t = 0; t < count; t++) {
    tracks[t].length = h_lengths[t];
    cudaMallocManaged(&tracks[t].samples, h_lengths[t] * sizeof(float));
  }
  return tracks;
}

// Each row of blocks takes one track. The grid-stride loop suits a track of any length.
__global__ void amplify(Track *tracks, float gain) {
  const Track track = tracks[blockIdx.y];
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  for (int i = first; i < track.length; i += gridDim.x * blockDim.x) track.samples[i] *= gain;
}

void amplify_tracks(Track *tracks, int count, float gain) {
  amplify<<<dim3(4, count), 256>>>(tracks, gain);
  cudaDeviceSynchronize();  // there is no cudaMemcpy to wait for the kernel
}

void destroy_tracks(Track *tracks, int count) {
  // The samples go first, because the pointers to them are inside the array of tracks.
  for (int t = 0; t < count; t++) cudaFree(tracks[t].samples);
  cudaFree(tracks);
}
