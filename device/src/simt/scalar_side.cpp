#include "simt/scalar_side.h"

#include "simt/block.h"

namespace foothill::device::simt {
namespace {

/// Scalar code that polls in some other way than by a volatile load gives a turn this often.
constexpr uint32_t kAccessesPerTurn = 1024;
constexpr uint32_t kPollWeight = 256;

ThreadBlock* unfinishedBlock(const Core& core) {
  ThreadBlock* block = ThreadBlock::of(core);
  return block != nullptr && !block->hasEnded() && !block->isBusy() ? block : nullptr;
}

void giveTurn(Core& core, Site at) {
  ThreadBlock* block = unfinishedBlock(core);
  const uint64_t changes = block == nullptr ? 0 : block->changes();
  if (block != nullptr) block->run(true);
  if (block == nullptr || block->changes() == changes) core.notePoll(kPollWeight, at);
}

class ScalarSide final : public CoreObserver {
 public:
  explicit ScalarSide(Core& core) : core_(core) {}

  void onInstruction(const Instruction& instruction) override {
    finishIf(instruction.pipe);
    if (instruction.pipe == Pipe::S && unfinishedBlock(core_) != nullptr &&
        ++accesses_ % kAccessesPerTurn == 0) {
      giveTurn(core_, instruction.site);
    }
  }
  void onSync(const Sync& sync, Site /*at*/) override {
    if (const auto* flag = std::get_if<FlagSet>(&sync)) finishIf(flag->event.from);
    if (const auto* barrier = std::get_if<PipeDrained>(&sync)) finishIf(barrier->pipe);
    if (const auto* signal = std::get_if<SignalSent>(&sync)) finishIf(signal->pipe);
  }
  void onKernelEnd() override { finishThreads(core_); }

 private:
  void finishIf(Pipe pipe) {
    if (pipe == Pipe::V || pipe == Pipe::All) finishThreads(core_);
  }

  Core& core_;
  uint32_t accesses_ = 0;
};

struct ScalarPolls : CoreState {
  RecentPolls recent;
};

}  // namespace

void finishThreads(Core& core) {
  if (ThreadBlock* block = unfinishedBlock(core)) block->run(false);
}

void watchScalarCode(Core& core) {
  if (!std::exchange(core.state<BlockOfCore>().hasScalarSide, true))
    core.addObserverInFront(std::make_unique<ScalarSide>(core));
}

ScalarFlagAccess::ScalarFlagAccess(const isa::ThreadSite& site, const void* address, uint64_t bytes,
                                   bool writes)
    : at_(site.at) {
  Core* core = Core::currentOrNull();
  ThreadBlock* block = core == nullptr ? nullptr : ThreadBlock::of(*core);
  if (block == nullptr || !block->hasFlagsInUb || (site.flags & isa::ThreadSite::kVolatile) == 0 ||
      core->memory().spaceAt(address) != Space::Ub) {
    return;
  }
  core_ = core;
  uint64_t value = 0;
  if (!writes) std::memcpy(&value, address, std::min<uint64_t>(bytes, sizeof(value)));
  if (!writes && core->state<ScalarPolls>().recent.note(address, value) != 0) giveTurn(*core, at_);
  Checks* checks = block->checks();
  if (checks == nullptr) return;
  writes ? checks->release(Races::kScalarRank, address)
         : checks->acquire(Races::kScalarRank, address);
  checks->issue();
  core->emitOnly(Detail::Operands, [&] { core->order({Pipe::V, Pipe::S}, at_); });
}

ScalarFlagAccess::~ScalarFlagAccess() {
  if (core_ != nullptr)
    core_->emitOnly(Detail::Operands, [&] { core_->order({Pipe::S, Pipe::V}, at_); });
}

}  // namespace foothill::device::simt
