// What the cores of one launch share.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "foothill/device/catalog.h"
#include "foothill/device/finding.h"
#include "foothill/device/observer.h"
#include "foothill/device/state_set.h"
#include "foothill/isa/identity.h"
#include "foothill/isa/target.h"

namespace foothill::device {

using isa::CoreType;
using isa::KernelType;

struct CoreId {
  uint32_t index;  ///< dense within the launch, block by block, the cube core first
  uint32_t block;
  uint32_t subBlock;
  CoreType type;  ///< MIX for a core with both units
};

enum class Entry : uint8_t {
  Stream,  ///< a launch through ACL
  Cpu,     ///< ICPU_RUN_KF, which may pass host memory and keeps the system workspace apart
  Direct,  ///< a plain call from the host, on one implicit core
};

struct LaunchInfo {
  const Chip& chip;
  const char* kernelName;
  Site kernelSite;
  Site launchSite;
  Entry entry;
  KernelType type;
  bool typeDeclared;
  bool autoSync;
  uint32_t blocks;
  uint64_t dynamicUbBytes;

  bool hasSplitCores() const { return chip.family.splitCores && entry != Entry::Direct; }
  /// Of each block. A core with both units counts as a vector core.
  uint32_t cubeCores() const;
  uint32_t vectorCores() const;
  uint32_t coresPerBlock() const { return cubeCores() + vectorCores(); }
  /// How many blocks the chip runs at once.
  uint32_t blocksPerWave() const;
  CoreId core(uint32_t index) const;
  /// Such as "block 3" or "vector core 1 of block 3".
  std::string describe(const CoreId& core) const;
};

/// State that cores share, such as barriers. It does its own locking.
struct SharedState {
  virtual ~SharedState() = default;
};

/// All members but `finish` are safe to call from any thread.
class Launch {
 public:
  explicit Launch(const LaunchInfo& info);

  const LaunchInfo& info() const { return info_; }
  const std::vector<std::unique_ptr<LaunchObserver>>& observers() const { return observers_; }

  template <class State>
  State& shared() {
    const std::lock_guard lock(mutex_);
    return shared_.get<State>();
  }

  /// Findings of one kind at the same lines fold into one report, from the lowest core.
  void report(const CoreId& core, Finding finding, uint64_t occurrences = 1);
  void addOutput(const CoreId& core, std::string text);

  /// Tells the observers, prints the output and publishes the findings. Returns whether a test
  /// claimed them all.
  bool finish();
  /// The same without the observers, for a launch that goes on.
  bool flush();

 private:
  struct Folded {
    Finding finding;
    CoreId first;
    uint64_t order;  ///< rises with each report, so it orders those of one core
    bool published;
  };

  LaunchInfo info_;
  std::mutex mutex_;
  StateSet<SharedState> shared_;
  std::map<std::string, Folded> findings_;  ///< by `foldKey`, since threads report in any order
  uint64_t reports_ = 0;
  std::map<uint32_t, std::string> output_;
  std::vector<std::unique_ptr<LaunchObserver>> observers_;
};

}  // namespace foothill::device
