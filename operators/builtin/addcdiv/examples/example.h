// What both examples need around their two calls.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <vector>

#include "acl/acl.h"
#include "aclnnop/aclnn_addcdiv.h"

inline void check(int status) {
  if (status == 0) return;
  const char* reason = aclGetRecentErrMsg();
  std::fprintf(stderr, "failed with %d: %s\n", status, reason == nullptr ? "" : reason);
  std::exit(1);
}

struct Device {
  Device() {
    check(aclInit(nullptr));
    check(aclrtSetDevice(0));
    check(aclrtCreateStream(&stream));
  }
  Device(const Device&) = delete;
  ~Device() {
    aclrtDestroyStream(stream);
    aclrtResetDevice(0);
    aclFinalize();
  }

  aclrtStream stream = nullptr;
};

struct Memory {
  explicit Memory(size_t size) : bytes(size) {
    if (bytes != 0) check(aclrtMalloc(&address, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  }
  Memory(const Memory&) = delete;
  ~Memory() {
    if (address != nullptr) aclrtFree(address);
  }

  size_t bytes;
  void* address = nullptr;
};

/// Floats in rows of two.
struct Matrix {
  explicit Matrix(const std::vector<float>& values) : memory(values.size() * sizeof(float)) {
    check(aclrtMemcpy(memory.address, memory.bytes, values.data(), memory.bytes,
                      ACL_MEMCPY_HOST_TO_DEVICE));
    const int64_t shape[] = {static_cast<int64_t>(values.size() / 2), 2};
    const int64_t strides[] = {2, 1};
    tensor =
        aclCreateTensor(shape, 2, ACL_FLOAT, strides, 0, ACL_FORMAT_ND, shape, 2, memory.address);
  }
  ~Matrix() { aclDestroyTensor(tensor); }

  void print() const {
    std::vector<float> values(memory.bytes / sizeof(float));
    check(aclrtMemcpy(values.data(), memory.bytes, memory.address, memory.bytes,
                      ACL_MEMCPY_DEVICE_TO_HOST));
    for (size_t i = 0; i < values.size(); ++i) std::printf("result[%zu] is: %f\n", i, values[i]);
  }

  Memory memory;
  aclTensor* tensor = nullptr;
};
