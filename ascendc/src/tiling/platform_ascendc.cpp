#include "tiling/platform/platform_ascendc.h"

#include <fmt/core.h>

#include "foothill/device/align.h"
#include "foothill/device/finding.h"
#include "foothill/device/settings.h"
#include "foothill/device/timing.h"
#include "foothill/isa/cross_core.h"

namespace platform_ascendc {
namespace {

using namespace foothill::device;

constexpr uint32_t kMiB = 1 << 20;

/// What the library tells tiling code about a family.
struct Answers {
  SocVersion version;
  uint32_t libraryWorkspace;
  uint32_t heldBack;  ///< of UB and of L1
  uint32_t vectorRegister;
  // Whether the timing table's figures are published ones.
  bool knowsL2Size;
  bool knowsBandwidths;
};

// By `Arch`.
constexpr Answers kAnswers[kArchCount] = {
    {SocVersion::ASCEND910, 2 * kMiB, 0, 0, true, false},
    {SocVersion::ASCEND310P, 2 * kMiB, 0, 0, true, true},
    {SocVersion::ASCEND310B, 2 * kMiB, 0, 0, true, true},
    {SocVersion::ASCEND910B, 16 * kMiB, 256, 0, true, true},
    {SocVersion::ASCEND950, 16 * kMiB, 0, 256, false, false},
};

const Answers& answersFor(const Chip& chip) {
  return kAnswers[static_cast<size_t>(chip.family.arch)];
}

/// Zero where there is no figure.
uint64_t sizeOf(CoreMemType type, const Chip& chip, uint32_t reservedUbBytes) {
  const Answers& answers = answersFor(chip);
  switch (type) {
    case CoreMemType::L0_A: return chip.capacity(Space::L0A);
    case CoreMemType::L0_B: return chip.capacity(Space::L0B);
    case CoreMemType::L0_C: return chip.capacity(Space::L0C);
    case CoreMemType::L1: return chip.capacity(Space::L1) - answers.heldBack;
    case CoreMemType::L2: return answers.knowsL2Size ? memoryTimingOf(chip).l2Mib * kMiB : 0;
    case CoreMemType::UB: return chip.capacity(Space::Ub) - answers.heldBack - reservedUbBytes;
    case CoreMemType::HBM: return deviceMemoryBytes();
    case CoreMemType::FB: return chip.capacity(Space::FixpipeBuffer);
    case CoreMemType::BT: return chip.capacity(Space::BiasTable);
    default: return 0;
  }
}

void reportNoFigure(const char* call, CoreMemType type, const Chip& chip) {
  publish({Kind::UnsupportedOnSoc,
           {},
           fmt::format("'{}' has no figure for memory type {} on {}", call, static_cast<int>(type),
                       chip.name)});
}

fe::PlatFormInfos describe(const char* name) {
  if (name == nullptr) return {};
  if (const Chip* chip = findChip(name)) return {chip->name.begin()};
  publish({Kind::BadParameter, {}, "'PlatformAscendCManager' got an " + unknownChipMessage(name)});
  return {};
}

}  // namespace

uint32_t PlatformAscendC::GetCoreNumAic() const { return chipFor(socName_).cubeCores; }

uint32_t PlatformAscendC::GetCoreNumAiv() const {
  const Chip& chip = chipFor(socName_);
  return chip.family.splitCores ? chip.vectorCores : chip.cubeCores;
}

uint32_t PlatformAscendC::GetCoreNumVector() const {
  const Chip& chip = chipFor(socName_);
  return chip.family.arch == Arch::Dav2002 ? chip.vectorCores : 0;
}

SocVersion PlatformAscendC::GetSocVersion() const { return answersFor(chipFor(socName_)).version; }

NpuArch PlatformAscendC::GetCurNpuArch() const { return NpuArch{chipFor(socName_).family.npuArch}; }

uint32_t PlatformAscendC::GetVecRegLen() const {
  return answersFor(chipFor(socName_)).vectorRegister;
}

uint32_t PlatformAscendC::GetLibApiWorkSpaceSize() const {
  return answersFor(chipFor(socName_)).libraryWorkspace;
}

uint32_t PlatformAscendC::GetResGroupBarrierWorkSpaceSize() const {
  return GetCoreNumAiv() * foothill::isa::CoreGroups::kBytesPerCore;
}

void PlatformAscendC::GetCoreMemSize(const CoreMemType& memType, uint64_t& size) const {
  const Chip& chip = chipFor(socName_);
  size = sizeOf(memType, chip, reservedUbBytes_);
  const bool mayBeAbsent = memType == CoreMemType::FB || memType == CoreMemType::BT;
  if (size == 0 && !mayBeAbsent) reportNoFigure("GetCoreMemSize", memType, chip);
}

void PlatformAscendC::GetCoreMemBw(const CoreMemType& memType, uint64_t& bwSize) const {
  const Chip& chip = chipFor(socName_);
  bwSize = 0;
  if (answersFor(chip).knowsBandwidths) {
    const MemoryTiming& timing = memoryTimingOf(chip);
    if (memType == CoreMemType::L2) bwSize = static_cast<uint64_t>(timing.coreL2Bytes);
    if (memType == CoreMemType::HBM) bwSize = static_cast<uint64_t>(timing.coreBytes);
  }
  if (bwSize == 0) reportNoFigure("GetCoreMemBw", memType, chip);
}

uint32_t PlatformAscendC::CalcTschNumBlocks(uint32_t sliceNum, uint32_t aicCoreNum,
                                            uint32_t aivCoreNum) const {
  if (aicCoreNum == 0 || aivCoreNum < aicCoreNum) return sliceNum;
  return divideUp(sliceNum, aivCoreNum / aicCoreNum);
}

PlatformAscendC* PlatformAscendCManager::GetInstance(const char* customSocVersion) {
  static fe::PlatFormInfos chosen = describe(customSocVersion);
  static PlatformAscendC platform(&chosen);
  return &platform;
}

}  // namespace platform_ascendc
