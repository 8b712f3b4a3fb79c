// Conflicting accesses of one core that nothing orders.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "checker/access_log.h"
#include "checker/reports.h"

namespace foothill::checker {

/// An operand of the instruction that is being checked.
struct Operand {
  const device::Access* access;
  Touch touch;
};

class PipeHazards {
 public:
  PipeHazards(PipeClocks& clocks, Reports& reports);

  Region regionOf(const device::Access& access) {
    return (access.space == device::Space::Global ? globalShapes_ : localShapes_).regionOf(access);
  }

  /// Adds the edges that the compiler would add for this instruction, and reports what is left.
  [[gnu::always_inline]] void check(Pipe pipe, std::span<const Operand> operands) {
    for (const Operand& operand : operands) {
      if (mayConflict(pipe, operand)) return resolve(pipe, operands);
    }
  }

  [[gnu::always_inline]] void record(std::span<const Operand> operands) {
    for (const auto& [access, touch] : operands) logOf(access->space, *touch.origin).record(touch);
  }

  /// Call this between instructions. It may destroy any shape of on-chip memory.
  void trimShapes() {
    if (localShapes_.weight() > mostLocalWeight_) dropLocalShapes();
  }

  /// A quick test, which is false only if `check` would find nothing for this operand.
  [[gnu::always_inline]] bool mayConflict(Pipe pipe, const Operand& operand) {
    const Clock& complete = clocks_.completeFor(pipe);
    for (const AccessLog& log : logsOf(operand.access->space)) {
      if (log.mayHoldAfter(complete[log.pipe()], operand.touch.region.hull) &&
          mayConflict(log, pipe, operand.touch.origin->use)) {
        return true;
      }
    }
    return false;
  }
  bool conflicts(Pipe pipe, const Operand& operand);

  /// Whether the touches in `log` must be complete before `pipe` uses their bytes in this way.
  bool mayConflict(const AccessLog& log, Pipe pipe, Use use) const {
    if (!conflict(use, log.use())) return false;
    return log.pipe() != pipe ||
           !(pipe == Pipe::S || pipe == Pipe::Mte1 || (pipe == Pipe::V && vectorPipeIsInOrder_));
  }
  /// Whether automatic synchronisation orders the on-chip accesses in `log` against later work of
  /// `pipe`, which is not the scalar unit.
  bool ordersAutomatically(const AccessLog& log, Pipe pipe) const {
    return autoSync_ && !log.isRaw() && compilerCanOrder(log.pipe(), pipe);
  }

  std::vector<AccessLog>& logsOf(device::Space space) { return logs_[static_cast<size_t>(space)]; }
  [[gnu::always_inline]] AccessLog& logOf(device::Space space, const Origin& origin) {
    for (AccessLog& log : logsOf(space)) {
      if (log.pipe() == origin.pipe && log.use() == origin.use && log.isRaw() == origin.isRaw)
        return log;
    }
    return addLog(space, origin);
  }
  /// Grows whenever a log, or a touch of on-chip memory, may have been added or moved.
  uint64_t rearrangements() const { return rearrangements_; }

  /// The kernel has ended.
  void finish();

  /// A copy into `range` of global memory that may not have ended for the scalar unit.
  std::optional<Conflict> findRunningCopyInto(Range range);

  /// The logs of an on-chip memory, as copies that may outlive this object.
  std::vector<AccessLog> copyLogs(device::Space space, uint64_t& rearrangements);

  /// Hands over all touches of global memory, and the shapes that they point to.
  void takeGlobal(std::vector<Sweep>& sweeps, ShapeTable& shapes);

 private:
  // Masks and gathers can bring a new shape with every instruction.
  static constexpr size_t kLittleWeight = size_t{1} << 20;
  static constexpr size_t kMostWeight = size_t{16} << 20;

  void resolve(Pipe pipe, std::span<const Operand> operands);
  AccessLog& addLog(device::Space space, const Origin& origin);
  void dropLocalShapes();
  template <class Visit>
  void forEachConflict(Pipe pipe, std::span<const Operand> operands, Visit&& visit);
  void reportAll(Pipe pipe, std::span<const Operand> operands);
  bool compilerCanOrder(Pipe one, Pipe other) const;
  bool ordersAutomatically(const Origin& one, const Origin& other) const;
  void report(const Operand& operand, const Conflict& earlier);
  void describe(device::Finding& finding, const Operand& operand, const Conflict& earlier) const;
  bool hasReadOnChip() const;
  std::string cureFor(const Operand& operand, const Origin& earlier) const;

  PipeClocks& clocks_;
  Reports& reports_;
  bool autoSync_;
  bool vectorPipeIsInOrder_;
  bool isCubeCore_;
  uint64_t rearrangements_ = 0;
  std::array<std::vector<AccessLog>, device::kLocalSpaceCount + 1> logs_;
  /// By origin: loads that overwrite their own earlier rounds, while nothing on chip is read.
  std::map<const Origin*, device::Finding> reloads_;
  ShapeTable localShapes_;
  size_t mostLocalWeight_ = kLittleWeight;
  ShapeTable globalShapes_;
};

}  // namespace foothill::checker
