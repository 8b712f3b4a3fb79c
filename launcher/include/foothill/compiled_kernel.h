// Describes a kernel function to the library. Users compile this as C++17.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include "foothill/isa/freed_ub.h"
#include "foothill/isa/identity.h"
#include "foothill/isa/print_marker.h"
#include "foothill/launch.h"

#if defined(FOOTHILL_HAS_CUBE_VERSION) || defined(FOOTHILL_IS_CUBE_VERSION)
#include "foothill/cube_version.h"
#endif

namespace foothill {

struct ArgumentSlot {
  size_t offset;
  size_t bytes;
};

struct CompiledKernel {
  Kernel kernel;
  const ArgumentSlot* slots;  ///< one for each parameter
  size_t argumentBytes;
};

/// Turns the workspace that the host passed into the one that the kernel sees.
using WorkspaceUse = uint8_t* (*)(uint8_t*);

/// For a parameter marked __kfc_workspace__.
inline uint8_t* keepWorkspace(uint8_t* workspace) {
  isa::setSystemWorkspace(workspace);
  return workspace;
}

/// For HAVE_WORKSPACE: the kernel gets what follows the system's part.
inline uint8_t* splitWorkspace(uint8_t* workspace) {
  return keepWorkspace(workspace) == nullptr ? nullptr : isa::userWorkspace(workspace);
}

template <int cubes, int vectors>
constexpr isa::KernelType mixType() {
  static_assert((cubes == 1 && vectors >= 0 && vectors <= 2) || (cubes == 0 && vectors == 1),
                "__mix__ takes the ratios (1, 0), (0, 1), (1, 1) and (1, 2)");
  if (cubes == 0) return isa::KernelType::MixVector;
  if (vectors == 0) return isa::KernelType::MixCube;
  return vectors == 1 ? isa::KernelType::Mix1To1 : isa::KernelType::Mix1To2;
}

/// Picks a kernel from the overloads of its name: the one for its stub returns a status.
template <class... Parameters>
constexpr auto kernelAmong(void (*kernel)(Parameters...)) {
  return kernel;
}

/// The device's packing: each argument at its natural alignment, and at least 4 bytes long.
template <class... Values>
struct ArgumentLayout {
  ArgumentSlot slots[sizeof...(Values) + 1] = {};
  size_t count = 0;
  size_t bytes = 0;

  constexpr ArgumentLayout() { (append(sizeof(Values), alignof(Values)), ...); }

 private:
  constexpr void append(size_t size, size_t alignment) {
    slots[count] = {(bytes + alignment - 1) / alignment * alignment, size};
    bytes = slots[count++].offset + (size + 3) / 4 * 4;
  }
};

/// A core's own copy of one argument. As on the device, no constructor runs.
template <class Value>
union ArgumentCopy {
  Value value;

  FOOTHILL_INLINE ArgumentCopy(const void* arguments, size_t offset) {
    __builtin_memcpy(static_cast<void*>(this), static_cast<const char*>(arguments) + offset,
                     sizeof(Value));
  }
  // NOLINTNEXTLINE(modernize-use-equals-default): `Value` may have a destructor
  FOOTHILL_INLINE ~ArgumentCopy() {}

  void useAsWorkspace(WorkspaceUse use) {
    if constexpr (std::is_pointer_v<Value>) value = (Value)use((uint8_t*)value);
  }
};

// Two libraries may each have a kernel of one name, and a file's inferred type is its own.
namespace {  // NOLINT(cert-dcl59-cpp,google-build-namespaces)

template <auto kernel, size_t workspace, WorkspaceUse use, class Function = decltype(kernel)>
struct EntryOf;

template <auto kernel, size_t workspace, WorkspaceUse use, class... Parameters, bool neverThrows>
struct EntryOf<kernel, workspace, use, void (*)(Parameters...) noexcept(neverThrows)> {
  static constexpr ArgumentLayout<std::decay_t<Parameters>...> kLayout{};

  static void run(const void* arguments) {
    unpack(arguments, std::index_sequence_for<Parameters...>());
  }

 private:
  template <size_t... index>
  FOOTHILL_INLINE static void unpack([[maybe_unused]] const void* arguments,
                                     std::index_sequence<index...>) {
    kernel(prepare<index>(
        ArgumentCopy<std::decay_t<Parameters>>(arguments, kLayout.slots[index].offset))...);
  }

  template <size_t index, class Value>
  FOOTHILL_INLINE static Value& prepare(ArgumentCopy<Value>&& copy) {
    if constexpr (index == workspace) copy.useAsWorkspace(use);
    return copy.value;
  }
};

/// `workspace` is the index of the parameter that `use` applies to.
template <auto kernel, size_t workspace = SIZE_MAX, WorkspaceUse use = keepWorkspace>
CompiledKernel describeKernel(const char* name, isa::Site site, isa::KernelType type,
                              bool typeDeclared = true) {
  using Entry = EntryOf<kernel, workspace, use>;
  CompiledKernel compiled{{name, site, type, &Entry::run, nullptr, FOOTHILL_BUILD_SOC,
                           FOOTHILL_AUTO_SYNC != 0, typeDeclared, isa::thisFilePrints},
                          Entry::kLayout.slots,
                          Entry::kLayout.bytes};
#if FOOTHILL_FREED_UB_BYTES != 0
  [[maybe_unused]] static const bool noted = isa::noteFreedUb(&Entry::run, FOOTHILL_FREED_UB_BYTES);
#endif
#if defined(FOOTHILL_HAS_CUBE_VERSION) || defined(FOOTHILL_IS_CUBE_VERSION)
  joinVersions<Entry>(compiled.kernel);
#endif
  return compiled;
}

template <auto kernel, size_t workspace = SIZE_MAX, WorkspaceUse use = keepWorkspace>
CompiledKernel describeKernel(const char* name, isa::Site site) {
  return describeKernel<kernel, workspace, use>(name, site, isa::inferredKernelType(), false);
}

}  // namespace
}  // namespace foothill
