// The path of every instruction: validate, work out the bytes, tell the observers, execute.
#pragma once

#include <fmt/core.h>

#include <cstring>
#include <optional>
#include <span>
#include <utility>

#include "foothill/device/align.h"
#include "foothill/device/copy_element.h"
#include "foothill/device/core.h"
#include "foothill/device/operation.h"

namespace foothill::device {

using isa::LocalAddress;
using isa::Unit;

/// What an operand is to its instruction.
struct Role {
  const char* name;
  AccessKind kind;
  uint16_t elementBits = 0;
  uint16_t alignment = 0;  ///< of an on-chip operand, in bytes; zero for its memory's usual rule
  ElementType type = ElementType::Other;        ///< see `Access::type`
  ElementType tensorType = ElementType::Other;  ///< of a global tensor, even if it is only moved
};

/// One call of the device API, on the current core. The messages of its checks begin with the
/// call's name.
class Call {
 public:
  Call(const Operation& operation, Site at)
      : core_(Core::current()), operation_(operation), at_(at), scratchMark_(core_.scratchUsed) {}
  ~Call() { core_.scratchUsed = scratchMark_; }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  Core& core() const { return core_; }
  const Family& family() const { return core_.chip().family; }
  const Operation& operation() const { return operation_; }
  Site site() const { return at_; }

  /// Both kinds of core run all of a mixed kernel, and each skips the other's instructions.
  /// In any other kernel, a missing unit is a fault.
  bool runsOn(Unit unit) const {
    const CoreType lacking = unit == Unit::Vector ? CoreType::AIC : CoreType::AIV;
    if (core_.id().type != lacking) return true;
    requireMixedKernel(unit);
    return false;
  }

  /// The chip must have this operation, and for this element type if one is given. If not, the
  /// kernel stops only where Foothill cannot run the call as another chip does.
  void requireSupport(ElementType type) const { requireForm(operation_.support, {}, type); }
  void requireSupport() const { requireForm(operation_.support, {}); }
  /// The same for a form of the call. `what` names it, as in "into L0A".
  void requireForm(const Support& form, std::string_view what) const {
    if (form.on(family()).documented().empty()) reportSupport(form, what, std::nullopt);
  }
  void requireForm(const Support& form, std::string_view what, ElementType type) const {
    if (!form.on(family()).documented().has(type)) reportSupport(form, what, type);
  }

  /// For a value without which there is no way to go on.
  void requireRange(const char* parameter, int64_t value, int64_t least, int64_t most) const {
    if (value < least || value > most) failRange(parameter, value, least, most);
  }
  /// For a field of 16 bits with a narrower range. Any value that fits it is used as it is.
  void checkField(const char* parameter, int64_t value, int64_t least, int64_t most) const {
    if (value >= least && value <= most) return;
    if (value < 0 || value > UINT16_MAX) failRange(parameter, value, least, most);
    reportRange(parameter, value, least, most);
  }
  [[gnu::cold]] void reportRange(const char* parameter, int64_t value, int64_t least,
                                 int64_t most) const;

  /// The memory that holds `tensor`, which must have been given some.
  Space spaceOf(const LocalAddress& tensor, const char* role) const {
    const Space space = core_.memory().spaceOf(tensor.logicPos);
    if (space == Space::Global) failUnallocated(role);
    return space;
  }
  void requireSpace(const LocalAddress& tensor, const char* role, Space wanted) const {
    if (core_.memory().spaceOf(tensor.logicPos) != wanted) failSpace(tensor, role, wanted);
  }

  /// Each checks an operand's alignment, bounds and lifetime, and describes its access.
  Access local(const LocalAddress& tensor, Role role, const Footprint& footprint) const;
  Access global(const void* address, Role role, const Footprint& footprint) const;

  /// Tells the observers. Memory must not have changed yet.
  void issue(Pipe pipe, Flow flow, std::span<const Access> accesses) const {
    // Field by field, since a copy of the whole site would stall on the constructor's stores.
    core_.emit(Instruction{operation_, pipe, flow, Site(at_.file, at_.line), accesses});
  }
  /// The same for a call that may have a scalar operand.
  void issue(Pipe pipe, Flow flow, std::span<const Access> accesses, const Scalar* scalar) const {
    Instruction instruction{operation_, pipe, flow, Site(at_.file, at_.line), accesses};
    instruction.scalar = scalar;
    core_.emit(instruction);
  }

