// What the compiler calls ahead of each access through a pointer in device code. It names these
// functions in compiler/backend/pointer_hooks.cpp, and compiled kernels keep calling them.
#pragma once

#include <cstdint>

#include "foothill/isa/site.h"

namespace foothill::isa {

/// Set in an on-chip address that the kernel has cast to a pointer with no address space.
constexpr uint64_t kSpacelessMark = uint64_t{1} << 54;

enum class RawAtomic : uint8_t { Load, Add, Max, Min, Other };

/// `pointer` is what the kernel added an offset to, and tells which buffer it meant. An `address`
/// outside the device's memories is ignored.
extern "C" {

/// A kernel's first step. Until then, the other calls do nothing on this core.
void foothill_check_raw_accesses();

/// Returns where to load from: `address`, or a copy that lasts until the next call.
const void* foothill_raw_read(const void* pointer, const void* address, uint64_t bytes,
                              const Site* at);
void foothill_raw_write(const void* pointer, const void* address, uint64_t bytes, const Site* at,
                        const void* value);
void foothill_raw_fill(const void* pointer, const void* address, uint64_t bytes, const Site* at,
                       uint64_t filler);
void foothill_raw_atomic(const void* pointer, const void* address, uint64_t bytes, const Site* at,
                         const void* operand, uint64_t kind);
}

}  // namespace foothill::isa
