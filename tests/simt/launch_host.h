// The host's side of the programs of launch_test.py.
#pragma once

#include <cstdio>
#include <vector>

#include "acl/acl.h"

constexpr size_t kResults = 4096;

inline int* openDevice() {
  void* memory = nullptr;
  aclInit(nullptr);
  aclrtSetDevice(0);
  aclrtMalloc(&memory, kResults * sizeof(int), ACL_MEM_MALLOC_HUGE_FIRST);
  aclrtMemset(memory, kResults * sizeof(int), 0, kResults * sizeof(int));
  return static_cast<int*>(memory);
}

/// Prints the label and the first results, and clears them.
inline void show(const char* label, int* memory, size_t count) {
  std::vector<int> results(count);
  aclrtSynchronizeDevice();
  aclrtMemcpy(results.data(), count * sizeof(int), memory, count * sizeof(int),
              ACL_MEMCPY_DEVICE_TO_HOST);
  aclrtMemset(memory, kResults * sizeof(int), 0, kResults * sizeof(int));
  std::printf("%s:", label);
  for (const int result : results) std::printf(" %d", result);
  std::printf("\n");
  std::fflush(stdout);
}
