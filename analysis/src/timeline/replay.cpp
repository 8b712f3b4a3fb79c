#include "timeline/replay.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <queue>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "foothill/device/operation.h"
#include "timeline/core_model.h"

namespace foothill::timeline {
namespace {

using Kind = Step::Kind;

/// The vendor's simulator names cores so.
std::string trackName(const device::LaunchInfo& launch, uint32_t track) {
  const device::CoreId id = launch.core(track);
  if (id.type == isa::AIC) return fmt::format("core{}.cubecore0", id.block);
  if (id.type == isa::MIX) return fmt::format("core{}", id.block);
  if (launch.cubeCores() != 0) return fmt::format("core{}.veccore{}", id.block, id.subBlock);
  return fmt::format("core{}.veccore{}", id.block / 2, id.block % 2);
}

/// A cube core and its two vector cores are one AI Core, and start together.
double launchMicroseconds(const device::LaunchInfo& launch, uint64_t blocksAtOnce) {
  const bool sharesCores = launch.hasSplitCores() && launch.cubeCores() == 0;
  const uint64_t aiCores = sharesCores ? device::divideUp(blocksAtOnce, 2) : blocksAtOnce;
  return kCoreTiming.launchMicroseconds +
         (kCoreTiming.launchMicrosecondsPerCore * static_cast<double>(aiCores - 1));
}

class Replay {
 public:
  Replay(const device::LaunchInfo& launch, std::span<std::unique_ptr<Recording>> recordings,
         uint64_t mostSpans)
      : launch_(launch),
        recordings_(recordings),
        slots_(std::min(launch.blocks, launch.blocksPerWave())),
        cores_(slots_.size() * launch.coresPerBlock()),
        memory_(launch.chip, cores_.size()) {
    profile_.chip = &launch.chip;
    profile_.kernel = launch.kernelName == nullptr ? "" : launch.kernelName;
    profile_.blocks = launch.blocks;
    profile_.blocksPerWave = launch.blocksPerWave();
    profile_.coresPerBlock = launch.coresPerBlock();
    profile_.launchMicroseconds = launchMicroseconds(launch, slots_.size());
    profile_.cores.resize(recordings.size());
    profile_.coresUsed = static_cast<uint32_t>(cores_.size());
    profile_.tracks.resize(tracedSlots(mostSpans) * launch.coresPerBlock());
    for (uint32_t track = 0; track < profile_.tracks.size(); ++track) {
      profile_.tracks[track].name = trackName(launch, track);
      writers_.emplace_back(profile_.tracks[track], mostSpans / profile_.tracks.size());
    }
  }

  Profile run() && {
    for (uint32_t slot = 0; slot < slots_.size(); ++slot) startBlock(slot);
    while (!ready_.empty() || releaseStuck()) {
      const uint32_t track = ready_.top().second;
      ready_.pop();
      play(track);
    }
    memory_.addTotals(profile_);
    return std::move(profile_);
  }

 private:
  /// The cores of the chip that run one block together.
  struct BlockSlot {
    uint32_t running = 0;
    Cycles freeAt = 0;
  };

  struct ReplayedCore {
    std::unique_ptr<Recording> recording;
    std::optional<CoreModel> core;  ///< none between blocks
    std::optional<Step> held;       ///< read from the tape, and not yet taken
    std::optional<Signal> awaited;
  };

  struct OpenSignal {
    Cycles sentAt = 0;
    bool isFromCube = false;  ///< of its latest sender
    uint32_t sends = 0;
    uint32_t waits = 0;
    std::vector<uint32_t> sleepers;
  };

  using Turn = std::pair<Cycles, uint32_t>;  ///< with its track
  using LineKey = std::tuple<uint32_t, Pipe, std::string_view, std::string_view>;

  /// As many as the trace has room for, and at least two cores' worth.
  size_t tracedSlots(uint64_t mostSpans) const {
    if (mostSpans == 0) return 0;
    uint64_t mostOfBlock = 1;
    for (const auto& recording : recordings_) {
      mostOfBlock = std::max(mostOfBlock, recording->spans * launch_.coresPerBlock());
    }
    const uint64_t ofSlot = mostOfBlock * device::divideUp(launch_.blocks, slots_.size());
    const size_t least = launch_.coresPerBlock() == 1 ? 2 : 1;
    return std::min(slots_.size(), std::max<size_t>(least, mostSpans / ofSlot));
  }

  void startBlock(uint32_t slot) {
    if (nextBlock_ == launch_.blocks) return;
    const uint32_t cores = launch_.coresPerBlock();
    const uint32_t block = nextBlock_++;
    slots_[slot].running = cores;
    for (uint32_t place = 0; place < cores; ++place) {
      const uint32_t track = (slot * cores) + place;
      const uint32_t index = (block * cores) + place;
      ReplayedCore& replayed = cores_[track];
      replayed.recording = std::move(recordings_[index]);
      TrackWriter* writer = track < writers_.size() ? &writers_[track] : nullptr;
      replayed.core.emplace(profile_, track, writer, adopt(*replayed.recording),
                            launch_.core(index), slots_[slot].freeAt);
      ready_.emplace(slots_[slot].freeAt, track);
    }
  }

