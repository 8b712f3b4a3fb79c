// What the timeline estimates for one launch. docs/profiling.md describes the model.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "foothill/device/launch.h"

namespace foothill::timeline {

using device::Pipe;
using device::Space;

/// Of a core's clock. Times count from the start of the first block.
using Cycles = uint64_t;

template <class T>
struct ByPipe : std::array<T, isa::kPipeCount> {
  T& of(Pipe pipe) { return (*this)[static_cast<size_t>(pipe)]; }
  const T& of(Pipe pipe) const { return (*this)[static_cast<size_t>(pipe)]; }
};

/// One kind of call on one line of the source. Its figures are sums over the cores that reach it.
struct Line {
  std::string file;
  uint32_t number = 0;
  std::string call;  ///< empty for a wait or a barrier
  Pipe pipe = Pipe::S;

  uint32_t cores = 0;
  Cycles coreTime = 0;  ///< how long those cores ran in all
  uint64_t calls = 0;
  uint64_t globalBytes = 0;
  Cycles busy = 0;
  Cycles waited = 0;  ///< how long it kept pipes from their next instructions

  Cycles bankConflicts = 0;
  Cycles misalignment = 0;
  Cycles refillWaits = 0;       ///< of loads that had to wait until the load before was used up
  Cycles turnWaits = 0;         ///< of pipe M for a vector core, or of pipe V for the cube core
  bool ordersAccesses = false;  ///< a barrier without which two accesses would race

  // Of an access in SIMT code, whose pieces are lines of global memory or passes over UB's banks.
  uint64_t pieces = 0;
  uint64_t leastPieces = 0;  ///< if neighbouring lanes had neighbouring addresses
  Cycles scattering = 0;     ///< for the lines beyond those

  /// Of the time of the cores that reach it.
  double share(Cycles cycles) const {
    return coreTime == 0 ? 0 : static_cast<double>(cycles) / static_cast<double>(coreTime);
  }
};

/// One core, for the life of one block.
struct CoreRun {
  device::CoreId id{};
  Cycles begin = 0;
  Cycles end = 0;
  ByPipe<Cycles> busy{};
  /// The part of pipe FIX's time in which a store with unit flags waited for its product.
  Cycles unitFlagWaits = 0;
  Cycles turnWaits = 0;  ///< as in `Line`
};

/// One instruction, or several in a merged track. It is then as long as they are together, and has
/// the line of the longest.
struct Span {
  /// The flag that it waited for.
  struct Arrow {
    Pipe from;
    Cycles setAt;
  };

  uint32_t line;
  uint32_t block;
  Pipe pipe;
  Cycles begin;
  Cycles end;
  std::optional<Arrow> arrow;
};

/// One core of the chip, which runs one block after another.
struct Track {
  std::string name;
  std::vector<Span> spans;
  Cycles grain = 0;  ///< if not zero, a pipe has one span at most for each such stretch of time
};

/// On-chip bytes that a line of the first block writes.
struct Buffer {
  Space space;
  uint32_t begin;
  uint32_t end;
  uint32_t line;
};

struct Profile {
  const catalog::Chip* chip = nullptr;
  std::string kernel;
  uint32_t blocks = 0;
  uint32_t blocksPerWave = 0;
  uint32_t coresPerBlock = 0;

  Cycles length = 0;  ///< until the last core ends
  double launchMicroseconds = 0;
  Cycles memoryBusy = 0;  ///< how long global memory worked, for all cores
  Cycles l2Busy = 0;
  uint64_t bytesRead = 0;
  uint64_t bytesFromL2 = 0;
  uint64_t bytesWritten = 0;

  std::vector<Line> lines;  ///< spans and buffers name these by their index
  std::vector<CoreRun> cores;
  std::vector<Track> tracks;  ///< of the first few cores, if the trace has no room for all
  uint32_t coresUsed = 0;
  std::vector<Buffer> buffers;
  std::array<uint32_t, device::kLocalSpaceCount> peakBytes{};  ///< the highest address used

  double microseconds(Cycles cycles) const { return static_cast<double>(cycles) / chip->megahertz; }
  /// The estimate: what a profiler calls the task's duration.
  double duration() const { return microseconds(length) + launchMicroseconds; }
};

}  // namespace foothill::timeline
