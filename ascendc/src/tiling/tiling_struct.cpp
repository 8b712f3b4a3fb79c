#include "kernel_tiling/tiling_struct.h"

#include <fmt/core.h>

#include <cstring>

#include "foothill/device/finding.h"

namespace foothill {

void saveTiling(const char* name, const void* tiling, size_t bytes, void* buffer, size_t capacity) {
  if (buffer != nullptr && bytes <= capacity) {
    std::memcpy(buffer, tiling, bytes);
    return;
  }
  device::publish({device::Kind::BadParameter,
                   {},
                   fmt::format("'{}::SaveToBuffer' needs {} bytes, but the buffer has {}", name,
                               bytes, buffer == nullptr ? 0 : capacity)});
}

}  // namespace foothill
