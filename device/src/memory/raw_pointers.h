// What a core knows of the pointers and references that its kernel has taken from tensors.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "memory/global_access.h"
#include "memory/local_access.h"

namespace foothill::device {

/// Only a core whose kernel reports its raw accesses has this state.
class RawPointers : public CoreState {
 public:
  /// The kernel took a pointer into this tensor's buffer.
  void noteBuffer(const Core& core, const LocalAddress& tensor);

  /// The buffer that an access at `offset` was meant for, with `bufferAddr` at `offset`.
  /// `pointer` is the offset that the kernel started from.
  LocalAddress tensorAt(const Core& core, const Site& at, Space space, int64_t pointer,
                        int64_t offset, uint64_t bytes);

  bool overlapsBuffer(Space space, int64_t offset, int64_t bytes) const {
    return std::ranges::any_of(buffers_, [=](const Taken& taken) {
      return taken.space == space && taken.begin < offset + bytes && offset < taken.end;
    });
  }

  /// A quick way to the same buffer, if the access is right and its place in the code meant that
  /// buffer last time too. Otherwise null.
  [[gnu::always_inline]] const LocalAddress* usualTensorAt(const Core& core, const Site& at,
                                                           Space space, int64_t pointer,
                                                           int64_t offset, uint64_t bytes) const {
    const Taken& taken = usual_[slotOf(at)];
    return taken.space == space && taken.holds(pointer, 0) && taken.holds(offset, bytes) &&
                   !taken.isFreed(core)
               ? &taken.tensor
               : nullptr;
  }

  /// A tensor's operator() handed out this element, which it has checked.
  void noteReference(const Access& element) {
    references_[referenceCount_++ % references_.size()] = element;
  }
  /// The element that holds these bytes, if it is among the last few that were handed out.
  [[gnu::always_inline]] const Access* findReference(const void* address, uint64_t bytes) const {
    for (uint64_t age = 1; age <= std::min<uint64_t>(referenceCount_, references_.size()); ++age) {
      const Access& element = references_[(referenceCount_ - age) % references_.size()];
      const auto offset =
          static_cast<uint64_t>(static_cast<const std::byte*>(address) - element.data);
      if (offset < element.footprint.bytes() && bytes <= element.footprint.bytes() - offset) {
        return &element;
      }
    }
    return nullptr;
  }

  const GlobalView* globalView = nullptr;
  bool allowsShortcuts = false;  ///< FOOTHILL_FAST_PATHS
  /// What a load from global memory found.
  uint64_t loaded = 0;

 private:
  struct Taken {
    Space space = Space::Global;
    int64_t begin = 0;
    int64_t end = 0;
    LocalAddress tensor;

    bool holds(int64_t offset, uint64_t bytes) const {
      const auto size = static_cast<uint64_t>(end - begin);
      const auto inside = static_cast<uint64_t>(offset - begin);
      return inside <= size && bytes <= size - inside;
    }
    [[gnu::always_inline]] bool isFreed(const Core& core) const {
      const Buffer* buffer = findBuffer(core, tensor);
      return buffer != nullptr && buffer->state == Buffer::State::Free;
    }
  };

  static constexpr size_t kSlots = 32;

  /// The compiler gives each access a `Site` of its own, and lays them side by side.
  static size_t slotOf(const Site& at) {
    return reinterpret_cast<uintptr_t>(&at) / sizeof(Site) % kSlots;
  }

  std::vector<Taken> buffers_;
  size_t latest_ = 0;
  std::array<Taken, kSlots> usual_{};
  std::array<Access, 8> references_{};
  uint64_t referenceCount_ = 0;
};

}  // namespace foothill::device
