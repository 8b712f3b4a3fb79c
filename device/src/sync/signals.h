// What all waits between cores are made of: signals, and mailboxes in which they queue.
#pragma once

#include <atomic>
#include <compare>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "foothill/device/call.h"

namespace foothill::device {

/// Names a mailbox, or a group of cores that send a signal together.
struct Place {
  enum class Use : uint8_t { Barrier, Flag, PairFlag, EventSet, EventTaken, Turn, Group };

  Use use;
  uint64_t scope;  ///< such as a workspace's address
  uint64_t index = 0;

  auto operator<=>(const Place&) const = default;
};

struct Signal {
  uint64_t token;
  uint32_t waiters;
  Site sentAt;
};

/// A launch's signals. Observers hear of each as it is sent and as it is taken.
class Signals : public SharedState {
 public:
  /// Several cores that send one signal, each once per round.
  struct Senders {
    Place group;
    uint32_t count;
    uint32_t self;  ///< tells this core from the others
  };

  static Signals& of(const Call& call) { return call.core().launch().shared<Signals>(); }

  /// Adds this core's part, which is the work of `pipe` so far. The last part of a round puts the
  /// signal in the mailboxes `receiver(0)` to `receiver(receivers - 1)`.
  void send(const Call& call, Pipe pipe, const Senders& senders, uint32_t receivers,
            const std::function<Place(uint32_t)>& receiver);
  /// A signal from this core alone, for all of its work so far.
  void send(const Call& call, Place mailbox);

  /// Waits for a signal. `what` follows "waits" in a deadlock report.
  /// A mailbox with a `limit` is a device's counter, which holds no more signals than that.
  /// Observers hear that only `pipe` waits, though the whole core does here.
  void take(const Call& call, Place mailbox, std::string_view what, uint32_t limit = UINT32_MAX,
            Pipe pipe = Pipe::S);

  /// True the first time that any core asks about this place.
  bool isFirstUse(Place place);
  /// Calls `visit(place, signals)` for each mailbox that is not empty.
  void forEachUntaken(const std::function<void(Place, const std::vector<Signal>&)>& visit);

 private:
  struct Mailbox {
    std::vector<Signal> signals;  ///< the oldest first
    std::atomic<size_t> size = 0;
  };
  struct Round {
    uint64_t token;
    uint32_t parts = 0;
  };
  struct Group {
    std::map<uint32_t, uint64_t> nextRoundOf;
    std::map<uint64_t, Round> openRounds;
  };

  Mailbox& open(Place place);
  void post(Place place, const Signal& signal);

  std::mutex mutex_;
  std::map<Place, Mailbox> mailboxes_;
  std::map<Place, Group> groups_;
  std::atomic<uint64_t> nextToken_ = 0;
};

/// All cores of one kind in a launch, in the order in which GetBlockIdx counts them.
struct Peers {
  Peers(const LaunchInfo& launch, CoreType type)
      : perBlock(type == CoreType::AIC ? launch.cubeCores() : launch.vectorCores()),
        count(launch.blocks * perBlock),
        firstInBlock_(type == CoreType::AIC ? 0 : launch.cubeCores()),
        stride_(launch.coresPerBlock()) {}

  /// The `CoreId::index` of a peer.
  uint32_t coreIndex(uint32_t peer) const {
    return (peer / perBlock * stride_) + firstInBlock_ + (peer % perBlock);
  }

  const uint32_t perBlock;
  const uint32_t count;

 private:
  uint32_t firstInBlock_;
  uint32_t stride_;
};

/// Blocks can wait for each other only if the chip runs them all at once.
void requireOneWave(const Call& call);

}  // namespace foothill::device
