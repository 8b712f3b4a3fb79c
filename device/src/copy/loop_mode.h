// The two outer loops that the 950 can put around a copy.
#pragma once

#include <array>

#include "copy/path.h"
#include "foothill/isa/extended_copy.h"

namespace foothill::device {

struct CopyLoops {
  /// Those of the core for this path. Each runs once, unless the kernel has set them.
  static const CopyLoops& of(const Core& core, Space from, Space to);
  static const CopyLoops& of(const Call& call, const Path& path) {
    return of(call.core(), path.from, path.to);
  }

  uint64_t rounds() const { return inner.count * outer.count; }
  /// What all rounds touch, given what one does. It lasts as long as the call.
  Footprint ofSource(const Call& call, const Footprint& once) const;
  Footprint ofTarget(const Call& call, const Footprint& once) const;
  uint64_t targetOffset(uint64_t round) const {
    return (round % inner.count * inner.targetStride) + (round / inner.count * outer.targetStride);
  }

  isa::CopyLoop inner{1, 0, 0};
  isa::CopyLoop outer{1, 0, 0};
  Site setAt;
};

/// `runTransfer`, in the loops of its path.
void runInLoops(const Call& call, const Path& path, const Transfer& transfer,
                const Footprint& written, const Footprint& read);

}  // namespace foothill::device
