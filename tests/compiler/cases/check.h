// Shared by the programs that the compiler's tests build.
#pragma once

#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "acl/acl.h"

#define CHECK(condition)                                                 \
  do {                                                                   \
    if (!(condition)) {                                                  \
      std::printf("%s:%d: false: %s\n", __FILE__, __LINE__, #condition); \
      std::exit(1);                                                      \
    }                                                                    \
  } while (false)

/// A stream, and some global memory for results.
class Device {
 public:
  static constexpr size_t kBytes = 17 << 20;  ///< enough for a workspace

  aclrtStream stream = nullptr;
  int32_t* out = nullptr;

  Device() {
    CHECK(aclrtSetDevice(0) == ACL_SUCCESS);
    CHECK(aclrtCreateStream(&stream) == ACL_SUCCESS);
    CHECK(aclrtMalloc(reinterpret_cast<void**>(&out), kBytes, ACL_MEM_MALLOC_HUGE_FIRST) == 0);
    CHECK(aclrtMemset(out, kBytes, 0, kBytes) == ACL_SUCCESS);
  }
  ~Device() {
    aclrtFree(out);
    aclrtDestroyStream(stream);
    aclrtResetDevice(0);
    std::puts("all checks held");
  }

  /// Waits for the kernels, and returns a result. It is zero again afterwards.
  int32_t take(size_t index = 0) const {
    int32_t value = 0;
    CHECK(aclrtSynchronizeDevice() == ACL_SUCCESS);
    CHECK(aclrtMemcpy(&value, 4, out + index, 4, ACL_MEMCPY_DEVICE_TO_HOST) == ACL_SUCCESS);
    CHECK(aclrtMemset(out + index, 4, 0, 4) == ACL_SUCCESS);
    return value;
  }
};
