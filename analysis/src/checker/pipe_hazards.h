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
  void check(Pipe pipe, std::span<const Operand> operands);
  void record(std::span<const Operand> operands);

  /// The kernel has ended.
  void finish();

  /// A copy into `range` of global memory that may not have ended for the scalar unit.
  std::optional<Conflict> findRunningCopyInto(Range range);

  /// Hands over all touches of global memory, and the shapes that they point to.
  void takeGlobal(std::vector<Sweep>& sweeps, ShapeTable& shapes);

 private:
  template <class Visit>
  void forEachConflict(Pipe pipe, std::span<const Operand> operands, Visit&& visit);
  void reportAll(Pipe pipe, std::span<const Operand> operands);
  bool compilerCanOrder(Pipe one, Pipe other) const;
  void report(const Operand& operand, const Conflict& earlier);
  void describe(device::Finding& finding, const Operand& operand, const Conflict& earlier) const;
  bool hasReadOnChip() const;
  std::string cureFor(const Operand& operand, const Origin& earlier) const;
  std::vector<AccessLog>& logsOf(device::Space space) { return logs_[static_cast<size_t>(space)]; }

  PipeClocks& clocks_;
  Reports& reports_;
  bool autoSync_;
  bool vectorPipeIsInOrder_;
  bool isCubeCore_;
  std::array<std::vector<AccessLog>, device::kLocalSpaceCount + 1> logs_;
  /// By origin: loads that overwrite their own earlier rounds, while nothing on chip is read.
  std::map<const Origin*, device::Finding> reloads_;
  ShapeTable localShapes_;
  ShapeTable globalShapes_;
};

}  // namespace foothill::checker
