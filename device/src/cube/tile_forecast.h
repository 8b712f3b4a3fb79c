// A device loads the next tiles while it multiplies, but here the two take turns. So a product asks
// the host's caches for the tiles that the kernel is likely to copy next.
// A wrong guess changes no result.
#pragma once

#include <array>
#include <cstdint>

#include "foothill/device/core.h"

namespace foothill::device {

class TileForecast : public CoreState {
 public:
  /// Rows in memory, in bytes. They are never read here, so they may lie anywhere.
  struct Tile {
    uintptr_t address;
    uint64_t rows;
    uint64_t rowBytes;
    uint64_t stride;
  };

  /// A tile that lies right of a recent one, or below it, is taken for a step of a loop.
  void afterCopy(const Tile& tile) {
    for (Walk& walk : walks_) {
      const uint64_t step = tile.address - walk.last;
      if (step != tile.rowBytes && step != tile.rows * tile.stride) continue;
      walk = {tile.address, tile};
      walk.next.address += step;
      return;
    }
    walks_[started_++ % walks_.size()] = {tile.address, {}};
  }

  /// Asks for whole rows, until they make up `bytes` or none is left.
  void prefetch(uint64_t bytes) {
    uint64_t done = 0;
    for (auto& [last, next] : walks_) {
      for (; next.rows != 0 && done < bytes; --next.rows, next.address += next.stride) {
        for (uint64_t at = 0; at < next.rowBytes; at += 64) {
          __builtin_prefetch(reinterpret_cast<const void*>(next.address + at), 0, 2);
        }
        done += next.rowBytes;
      }
    }
  }

 private:
  struct Walk {
    uintptr_t last;
    Tile next;  ///< less the rows that have been asked for
  };

  std::array<Walk, 4> walks_{};
  uint32_t started_ = 0;
};

}  // namespace foothill::device