  /// Adds what the recorder counted to the profile, and returns the line of each origin.
  std::vector<uint32_t> adopt(const Recording& recording) {
    std::vector<uint32_t> lines;
    lines.reserve(recording.origins.size());
    for (const Origin& origin : recording.origins) {
      const std::string_view file = origin.site.file == nullptr ? "" : origin.site.file;
      const std::string_view call = origin.operation == nullptr ? "" : origin.operation->name;
      const auto number = static_cast<uint32_t>(origin.site.line);
      const auto [entry, isNew] =
          lineIndex_.try_emplace({number, origin.pipe, call, file}, lineIndex_.size());
      if (isNew) {
        profile_.lines.push_back({std::string(file), number, std::string(call), origin.pipe});
      }
      Line& line = profile_.lines[entry->second];
      line.calls += origin.calls;
      line.bankConflicts += origin.bankConflicts;
      line.scattering += origin.scattering;
      line.pieces += origin.pieces;
      line.leastPieces += origin.leastPieces;
      line.ordersAccesses |= origin.ordersAccesses;
      lines.push_back(entry->second);
    }
    for (const Buffer& buffer : recording.buffers) {
      profile_.buffers.push_back({buffer.space, buffer.begin, buffer.end, lines[buffer.line]});
    }
    for (size_t space = 0; space < device::kLocalSpaceCount; ++space) {
      profile_.peakBytes[space] = std::max(profile_.peakBytes[space], recording.peakBytes[space]);
    }
    return lines;
  }

  /// Goes on until another core is earlier in need of what they share.
  void play(uint32_t track) {
    ReplayedCore& replayed = cores_[track];
    if (!replayed.core) return startBlock(track / launch_.coresPerBlock());
    Tape& tape = replayed.recording->tape;
    CoreModel& core = *replayed.core;
    for (;;) {
      const Step step = replayed.held ? *std::exchange(replayed.held, {}) : tape.get<Step>();
      switch (step.kind) {
        case Kind::Operations: core.scalar(step, kCoreTiming.operation); break;
        case Kind::Accesses: core.scalar(step, kCoreTiming.scalarAccess); break;
        case Kind::CacheMisses: core.scalar(step, kCoreTiming.memoryLatency); break;
        case Kind::LibrarySteps: core.scalar(step, kCoreTiming.libraryStep); break;
        case Kind::MatmulSteps: core.scalar(step, kCoreTiming.matmulStep); break;
        case Kind::MatmulBlocks: core.scalar(step, kCoreTiming.matmulBlock); break;
        case Kind::Work: core.work(step); break;
        case Kind::Set: core.set(step); break;
        case Kind::Wait: core.wait(step); break;
        case Kind::Barrier: core.barrier(step); break;
        case Kind::Send: send(track, tape.get<Signal>().token, core.send(step)); break;
        case Kind::Await:
          if (await(track, step)) break;
          replayed.held = step;
          return;
        case Kind::Transfer:
          if (const Turn turn(core.nextStart(step.pipe), track);
              !ready_.empty() && ready_.top() < turn) {
            replayed.held = step;
            return ready_.push(turn);
          }
          core.transfer(step, tape.get<Transfer>(), memory_);
          break;
        case Kind::End: return finish(track);
      }
    }
  }

  bool isCube(uint32_t track) const { return launch_.core(track).type == isa::AIC; }

  void send(uint32_t from, uint64_t token, Cycles time) {
    OpenSignal& signal = signals_[token];
    if (time >= signal.sentAt) signal.isFromCube = isCube(from);
    signal.sentAt = std::max(signal.sentAt, time);
    ++signal.sends;
    std::erase_if(signal.sleepers, [&](uint32_t track) {
      const bool wakes = signal.sends >= cores_[track].awaited->senders;
      if (wakes) ready_.emplace(signal.sentAt, track);
      return wakes;
    });
  }

  /// False if the core must sleep.
  bool await(uint32_t track, const Step& step) {
    ReplayedCore& replayed = cores_[track];
    if (!replayed.awaited) replayed.awaited = replayed.recording->tape.get<Signal>();
    const Signal wanted = *replayed.awaited;
    OpenSignal& signal = signals_[wanted.token];
    if (signal.sends < wanted.senders) {
      signal.sleepers.push_back(track);
      return false;
    }
    replayed.core->await(step, signal.sentAt + whole(kCoreTiming.memoryLatency),
                         signal.isFromCube != isCube(track));
    replayed.awaited.reset();
    if (++signal.waits == wanted.waiters) signals_.erase(wanted.token);
    return true;
  }

  /// The host may have run blocks together that the chip cannot. One wait for them is dropped.
  bool releaseStuck() {
    for (uint32_t track = 0; track < cores_.size(); ++track) {
      std::optional<Signal>& awaited = cores_[track].awaited;
      if (!awaited) continue;
      std::erase(signals_[awaited->token].sleepers, track);
      awaited->senders = 0;
      ready_.emplace(0, track);
      return true;
    }
    return false;
  }

  /// The next block goes to the slot that is free first, so that too waits for its turn.
  void finish(uint32_t track) {
    ReplayedCore& replayed = cores_[track];
    BlockSlot& slot = slots_[track / launch_.coresPerBlock()];
    slot.freeAt = std::max(slot.freeAt, replayed.core->finish());
    profile_.length = std::max(profile_.length, slot.freeAt);
    replayed.core.reset();
    replayed.recording.reset();
    if (--slot.running == 0) ready_.emplace(slot.freeAt, track);
  }

  const device::LaunchInfo& launch_;
  std::span<std::unique_ptr<Recording>> recordings_;
  Profile profile_;
  std::vector<BlockSlot> slots_;
  std::vector<ReplayedCore> cores_;   ///< by track
  std::vector<TrackWriter> writers_;  ///< of the first tracks
  MemorySystem memory_;
  uint32_t nextBlock_ = 0;
  std::priority_queue<Turn, std::vector<Turn>, std::greater<>> ready_;
  std::unordered_map<uint64_t, OpenSignal> signals_;
  std::map<LineKey, uint32_t> lineIndex_;
};

}  // namespace

Profile replay(const device::LaunchInfo& launch, std::span<std::unique_ptr<Recording>> recordings,
               uint64_t mostSpans) {
  return Replay(launch, recordings, mostSpans).run();
}

}  // namespace foothill::timeline
