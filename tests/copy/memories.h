// Random contents for a copy's two ends, and a model of them that a test updates byte by byte.
#pragma once

#include <algorithm>
#include <cstring>
#include <random>
#include <vector>

#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/sync.h"
#include "support/kernels.h"

namespace foothill::test {

using Bytes = std::vector<std::byte>;

/// Inside a kernel. The on-chip tensors are windows of `kBytes`, and so is global memory.
class Memories {
 public:
  static constexpr uint32_t kBytes = 16384;

  explicit Memories(uint64_t seed) : random(seed) {
    for (Bytes* model : {&gm, &ub, &l1}) {
      model->resize(kBytes);
      for (uint32_t offset = 0; offset < kBytes; offset += sizeof(uint64_t)) {
        const uint64_t word = random();
        std::memcpy(&(*model)[offset], &word, sizeof(word));
      }
    }
    global_ = gm;
    std::ranges::copy(ub, onChip(device::Space::Ub).begin());
    std::ranges::copy(l1, onChip(device::Space::L1).begin());
  }

  uint32_t between(uint32_t least, uint32_t most) {
    return least + (random() % (most - least + 1));
  }

  template <class T>
  AscendC::GlobalTensor<T> global(uint32_t byteOffset = 0) {
    AscendC::GlobalTensor<T> tensor;
    tensor.SetGlobalBuffer(reinterpret_cast<T*>(global_.data() + byteOffset));
    return tensor;
  }

  template <class T>
  static AscendC::LocalTensor<T> local(AscendC::TPosition position = AscendC::TPosition::VECCALC) {
    return {position, 0, kBytes / sizeof(T)};
  }

  /// Runs `copy`, after which every memory must equal its model.
  void check(const std::function<void()>& copy) {
    auditFootprints(copy);
    AscendC::PipeBarrier<PIPE_ALL>();
    expectSame("GM", gm, global_.data());
    expectSame("UB", ub, onChip(device::Space::Ub).data());
    expectSame("L1", l1, onChip(device::Space::L1).data());
  }

  std::mt19937_64 random;
  Bytes gm, ub, l1;

 private:
  static void expectSame(const char* name, const Bytes& model, const std::byte* actual) {
    if (std::memcmp(model.data(), actual, kBytes) == 0) return;
    ADD_FAILURE() << name << " differs from its model at byte "
                  << std::mismatch(model.begin(), model.end(), actual).first - model.begin();
  }

  Bytes global_;
};

/// Runs `test` in a fresh kernel for each of a few dozen seeds.
inline void forEachSeed(const std::function<void(Memories&)>& test, const Launching& how = {}) {
  for (uint64_t seed = 0; seed < 30 && !testing::Test::HasFailure(); ++seed) {
    runKernel(
        [&] {
          SCOPED_TRACE(seed);
          Memories memories(seed);
          test(memories);
        },
        how);
  }
}

inline void copyBytes(Bytes& target, size_t to, const Bytes& source, size_t from, size_t bytes) {
  std::memmove(&target.at(to + bytes - 1) - (bytes - 1), &source.at(from), bytes);
}

/// A kernel that is expected to fault, with tensors that need no cleaning up.
inline Outcome tryCopy(
    const std::function<void(AscendC::LocalTensor<float>, AscendC::GlobalTensor<float>)>& copy,
    const Launching& how = {}) {
  std::vector<float> global(4096);
  return tryKernel([&] { copy({AscendC::TPosition::VECCALC, 0, 1024}, globalOf(global)); }, how);
}

}  // namespace foothill::test
