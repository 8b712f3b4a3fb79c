// Starts SIMT threads from an ordinary kernel, and the older spellings of the built-in variables.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>

#include "foothill/ascendc/basic/types.h"
#include "foothill/ascendc/simt/builtins.h"
#include "foothill/isa/debug.h"

namespace foothill::simt {

/// The first argument of asc_vf_call. It takes the caller's line, since nothing can follow a pack.
struct Block {
  dim3 threads;
  isa::Site at;

  template <class Size, class = std::enable_if_t<std::is_convertible_v<Size, dim3>>>
  Block(const Size& size, isa::Site site = isa::Site::here()) : threads(size), at(site) {}
  Block(uint32_t x, uint32_t y, uint32_t z = 1, isa::Site site = isa::Site::here())
      : threads(x, y, z), at(site) {}
};

template <class Function>
inline constexpr size_t kParameterCount = 0;
template <class Result, class... Parameters, bool neverThrows>
inline constexpr size_t kParameterCount<Result (*)(Parameters...) noexcept(neverThrows)> =
    sizeof...(Parameters);

template <size_t index, class Parameter>
struct Argument {
  Parameter value;
};

template <auto function,
          class Indices = std::make_index_sequence<kParameterCount<decltype(function)>>,
          class Function = decltype(function)>
struct ThreadCall;

template <auto function, size_t... index, class Result, class... Parameters, bool neverThrows>
struct ThreadCall<function, std::index_sequence<index...>,
                  Result (*)(Parameters...) noexcept(neverThrows)> {
  struct Arguments : Argument<index, Parameters>... {};

  static void runThread([[maybe_unused]] const void* arguments) {
    function(static_cast<const Arguments*>(arguments)->Argument<index, Parameters>::value...);
  }

  static void start(const Block& block, Parameters... values) {
    const Arguments arguments{{values}...};
    const dim3& threads = block.threads;
    // The function checks its own bound: see `enter`.
    isa::runThreads(
        {&runThread, &arguments, sizeof arguments, {threads.x, threads.y, threads.z}, kMostThreads},
        block.at);
  }
};

template <int32_t axis>
FOOTHILL_INLINE uint32_t along(const isa::Extent& extent) {
  static_assert(axis >= 0 && axis <= 2, "the dimension must be 0, 1 or 2");
  return axis == 0 ? extent.x : axis == 1 ? extent.y : extent.z;
}

}  // namespace foothill::simt

namespace AscendC {

/// The call of a `__simd_vf__` function has no argument but those of the function.
template <auto function, class... Args>
FOOTHILL_INLINE
std::enable_if_t<sizeof...(Args) == foothill::simt::kParameterCount<decltype(function)>>
asc_vf_call(foothill::simt::Block threads, Args&&... args) {
  foothill::simt::ThreadCall<function>::start(threads, std::forward<Args>(args)...);
}

namespace Simt {

using Dim3 = ::dim3;

template <auto function, class... Args>
FOOTHILL_INLINE void VF_CALL(foothill::simt::Block threads, Args&&... args) {
  foothill::simt::ThreadCall<function>::start(threads, std::forward<Args>(args)...);
}

template <int32_t axis = 0>
FOOTHILL_INLINE uint32_t GetThreadIdx(FOOTHILL_AT) {
  return foothill::simt::along<axis>(foothill::simt::place(at)->thread);
}

template <int32_t axis = 0>
FOOTHILL_INLINE uint32_t GetThreadNum(FOOTHILL_AT) {
  return foothill::simt::along<axis>(foothill::simt::place(at)->threads);
}

FOOTHILL_INLINE uint32_t GetBlockIdx(FOOTHILL_AT) { return foothill::simt::place(at)->block.x; }
FOOTHILL_INLINE uint32_t GetBlockNum(FOOTHILL_AT) { return foothill::simt::place(at)->blocks.x; }
constexpr int32_t GetWarpSize() { return foothill::simt::kWarpSize; }

}  // namespace Simt
}  // namespace AscendC

using AscendC::asc_vf_call;

/// Where the device's compiler once had it.
namespace cce {
using ::dim3;
}

[[noreturn]] inline void __trap(FOOTHILL_AT) { foothill::isa::trap(at); }
