// What rewritten launches and generated stubs call. Users compile this as C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <type_traits>

#include "foothill/compiled_kernel.h"
#include "foothill/isa/clock.h"
#include "foothill/isa/run_mode.h"
#include "foothill/isa/ub_arrays.h"

#ifndef FOOTHILL_NO_VECTOR_REGISTERS
#include "foothill/ascendc/simt/builtins.h"
#include "foothill/ascendc/simt/vectors.h"
#include "foothill/thread_launch.h"
#endif
#ifdef FOOTHILL_PURE_SIMT
#include "foothill/ascendc/basic/constants.h"  // ASC_UB_SIZE is built in
#endif

namespace foothill {

/// The second chevron argument: a size in newer programs, and a reserved pointer in older ones.
struct DynamicUb {
  uint64_t bytes = 0;

  DynamicUb(const void* /*reserved*/ = nullptr) {}
  template <class Size, class = std::enable_if_t<std::is_integral_v<Size> || std::is_enum_v<Size>>>
  DynamicUb(Size size) : bytes(static_cast<uint64_t>(size)) {}
};

// What stood between `<<<` and `>>>`.
#ifdef FOOTHILL_PURE_SIMT
inline ThreadChevrons chevrons(dim3 grid, dim3 block, size_t ubBytes = 0, void* stream = nullptr,
                               isa::Site site = isa::Site::here()) {
  return {grid, block, ubBytes, stream, site};
}
#else
inline LaunchConfig chevrons(uint64_t blocks, DynamicUb ub = {}, void* stream = nullptr,
                             isa::Site site = isa::Site::here()) {
  return {blocks, stream, ub.bytes, site};
}

template <class Grid, class Block, class Bytes>
LaunchConfig chevrons(const Grid&, const Block&, const Bytes&, void* /*stream*/) {
  static_assert(sizeof(Grid) == 0,
                "a launch with four arguments is that of a SIMT kernel, and needs --enable-simt");
  return {};
}
#endif

/// In a template, the compiler learns the type of the result only as it makes an instance.
template <class T>
FOOTHILL_INLINE constexpr T* dependent(T* object) {
  return object;
}

/// `isa::staticArray` for a variable with `__align__`. Any has the alignment of a data block.
template <class Reference, size_t alignment, class Declaration>
Reference alignedArray(Declaration declaration, isa::Position position,
                       isa::Site at = isa::Site::here()) {
  using Array = std::remove_reference_t<Reference>;
  constexpr size_t kSlack = alignment > 32 ? alignment - 32 : 0;
  char* bytes = isa::staticArray<char(&)[sizeof(Array) + kSlack]>(declaration, position, at);
  return *(Array*)(bytes + (-reinterpret_cast<uintptr_t>(bytes) & (alignment - 1)));
}

/// The argument of a launch, in a file where an address space is part of a type.
template <class T>
auto inGlobalMemory(T pointer) {
  return pointer;
}
#ifdef FOOTHILL_REAL_SPACES
template <class T>
__gm__ T* inGlobalMemory(T* pointer) {
  return (__gm__ T*)pointer;
}
template <class T>
__gm__ T* inGlobalMemory(__gm__ T* pointer) {
  return pointer;
}
#endif

/// While one exists, the next kernel that its thread calls queues itself and returns.
class PendingLaunch {
 public:
  explicit PendingLaunch(const LaunchConfig& config);
  PendingLaunch(const PendingLaunch&) = delete;
  PendingLaunch& operator=(const PendingLaunch&) = delete;
  /// Reports an error if the callee turned out not to be a rewritten kernel.
  ~PendingLaunch();

  /// A kernel's first step. Null if it is to run: on a core, or called as a plain function.
  static PendingLaunch* take();

  template <class... Values>
  void submit(const CompiledKernel& kernel, Values... values) {
    submitAddresses(kernel, {__builtin_addressof(values)...});
  }

  /// The first step of a pure SIMT kernel, outside a thread.
  template <class... Values>
  static void submitThreads(const CompiledKernel& kernel, Values... values) {
    if (PendingLaunch* launch = takeForThreads(kernel.kernel)) launch->submit(kernel, values...);
  }

  uint32_t status() const { return status_; }

 private:
  /// As `take`, but it reports a kernel that was called as a plain function.
  static PendingLaunch* takeForThreads(const Kernel& kernel);
  void submitAddresses(const CompiledKernel& kernel, std::initializer_list<const void*> arguments);

  LaunchConfig config_;
  PendingLaunch* outer_;  ///< the launch whose arguments are being evaluated
  int exceptions_;
  bool taken_ = false;
  uint32_t status_ = 0;
};

/// A library's rewritten files define one of these for each kernel.
using KernelDescriber = void (*)(CompiledKernel*);

/// The body of an aclrtlaunch function. `arguments` holds the address of each value.
uint32_t submitFromStub(KernelDescriber describe, uint32_t blockDim, void* stream,
                        std::initializer_list<const void*> arguments);

/// While one exists, the stub that its thread calls learns what its parameters cannot say, such as
/// the line of the chevrons.
class StubLaunch {
 public:
  explicit StubLaunch(const LaunchConfig& config);
  StubLaunch(const StubLaunch&) = delete;
  StubLaunch& operator=(const StubLaunch&) = delete;
  ~StubLaunch();
};

/// Chevrons in a library take a struct by value, or by its host address as the stub does.
template <class Struct>
struct StructArgument {
  Struct* address;

  StructArgument(const Struct& value) : address(const_cast<Struct*>(__builtin_addressof(value))) {}
  StructArgument(const Struct* host) : address(const_cast<Struct*>(host)) {}
};

/// For a struct that cannot be declared ahead of the user's definition.
template <>
struct StructArgument<void> {
  void* address;

  template <class Struct,
            class = std::enable_if_t<std::is_class_v<Struct> || std::is_union_v<Struct>>>
  StructArgument(const Struct& value) : address(const_cast<Struct*>(__builtin_addressof(value))) {}
  StructArgument(const void* host) : address(const_cast<void*>(host)) {}
};

inline KernelTable::Row tableRow(KernelDescriber describe) {
  CompiledKernel compiled{};
  describe(&compiled);
  return {compiled.kernel, compiled.argumentBytes};
}

}  // namespace foothill
