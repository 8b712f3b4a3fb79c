// The emulated device, as the benchmarks use it. A call that fails throws.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>

#include "foothill/device/settings.h"
#include "foothill/isa/target.h"

namespace foothill::bench {

using Work = std::function<void()>;

/// Takes the status of an ACL or aclnn call.
void require(int32_t status);

/// Launches through a stream, as a user's program does, and waits for the kernel.
void launch(uint32_t blocks, const Work& kernel, isa::KernelType type = isa::KernelType::Vector);

/// Sets how the launches that follow are run.
inline void configure(uint32_t threads, bool check = true) {
  device::settings().threads = threads;
  device::settings().check = check;
}

/// Device memory, which a baseline can also use, since it is the host's.
class DeviceMemory {
 public:
  explicit DeviceMemory(size_t bytes, bool isCleared = true);
  ~DeviceMemory();
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;

  template <class T = uint8_t>
  T* data() const {
    return static_cast<T*>(address_);
  }

 private:
  void* address_ = nullptr;
};

}  // namespace foothill::bench
