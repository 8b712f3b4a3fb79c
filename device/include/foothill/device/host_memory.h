#pragma once

#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

#include "foothill/device/align.h"

namespace foothill::device {

/// Whether the process has a page at each of these addresses.
inline bool isMappedByHost(uintptr_t begin, uint64_t bytes) {
  static const auto pageBytes = static_cast<uint64_t>(sysconf(_SC_PAGESIZE));
  if (bytes > UINTPTR_MAX - begin) return false;
  const uintptr_t page = alignDown(begin, pageBytes);
  // With MS_ASYNC, this does nothing but look for a hole in the range.
  return msync(reinterpret_cast<void*>(page), begin + bytes - page, MS_ASYNC) == 0 ||
         errno != ENOMEM;
}

}  // namespace foothill::device
