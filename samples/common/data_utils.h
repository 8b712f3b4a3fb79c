// What the host side of every sample needs: files, a stream and device memory.
// Any failure ends the program with a message.
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

#include "acl/acl.h"

template <class... Parts>
[[noreturn]] void Fail(const Parts&... parts) {
  ((std::cerr << "error: ") << ... << parts) << '\n';
  std::exit(EXIT_FAILURE);
}

inline void CheckAcl(aclError code, const char* call) {
  if (code == ACL_SUCCESS) return;
  const char* reason = aclGetRecentErrMsg();
  Fail(call, " returned ", code, ": ", reason != nullptr ? reason : "no details");
}

#define CHECK_ACL(call) CheckAcl(call, #call)

/// The file must hold exactly `bytes` bytes.
inline void ReadFile(const char* path, void* data, size_t bytes) {
  std::error_code error;
  const uintmax_t size = std::filesystem::file_size(path, error);
  if (error) Fail("cannot read ", path, ": ", error.message());
  if (size != bytes) Fail(path, " has ", size, " bytes, but ", bytes, " are expected");
  std::ifstream file(path, std::ios::binary);
  if (!file.read(static_cast<char*>(data), static_cast<std::streamsize>(bytes))) {
    Fail("cannot read ", path, ": ", std::strerror(errno));
  }
}

inline void WriteFile(const char* path, const void* data, size_t bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!file.write(static_cast<const char*>(data), static_cast<std::streamsize>(bytes)).flush()) {
    Fail("cannot write ", path, ": ", std::strerror(errno));
  }
}

/// Device 0, with a context and a stream. Create it before any DeviceBuffer.
class Device {
 public:
  Device() {
    CHECK_ACL(aclInit(nullptr));
    CHECK_ACL(aclrtSetDevice(kId));
    CHECK_ACL(aclrtCreateContext(&context_, kId));
    CHECK_ACL(aclrtCreateStream(&stream_));
  }
  Device(const Device&) = delete;
  Device& operator=(const Device&) = delete;
  ~Device() {
    CHECK_ACL(aclrtDestroyStream(stream_));
    CHECK_ACL(aclrtDestroyContext(context_));
    CHECK_ACL(aclrtResetDevice(kId));
    CHECK_ACL(aclFinalize());
  }

  aclrtStream Stream() const { return stream_; }

  /// Waits for the kernels that were launched on the stream.
  void Synchronize() const { CHECK_ACL(aclrtSynchronizeStream(stream_)); }

 private:
  static constexpr int32_t kId = 0;

  aclrtContext context_ = nullptr;
  aclrtStream stream_ = nullptr;
};

class DeviceBuffer {
 public:
  explicit DeviceBuffer(size_t bytes) : bytes_(bytes) {
    CHECK_ACL(aclrtMalloc(&data_, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  }
  /// Starts with the contents of a file.
  DeviceBuffer(const char* path, size_t bytes) : DeviceBuffer(bytes) {
    std::vector<uint8_t> host(bytes);
    ReadFile(path, host.data(), bytes);
    CHECK_ACL(aclrtMemcpy(data_, bytes, host.data(), bytes, ACL_MEMCPY_HOST_TO_DEVICE));
  }
  DeviceBuffer(const DeviceBuffer&) = delete;
  DeviceBuffer& operator=(const DeviceBuffer&) = delete;
  ~DeviceBuffer() { CHECK_ACL(aclrtFree(data_)); }

  uint8_t* Data() const { return static_cast<uint8_t*>(data_); }

  void Save(const char* path) const {
    std::vector<uint8_t> host(bytes_);
    CHECK_ACL(aclrtMemcpy(host.data(), bytes_, data_, bytes_, ACL_MEMCPY_DEVICE_TO_HOST));
    WriteFile(path, host.data(), bytes_);
  }

 private:
  void* data_ = nullptr;
  size_t bytes_;
};
