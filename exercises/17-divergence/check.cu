// Checks exercise.cu. Read it if you like; there is nothing to change here.
#include "teacher.h"

void summarise_stations(const float *d_rain, const float *d_wind, const float *d_temperature,
                        const float *d_pressure, int n, float *d_summary);

constexpr int kReadingsEach = 32;

static float summary_of(const Array<float> &readings, int station, int kind) {
  const int n = readings.n / kReadingsEach;
  float result = kind == 3 ? 0 : readings[station];
  for (int i = station + n; i < readings.n; i += n) {
    if (kind == 0) result += readings[i];
    if (kind == 1) result = fmaxf(result, readings[i]);
    if (kind == 2) result = fminf(result, readings[i]);
    if (kind == 3 && readings[i] > readings[i - n]) result++;
  }
  return result;
}

static Usage try_size(int n) {
  trying("n = %d", n);
  const Array<float> rain("d_rain", kReadingsEach * n, random_float),
      wind("d_wind", rain.n, random_float);
  const Array<float> temperature("d_temperature", rain.n, random_float),
      pressure("d_pressure", rain.n, random_float);
  const Array<float> summary("d_summary", 4 * n, leftover);
  const Usage usage = watch([&] {
    summarise_stations(rain.data, wind.data, temperature.data, pressure.data, n, summary.data);
  });
  const Array<float> *const readings[] = {&rain, &wind, &temperature, &pressure};
  const char *const names[] = {"total rain", "top wind", "lowest temperature", "pressure rises"};
  expect(
      summary, usage, [&](int i) { return summary_of(*readings[i % 4], i / 4, i % 4); },
      [&](int i) {
        return Words("It should hold the %s of station %d. Each station has 4 elements in a row.",
                     names[i % 4], i / 4);
      });
  expect_general_rules(usage, 4 * rain.bytes(), 1000);
  return usage;
}

int main() {
  begin_check();
  for (const int n : {32, 131, 1, 0}) try_size(n);
  const Usage usage = try_size(500);
  if (usage.lane_loads >= 24 * usage.warp_loads) return pass();
  fail("divergent-warp",
       Words("on average, %.1f of a warp's 32 lanes take part in a load; at least 24 must",
             static_cast<double>(usage.lane_loads) / static_cast<double>(usage.warp_loads)),
       Words("  The answer is right, but the other lanes are idle. Either neighbouring threads\n"
             "  take different paths, or a block has too few threads to fill its warps."));
}
