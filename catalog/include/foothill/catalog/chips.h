// The chips. This header is internal; families.h and types.h are installed.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "foothill/catalog/families.h"

namespace foothill::catalog {

/// A memory that instructions address. All but `Global` are private to a core.
enum class Space : uint8_t {
  Ub,
  L1,
  L0A,
  L0B,
  L0C,
  BiasTable,
  FixpipeBuffer,
  LeftScales,  ///< of an MX product, as are the next
  RightScales,
  SecondUb,  ///< how a cube core sees the UB of its second vector core
  Global,
};
inline constexpr size_t kLocalSpaceCount = static_cast<size_t>(Space::Global);

std::string_view nameOf(Space space);

/// In bytes, of any memory but `Global`.
inline uint32_t capacityOf(const Family& family, Space space) {
  static constexpr uint32_t Family::* kBySpace[kLocalSpaceCount] = {&Family::ubBytes,
                                                                    &Family::l1Bytes,
                                                                    &Family::l0aBytes,
                                                                    &Family::l0bBytes,
                                                                    &Family::l0cBytes,
                                                                    &Family::biasTableBytes,
                                                                    &Family::fixpipeBufferBytes,
                                                                    &Family::scaleBufferBytes,
                                                                    &Family::scaleBufferBytes,
                                                                    &Family::secondUbBytes};
  return family.*kBySpace[static_cast<size_t>(space)];
}

/// Chips that share their operator binaries. The vendor calls this a compute unit.
struct Series {
  std::string_view name;  ///< as an operator's definition spells it
  const Family& family;
  std::string_view operatorChip;  ///< what an operator that is built for the series runs on
  uint32_t aclnnSocVersion;       ///< the number of the vendor's op::SocVersion
};

/// Global memory and the L2 cache, as all cores of a chip share them.
struct MemoryRates {
  bool calibrated;  ///< whether estimates were held against measurements of such a chip
  uint32_t l2Mib;
  double readGigabytes;  ///< a second, as are the next two
  double writeGigabytes;
  double l2Gigabytes;
  double coreBytes;  ///< a cycle, for one core, as is the next
  double coreL2Bytes;
};

struct Chip {
  std::string_view name;
  const Series& series;
  uint32_t cubeCores;    ///< whole AI Cores, unless the family has split cores
  uint32_t vectorCores;  ///< beside them
  uint32_t megahertz;
  const MemoryRates& memory;
  const Family& family = series.family;

  uint32_t capacity(Space space) const { return capacityOf(family, space); }
};

struct ChipAlias {
  std::string_view name;
  std::string_view chip;
};

/// In the order in which an operator that is built for several prefers them.
std::span<const Series* const> allSeries();
std::span<const Chip> allChips();
std::span<const ChipAlias> allChipAliases();

/// For code that is built for no chip.
const Chip& defaultChip();

/// What a build for `chip` predefines on every kind of core, each as NAME=VALUE.
std::vector<std::string> macrosOf(const Chip& chip);

/// The folder of an operator's sources that are for this family alone, such as `arch22`.
std::string sourceFolderOf(const Family& family);

/// Takes a chip's name in any case, a short alias such as `ascend310p`, or `dav-2201`.
const Chip* findChip(std::string_view name);

/// Says that `name` is no chip, and lists those that are.
std::string unknownChipMessage(std::string_view name);

}  // namespace foothill::catalog
