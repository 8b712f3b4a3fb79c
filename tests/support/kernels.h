// Runs lambdas as kernels. They may use host vectors as global memory.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "foothill/ascendc/basic/tensor.h"
#include "foothill/device/catalog.h"
#include "foothill/isa/target.h"

namespace foothill::test {

struct Launching {
  uint32_t blocks = 1;
  isa::KernelType type = isa::KernelType::Vector;
  const char* chip = "Ascend910B1";
  uint32_t threads = 2;
  bool autoSync = true;
  bool strict = false;
  bool typeDeclared = false;
  bool checkFinite = false;
};

inline constexpr Launching kOn950{.chip = "Ascend950PR_9599", .typeDeclared = true};
inline constexpr Launching kOnCubeOf950{.type = isa::KernelType::Cube, .chip = kOn950.chip};

struct Outcome {
  std::vector<std::string> kinds;  ///< of the findings, in alphabetical order
  std::string text;                ///< as the user would see them
  bool stopped;
};

Outcome tryKernel(const std::function<void()>& kernel, const Launching& how = {});

/// Fails the test if there is any finding.
void runKernel(const std::function<void()>& kernel, const Launching& how = {});

/// For EXPECT_TRUE: `kind` is the only kind found, and the report holds each of `phrases`.
testing::AssertionResult found(const Outcome& outcome, const std::string& kind,
                               const std::vector<std::string>& phrases = {});

/// The same for a warning, after which the kernel went on.
testing::AssertionResult warned(const Outcome& outcome, const std::string& kind,
                                const std::vector<std::string>& phrases = {});

/// The same for an error, after which the kernel went on.
testing::AssertionResult wentOn(const Outcome& outcome, const std::string& kind,
                                const std::vector<std::string>& phrases = {});

/// Inside a kernel: all of one on-chip memory, to fill and inspect without instructions.
std::span<std::byte> onChip(device::Space space);

/// Inside a kernel: fails the test if `instructions` change an on-chip byte that they did not
/// report to observers as written.
void auditFootprints(const std::function<void()>& instructions);

/// Calls `test` once for each SIMD target of this CPU.
void forEachSimdTarget(const std::function<void()>& test);

template <class T>
AscendC::GlobalTensor<T> globalOf(std::vector<T>& values) {
  AscendC::GlobalTensor<T> tensor;
  tensor.SetGlobalBuffer(values.data(), values.size());
  return tensor;
}

/// The elements of an on-chip tensor, unseen by the checks.
template <class T>
T* elementsOf(const AscendC::LocalTensor<T>& tensor) {
  return static_cast<T*>(isa::rawPointer(tensor.address_));
}

}  // namespace foothill::test
