// Follows data that nothing has written, until it reaches global memory or a scalar.
#pragma once

#include <array>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "checker/pipe_hazards.h"
#include "checker/undefined_map.h"
#include "checker/unwritten_global.h"

namespace foothill::checker {

class Definedness {
 public:
  Definedness(Reports& reports, UnwrittenReports& globalReports)
      : reports_(reports), globalReports_(globalReports) {}

  [[gnu::always_inline]] void follow(const device::Instruction& instruction,
                                     std::span<const Operand> operands) {
    if (!ignores(operands)) propagate(instruction, operands);
  }
  /// Whether an instruction neither meets undefined bytes nor leaves any. If so, its writes to
  /// global memory have been noted.
  [[gnu::always_inline]] bool ignores(std::span<const Operand> operands) {
    for (const auto& [access, touch] : operands) {
      if (access->space == device::Space::Global) {
        if (global_.admit(*access, touch.region)) continue;
        return false;
      }
      if (access->kind == device::AccessKind::Clobber) return false;
      if (undefinedIn(access->space).meets(touch.region)) return false;
    }
    return true;
  }
  /// Grows whenever bytes may have become undefined.
  uint64_t losses() const { return losses_; }

  UnwrittenGlobal& global() { return global_; }
  bool isDefined(device::Space space, Range range) { return !undefinedIn(space).meets({range}); }
  void forEachUndefinedInUb(device::Run range, const std::function<void(device::Run)>& visit);

  void define(device::Space space, Range range);
  /// Another core has copied these bytes here, from the same addresses of its memory `from`.
  void adopt(device::Space space, Range range, Definedness& writer, device::Space from);
  /// The kernel may write these bytes unseen, now or at any later time.
  void expose(device::Space space, Range range);

 private:
  struct Stretch {
    Range range;  ///< of an operand's bytes, counted in element order
    Cause cause;
    /// Unless this is zero, `range` is of offsets, and their bits begin here in `words_`.
    size_t firstWord = 0;
  };

  UndefinedMap& undefinedIn(device::Space space) {
    std::optional<UndefinedMap>& undefined = undefined_[static_cast<size_t>(space)];
    return undefined ? *undefined : start(undefined);
  }
  [[gnu::cold]] static UndefinedMap& start(std::optional<UndefinedMap>& memory);
  void propagate(const device::Instruction& instruction, std::span<const Operand> operands);
  /// Calls `visit(part, position, cause)`, with the part's place in element order.
  template <class Visit>
  void forEachUndefined(const Operand& source, Visit&& visit);
  void collect(const device::Instruction& instruction, const Operand& source,
               const device::Access& target);
  /// The same a word at a time, for a source whose bytes lie as the target's do. False if not.
  bool collectAlike(const Operand& source, const Operand& target);
  void store(const Operand& target);
  /// For stretches with one cause and no bits.
  void storeRuns(const Operand& target, std::span<const Stretch> stretches);
  void report(const Operand& operand, const Stretch& stretch, device::Flow flow);
  void describe(device::Finding& finding, const Operand& operand, const Stretch& stretch,
                device::Flow flow) const;

  /// The first unwritten bytes of global memory that a cause has read.
  struct GlobalCause {
    Range bytes;
    WrittenPointer memory;
  };

  Reports& reports_;
  UnwrittenReports& globalReports_;
  UnwrittenGlobal global_;
  std::map<Cause, GlobalCause> globalCauses_;
  std::set<std::pair<const Origin*, Cause>> reportedFromGlobal_;
  std::array<std::optional<UndefinedMap>, device::kLocalSpaceCount> undefined_;
  std::array<IntervalSet, device::kLocalSpaceCount> exposed_;
  uint64_t losses_ = 0;
  std::vector<Stretch> stretches_;  ///< of the target that is being worked out
  std::vector<uint64_t> words_;     ///< of those stretches
  ByteSet runs_;                    ///< for `storeRuns`
};

}  // namespace foothill::checker
