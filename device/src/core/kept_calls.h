// A loop makes the same calls on the same buffers round after round. The commonest kinds keep the
// instruction that they have validated, and issue it again as long as its arguments are the same.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "core/lookahead.h"
#include "foothill/device/simd/elementwise.h"
#include "memory/global_access.h"
#include "memory/local_access.h"

namespace foothill::device {

/// What a call with contiguous operands is, apart from its tensors.
struct CallKey {
  const Operation* operation;
  const char* file;
  uint64_t line;
  uint64_t count;
  uint32_t elementBits;  ///< zero where the type tells
  ElementType type;
  Pipe pipe;

  bool operator==(const CallKey&) const = default;
};

struct KeptTensor {
  LocalAddress address;
  const Buffer::State* state;

  /// Whether `tensor` is the same, and may still be used.
  bool standsFor(const LocalAddress& tensor) const {
    return tensor.bufferAddr == address.bufferAddr && tensor.bufferHandle == address.bufferHandle &&
           tensor.bufferEnd == address.bufferEnd && tensor.logicPos == address.logicPos &&
           *state != Buffer::State::Free;
  }
};

struct KeptCall {
  CallKey key{};
  std::array<KeptTensor, 3> tensors{};  ///< the operands on chip
  std::array<Access, 3> accesses{};
  std::optional<Instruction> instruction;
  const GlobalMemory* memory = nullptr;     ///< for a copy
  GlobalView::Range allocation{};           ///< in which its global operand lay
  uint64_t generation = 0;                  ///< of global memory, at that time
  uintptr_t alignmentMask = 0;              ///< for that operand's address
  simd::ElementwiseKernel kernel{nullptr};  ///< for a vector call
};

class KeptCalls : public CoreState {
 public:
  /// The call that has this key and may have this first tensor, or null.
  static KeptCall* find(const Core& core, const CallKey& key, const LocalAddress& first) {
    const auto* calls = core.stateOrNull<KeptCalls>();
    if (calls == nullptr) return nullptr;
    KeptCall* kept = calls->slots_[slotOf(key, first)];
    if (kept != nullptr && kept->key == key) [[likely]] {
      return kept;
    }
    return nullptr;
  }

  /// Room for a call that is about to be validated. It is found again only after `keep`, and only
  /// if it has drawn no finding by then.
  KeptCall& makeRoom(const Core& core, const CallKey& key, const LocalAddress& first) {
    reportsBefore_ = core.reportCount;
    KeptCall*& slot = slots_[slotOf(key, first)];
    if (slot == nullptr) slot = owned_.emplace_back(std::make_unique<KeptCall>()).get();
    slot->key.operation = nullptr;
    return *slot;
  }

  /// The first `count` of the call's accesses have been bound.
  template <class... Tensors>
  void keep(const Core& core, KeptCall& kept, const CallKey& key, size_t count,
            const Tensors&... tensors) {
    if (core.reportCount == reportsBefore_) kept.key = key;
    KeptTensor* next = kept.tensors.data();
    ((*next++ = {tensors, stateOf(core, tensors)}), ...);
    kept.instruction.emplace(Instruction{.operation = *key.operation,
                                         .pipe = key.pipe,
                                         .flow = Flow::InOrder,
                                         .site = Site(key.file, key.line),
                                         .accesses = {kept.accesses.data(), count},
                                         .serial = ++serial_});
  }

  /// Call this when buffers are retired.
  static void forgetAll(const Core& core) {
    auto* calls = core.stateOrNull<KeptCalls>();
    if (calls == nullptr) return;
    for (const auto& kept : calls->owned_) kept->key.operation = nullptr;
  }

  Lookahead lookahead;

 private:
  static constexpr int kSlotBits = 8;

  static size_t slotOf(const CallKey& key, const LocalAddress& first) {
    return (((key.line << 32) + first.bufferAddr) * 0x9E3779B97F4A7C15) >> (64 - kSlotBits);
  }

  static const Buffer::State* stateOf(const Core& core, const LocalAddress& tensor) {
    static constexpr Buffer::State kOutsideBuffers = Buffer::State::Plain;
    const Buffer* buffer = findBuffer(core, tensor);
    return buffer == nullptr ? &kOutsideBuffers : &buffer->state;
  }

  std::array<KeptCall*, size_t{1} << kSlotBits> slots_{};
  std::vector<std::unique_ptr<KeptCall>> owned_;
  uint64_t serial_ = 0;
  uint64_t reportsBefore_ = 0;
};

}  // namespace foothill::device
