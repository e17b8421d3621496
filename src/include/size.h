// The optional size argument, and host memory for it. For C and C++.
//
//   size_t n = size_argument(argc, argv, 1000000);
//   require_host_memory(n, 3 * sizeof(float));   all the arrays together, before any is filled
//   float *h_a = host_floats(n);                 give it back with free
#pragma once

#include <err.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "memory_limit.h"

// A positive whole number, small enough that its count of bytes cannot overflow.
static inline size_t parse_size(const char *text) {
  const unsigned long long size = strtoull(text, NULL, 10);
  if (text[strspn(text, "0123456789")] != '\0' || size == 0) {
    errx(1, "the size must be a positive whole number, such as 1000, not '%s'", text);
  }
  if (size > 1ULL << 48) {
    errx(1, "size %s does not fit in any machine's memory; give a smaller one, such as 1000", text);
  }
  return size;
}

static inline size_t size_argument(int argc, char **argv, size_t default_size) {
  if (argc > 2) errx(1, "give one size, such as 1000, not %d arguments", argc - 1);
  return argc == 2 ? parse_size(argv[1]) : default_size;
}

// Linux lets malloc promise more than there is, and kills the program when it comes to use it.
static inline void require_host_memory(size_t count, size_t bytes_each) {
  const size_t limit = host_memory_limit();
  if (count <= limit / bytes_each) return;
  errx(1,
       "that size does not fit in host memory: it needs %.1f GB, and %.1f GB is free [host-oom]\n"
       "Give a smaller size, such as 1000, or ask the scheduler for more memory.",
       (double)count * (double)bytes_each / 1e9, (double)limit / 1e9);
}

// Every element starts as a NaN (all bits set), so that one left unwritten fails its check.
static inline float *host_floats(size_t count) {
  require_host_memory(count, sizeof(float));
  float *h_array = (float *)malloc(count * sizeof(float));
  if (!h_array)
    errx(1,
         "that size does not fit in host memory [host-oom]\n"
         "Give a smaller size, or check whether `ulimit -v` sets a low limit.");
  memset(h_array, 0xff, count * sizeof(float));
  return h_array;
}
