// Divergence. The task is in task.md, beside this file. Check your work: make learn

constexpr int kReadings = 32;
constexpr int kThreads = 128;

// In each of the four arrays, reading k of a station is element  k * n + station.

__device__ float total_rain(const float *rain, int n, int station) {
  float total = 0;
  for (int k = 0; k < kReadings; k++) total += rain[k * n + station];
  return total;
}

__device__ float top_wind(const float *wind, int n, int station) {
  float top = wind[station];
  for (int k = 1; k < kReadings; k++) top = fmaxf(top, wind[k * n + station]);
  return top;
}

__device__ float lowest_temperature(const float *temperature, int n, int station) {
  float lowest = temperature[station];
  for (int k = 1; k < kReadings; k++) lowest = fminf(lowest, temperature[k * n + station]);
  return lowest;
}

// How many readings are higher than the reading before them.
__device__ float pressure_rises(const float *pressure, int n, int station) {
  float rises = 0;
  float before = pressure[station];
  for (int k = 1; k < kReadings; k++) {
    const float reading = pressure[k * n + station];
    if (reading > before) rises++;
    before = reading;
  }
  return rises;
}

__global__ void summarise(const float *rain, const float *wind, const float *temperature,
                          const float *pressure, int n, float *summary) {
  // TODO: this is right, but every warp takes all four paths.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= 4 * n) return;
  const int station = i / 4;
  const int kind = i % 4;
  if (kind == 0) {
    summary[i] = total_rain(rain, n, station);
  } else if (kind == 1) {
    summary[i] = top_wind(wind, n, station);
  } else if (kind == 2) {
    summary[i] = lowest_temperature(temperature, n, station);
  } else {
    summary[i] = pressure_rises(pressure, n, station);
  }
}

void summarise_stations(const float *d_rain, const float *d_wind, const float *d_temperature,
                        const float *d_pressure, int n, float *d_summary) {
  if (n == 0) return;
  const int blocks = (4 * n + kThreads - 1) / kThreads;
  summarise<<<blocks, kThreads>>>(d_rain, d_wind, d_temperature, d_pressure, n, d_summary);
}
