// What threads.asc and threads_opencl.c share, so that they do the same work. It is C.
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "require.h"

enum { kAddCount = 1 << 24, kSumCount = 1 << 20, kBlockThreads = 512 };

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec + ((double)time.tv_nsec * 1e-9);
}

/// Small integers, whose sums are exact in any order.
static float inputAt(size_t index) { return (float)(index % 1001); }

static float* makeInput(size_t count) {
  float* values = (float*)malloc(count * sizeof(float));
  for (size_t index = 0; index < count; ++index) values[index] = inputAt(index);
  return values;
}

static void checkResult(const float* result, size_t count, int adds) {
  const size_t group = adds ? 1 : kBlockThreads;
  for (size_t first = 0; first < count; first += group) {
    float sum = 0;
    for (size_t index = first; index < first + group; ++index) sum += inputAt(index);
    require(result[first / group] == (adds ? 2 * sum : sum), "the result");
  }
}
