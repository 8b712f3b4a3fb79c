#include "checker/block_memories.h"

#include <fmt/core.h>

#include <cstring>

#include "foothill/device/call.h"

namespace foothill::checker {
namespace {

using device::Access;
using device::Finding;
using device::Instruction;
using device::Space;

/// One side of a race.
struct Party {
  uint32_t core = 0;
  const Origin* origin = nullptr;

  bool operator==(const Party&) const = default;
};

/// The last write of another core to some bytes.
struct Received {
  Party writer;
  Epoch epoch = 0;
  /// A third core's write of other values, which may land later. That matters only if they are
  /// read.
  Party overwritten;

  bool operator==(const Received&) const = default;
};

/// The one memory of a core that others write.
struct Memory {
  IntervalMap<Received> received;
  const CheckerParts* owner = nullptr;  ///< while that core runs
  std::vector<AccessLog> finalLogs;     ///< of its accesses, once it has ended
  uint64_t rearrangements = 0;
};

}  // namespace

struct BlockMemories::Block {
  std::array<Memory, 3> memories;  ///< by the place of their cores
  uint32_t joined = 0;
  uint32_t ended = 0;
};

class BlockMemories::CoreCheck final : public Check {
 public:
  CoreCheck(const CheckerParts& parts, std::shared_ptr<Block> block)
      : parts_(parts),
        block_(std::move(block)),
        launch_(parts.reports.core().info()),
        self_(parts.reports.core().id().index),
        space_(spaceAt(self_ % launch_.coresPerBlock())),
        own_(block_->memories.at(self_ % launch_.coresPerBlock())) {
    own_.owner = &parts_;
  }
  ~CoreCheck() override { own_.owner = nullptr; }

  void onInstruction(const Instruction& instruction) override {
    if (own_.received.empty()) return;
    for (const Access& access : instruction.accesses) {
      if (access.space == space_ && own_.received.firstIn(hullOf(access)))
        checkOwn(instruction, access);
    }
  }

  void onSync(const device::Sync& sync, device::Site at) override {
    if (const auto* handed = std::get_if<device::HandedOver>(&sync)) checkHanded(*handed, at);
  }

  void onKernelEnd() override {
    own_.owner = nullptr;
    if (++block_->ended == launch_.coresPerBlock()) return;
    own_.finalLogs = parts_.hazards.copyLogs(space_, own_.rearrangements);
  }

 private:
  static Space spaceAt(uint32_t place) { return place == 0 ? Space::L1 : Space::Ub; }

  static const Origin& originOf(const Instruction& instruction, const Access& access) {
    return OriginCache::ofThisThread().intern(instruction, access.role,
                                              writes(access.kind) ? Use::Write : Use::Read, false);
  }

  bool follows(const Knowledge& known, const Received& write) const {
    return write.epoch <= known.clockOf(write.writer.core)[write.writer.origin->pipe];
  }

  void checkOwn(const Instruction& instruction, const Access& access) {
    const Knowledge& known = parts_.waits.lastBefore(instruction.pipe).known;
    const Party self{self_, &originOf(instruction, access)};
    const bool overwrites = access.kind == device::AccessKind::Write;
    parts_.hazards.regionOf(access).forEachRange([&](Range bytes) {
      own_.received.forEach(bytes, [&](Range part, const Received& write) {
        if (!follows(known, write)) {
          report(self, write.writer, space_, part);
        } else if (write.overwritten.origin != nullptr && !overwrites) {
          report(write.writer, write.overwritten, space_, part);
        }
      });
      if (overwrites) own_.received.erase(bytes);
    });
  }

  void checkHanded(const device::HandedOver& handed, device::Site at) {
    const Access& access = *handed.written;
    Memory& memory = block_->memories.at(handed.place);
    const Space space = spaceAt(handed.place);
    const uint32_t ownerCore = self_ - (self_ % launch_.coresPerBlock()) + handed.place;
    const Knowledge& known = parts_.waits.lastBefore(handed.pipe).known;
    const Party self{self_, &originOf({*handed.operation, handed.pipe, {}, at, {}}, access)};
    const Region region = parts_.hazards.regionOf(access);

    for (AccessLog& log :
         memory.owner != nullptr ? memory.owner->hazards.logsOf(space) : memory.finalLogs) {
      const Epoch done = known.clockOf(ownerCore)[log.pipe()];
      if (!log.mayHoldAfter(done, region.hull)) continue;
      if (const auto use = log.findAfter(done, region))
        report(self, {ownerCore, use->origin}, space, use->bytes);
    }
    if (memory.owner == nullptr) return;

    const Received write{self, parts_.clocks.issuing(handed.pipe)};
    std::vector<std::pair<Range, Party>> contested;
    region.forEachRange([&](Range bytes) {
      memory.received.forEach(bytes, [&](Range part, const Received& earlier) {
        if (earlier.writer.core == self_ || follows(known, earlier)) return;
        const std::byte* fresh = access.data + (part.begin - access.address);
        if (std::memcmp(fresh, handed.memory + part.begin, part.size()) != 0) {
          contested.emplace_back(part, earlier.writer);
        }
      });
      memory.received.assign(bytes, write);
      memory.owner->definedness.adopt(space, bytes, parts_.definedness, access.space);
    });
    for (const auto& [part, other] : contested)
      memory.received.assign(part, {self, write.epoch, other});
  }

  void report(const Party& one, const Party& other, Space space, Range bytes) const {
    const Origin& origin = *one.origin;
    parts_.reports.add(device::Kind::CoreRace, origin, other.origin, [&](Finding& finding) {
      const std::string otherName = launch_.describe(launch_.core(other.core));
      finding.message = fmt::format(
          "{} may {} '{}' on {} while {} {}s it", origin.nameAndPipe(), origin.verb(), origin.role,
          launch_.describe(launch_.core(one.core)), otherName, other.origin->verb());
      finding.notes.push_back(
          {other.origin->site, fmt::format("{} on {} {}s the same {}", other.origin->nameAndPipe(),
                                           otherName, other.origin->verb(),
                                           device::describeBytes(space, bytes.begin, bytes.end))});
      finding.notes.push_back({{},
                               "put a cross-core flag between the two: set it on the pipe of the "
                               "first, and wait for it on the pipe of the second"});
    });
  }

  CheckerParts parts_;
  std::shared_ptr<Block> block_;
  const device::LaunchInfo& launch_;
  uint32_t self_;
  Space space_;
  Memory& own_;
};

std::unique_ptr<Check> BlockMemories::checkFor(const CheckerParts& parts) {
  const device::Core& core = parts.reports.core();
  const std::lock_guard lock(mutex_);
  std::shared_ptr<Block>& block = blocks_[core.id().block];
  if (!block) block = std::make_shared<Block>();
  auto check = std::make_unique<CoreCheck>(parts, block);
  if (++block->joined == core.info().coresPerBlock()) blocks_.erase(core.id().block);
  return check;
}

}  // namespace foothill::checker
