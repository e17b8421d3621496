// The parts of cuRAND's generators that keep tables: see cuda_kit/random_bits.h.
#include <string.h>

#include "../include/cuda_kit/random_bits.h"
#include "../runtime/runtime.h"

namespace cuda_kit {
namespace {

constexpr int kRegisterBits = 32 * kXorwowWords;
constexpr int kSubsequenceExponent = 67;

struct ShiftRegister {
  unsigned words[kXorwowWords];
};

// Any number of shifts is a linear map of the register's bits. This holds what each bit becomes.
struct Jump {
  ShiftRegister operator()(const ShiftRegister &from) const {
    ShiftRegister to = {};
    for (int word = 0; word < kXorwowWords; word++) {
      for (unsigned bits = from.words[word]; bits != 0; bits &= bits - 1) {
        const ShiftRegister &image = images[32 * word + __builtin_ctz(bits)];
        for (int i = 0; i < kXorwowWords; i++) to.words[i] ^= image.words[i];
      }
    }
    return to;
  }
  ShiftRegister images[kRegisterBits];
};

// A jump for each power of two. Each is the one before it, done twice.
struct Jumps {
  Jumps() {
    for (int bit = 0; bit < kRegisterBits; bit++) {
      ShiftRegister &image = by_exponent[0].images[bit] = {};
      image.words[bit / 32] = 1U << bit % 32;
      shift_xorwow(image.words);
    }
    for (int exponent = 1; exponent < kCount; exponent++) {
      const Jump &half = by_exponent[exponent - 1];
      for (int bit = 0; bit < kRegisterBits; bit++) {
        by_exponent[exponent].images[bit] = half(half.images[bit]);
      }
    }
  }
  static constexpr int kCount = kSubsequenceExponent + 64;
  Jump by_exponent[kCount];
};

// The register after count * 2^exponent shifts.
ShiftRegister jumped(ShiftRegister value, unsigned long long count, int exponent) {
  for (; count != 0; count &= count - 1) {
    static const Jumps jumps;
    value = jumps.by_exponent[exponent + __builtin_ctzll(count)](value);
  }
  return value;
}

// Most threads ask for the subsequence after the previous thread's, which is one jump from there.
ShiftRegister at_subsequence(const ShiftRegister &start, unsigned long long subsequence) {
  static thread_local struct {
    ShiftRegister start, result;
    unsigned long long subsequence;
  } last;
  if (subsequence == 0) return start;
  if (subsequence < last.subsequence || memcmp(&start, &last.start, sizeof start) != 0) {
    last = {start, start, 0};
  }
  last.result = jumped(last.result, subsequence - last.subsequence, kSubsequenceExponent);
  last.subsequence = subsequence;
  return last.result;
}

unsigned low_word(unsigned long long value) { return static_cast<unsigned>(value); }
unsigned high_word(unsigned long long value) { return static_cast<unsigned>(value >> 32); }

}  // namespace

// Marsaglia's starting values, mixed with the seed by cuRAND's constants.
unsigned seed_xorwow(unsigned long long seed, unsigned *words) {
  const unsigned low = (low_word(seed) ^ 0xaad26b49U) * 1099087573U;
  const unsigned high = (high_word(seed) ^ 0xf7dcefddU) * 2591861531U;
  const ShiftRegister start = {
      {123456789 + low, 362436069 ^ low, 521288629 + high, 88675123 ^ high, 5783321 + low}};
  memcpy(words, &start, sizeof start);
  return 6615241 + low + high;
}

void skip_xorwow(unsigned long long subsequences, unsigned long long numbers, unsigned *words) {
  ShiftRegister value;
  memcpy(&value, words, sizeof value);
  value = jumped(at_subsequence(value, subsequences), numbers, 0);
  memcpy(words, &value, sizeof value);
}

uint4 philox_block(uint4 counter, uint2 key) {
  constexpr int kRounds = 10;
  for (int round = 0; round < kRounds; round++) {
    const unsigned long long first = 0xD2511F53ULL * counter.x, second = 0xCD9E8D57ULL * counter.z;
    counter = {high_word(second) ^ counter.y ^ key.x, low_word(second),
               high_word(first) ^ counter.w ^ key.y, low_word(first)};
    key = {key.x + 0x9E3779B9, key.y + 0xBB67AE85};
  }
  return counter;
}

// The two sizes are those of cuRAND's default ordering.
struct Subsequences {
  static constexpr unsigned kXorwowCount = 4096, kPhiloxCount = 65536;
  bool is_philox;
  struct {
    unsigned words[kXorwowWords], counter;
  } xorwow[kXorwowCount];
  uint2 philox_key;
  unsigned long long philox_counters[kPhiloxCount];
};

Subsequences *new_subsequences(bool is_philox) {
  Subsequences *all = new Subsequences;
  all->is_philox = is_philox;
  return all;
}

void delete_subsequences(Subsequences *all) { delete all; }

void start_subsequences(Subsequences *all, unsigned long long seed, unsigned long long first_turn) {
  const unsigned count = all->is_philox ? +Subsequences::kPhiloxCount : +Subsequences::kXorwowCount;
  all->philox_key = {low_word(seed), high_word(seed)};
  for (unsigned i = 0; i < count; i++) {
    const unsigned long long turns_had = first_turn / count + (i < first_turn % count ? 1 : 0);
    if (all->is_philox) {
      all->philox_counters[i] = turns_had;
    } else {
      unsigned *words = all->xorwow[i].words;
      all->xorwow[i].counter = seed_xorwow(seed, words) + kXorwowIncrement * low_word(turns_had);
      skip_xorwow(i, turns_had, words);
    }
  }
}

void draw_words(Subsequences *all, unsigned long long turn, bool is_finished, unsigned count,
                unsigned *words) {
  if (!all->is_philox) {
    auto &state = all->xorwow[turn % Subsequences::kXorwowCount];
    for (unsigned i = 0; i < count; i++) {
      state.counter += kXorwowIncrement;
      words[i] = shift_xorwow(state.words) + state.counter;
    }
    return;
  }
  const unsigned subsequence = turn % Subsequences::kPhiloxCount;
  unsigned long long counter = all->philox_counters[subsequence];
  for (unsigned i = 0; i < count; i += 4, counter++) {
    const uint4 block =
        philox_block({low_word(counter), high_word(counter), subsequence, 0}, all->philox_key);
    memcpy(words + i, &block, sizeof block);
  }
  if (is_finished) all->philox_counters[subsequence] = counter;
}

void require_aligned_output(const void *output, size_t bytes) {
  if (reinterpret_cast<size_t>(output) % bytes == 0) return;
  say(kMisaligned, "%s writes %zu bytes at once, but its output's address is not a multiple of %zu",
      running_kernel(), bytes, bytes);
  abandon_kernel(cudaErrorMisalignedAddress);
}

}  // namespace cuda_kit
