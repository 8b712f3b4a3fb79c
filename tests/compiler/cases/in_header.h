// A kernel and its launch, in a header that is included twice.
#pragma once

#include "check.h"

static __global__ __aicore__ void headerLine(__gm__ int32_t* out) { *out = __LINE__; }

inline void launchFromHeader(const Device& device) {
  // clang-format off
  headerLine<<<1, nullptr, device.stream>>>(device.out);
  // clang-format on
}