  /// Uninitialised host memory that lasts as long as this call, aligned to 64 bytes.
  template <class T = std::byte>
  std::span<T> scratch(size_t count) const {
    const size_t used = core_.scratchUsed;
    if (count > (LocalMemory::kScratchBytes - used) / sizeof(T)) failScratch();
    core_.scratchUsed = alignUp(used + (count * sizeof(T)), 64);
    return {reinterpret_cast<T*>(core_.memory().scratch() + used), count};
  }

  /// The operand's elements side by side: in place if they are so already, or else in scratch.
  const std::byte* packed(const Access& access) const;

  /// A device faults, or there is no way to go on. The kernel stops.
  template <class... Args>
  [[noreturn]] void fault(Kind kind, fmt::format_string<Args...> what, Args&&... args) const {
    core_.fault(finding(kind, what, std::forward<Args>(args)...));
  }

  /// A device may compute something else, and goes on.
  template <class... Args>
  void report(Kind kind, fmt::format_string<Args...> what, Args&&... args) const {
    reportMade(fmt::string_view(what).data(),
               [&] { return finding(kind, what, std::forward<Args>(args)...); });
  }

  /// The call breaks a documented rule, and is not known to do harm.
  template <class... Args>
  void warn(Kind kind, fmt::format_string<Args...> what, Args&&... args) const {
    reportMade(fmt::string_view(what).data(),
               [&] { return tolerated(finding(kind, what, std::forward<Args>(args)...)); });
  }

  template <class... Args>
  void warnWithCure(Kind kind, const char* cure, fmt::format_string<Args...> what,
                    Args&&... args) const {
    reportMade(fmt::string_view(what).data(), [&] {
      Finding problem = finding(kind, what, std::forward<Args>(args)...);
      problem.notes.push_back({{}, cure});
      return tolerated(std::move(problem));
    });
  }

  /// Reports the finding that `make()` gives. `rule` is any address that
  /// stands for the rule alone: where a loop breaks it again and again, it is only counted.
  template <class Make>
  void reportMade(const void* rule, Make&& make) const {
    if (!countAsRepeat(rule)) reportInFull(rule, make());
  }

  /// For a finding with notes. `what` continues a sentence that the name begins.
  template <class... Args>
  Finding finding(Kind kind, fmt::format_string<Args...> what, Args&&... args) const {
    return formatFinding(kind, what, fmt::make_format_args(args...));
  }

 private:
  Finding formatFinding(Kind kind, fmt::string_view what, fmt::format_args args) const;
  void requireMixedKernel(Unit unit) const;
  bool countAsRepeat(const void* rule) const;
  void reportInFull(const void* rule, Finding finding) const;
  [[gnu::cold]] void reportSupport(const Support& form, std::string_view what,
                                   std::optional<ElementType> type) const;
  [[noreturn]] void failRange(const char* name, int64_t value, int64_t least, int64_t most) const;
  [[noreturn]] void failUnallocated(const char* role) const;
  [[noreturn]] void failSpace(const LocalAddress& tensor, const char* role, Space wanted) const;
  [[noreturn]] void failScratch() const;

  Core& core_;
  const Operation& operation_;
  Site at_;
  size_t scratchMark_;
};

/// Copies `length` bytes of an operand's elements, after the first `skipped`, to `packed`.
void pack(const Access& access, std::byte* packed, uint64_t skipped, uint64_t length);
/// The reverse of `pack`.
void unpack(const Access& access, const std::byte* packed, uint64_t skipped, uint64_t length);

inline void unpack(const Access& access, const std::byte* packed) {
  unpack(access, packed, 0, access.footprint.bytes());
}

/// Such as "UB bytes [0x0, 0x400)" or "bytes [64, 128) of a 4096-byte allocation in GM".
std::string describeBytes(Space space, uint64_t begin, uint64_t end);

/// Says where the kernel got the buffer, if the handle still names one.
std::optional<Note> describeBuffer(Core& core, isa::Handle buffer, std::string_view role);

}  // namespace foothill::device
