// A loop may break one rule millions of times. The launch would fold those findings into one, so
// after the first few, a core only counts them.
#include <map>
#include <tuple>

#include "foothill/device/call.h"
#include "foothill/device/settings.h"

namespace foothill::device {
namespace {

/// A fault loses what a core has only counted, so it hands its counts over this often.
constexpr uint64_t kBatch = 1024;
constexpr uint64_t kReportedInFull = 64;

struct Repeats {
  void handOver(Core& core) {
    if (counted != 0 && settings().check) core.launch().report(core.id(), *finding, counted);
    counted = 0;
  }

  uint64_t reported = 0;
  uint64_t counted = 0;
  std::optional<Finding> finding;  ///< once counting has begun
};

struct RepeatedFindings : CoreState {
  static Repeats& of(const Call& call, const void* rule) {
    const auto number = [](const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); };
    return call.core().state<RepeatedFindings>().byPlace[{
        call.site().line, number(call.site().file), number(&call.operation()), number(rule)}];
  }

  void onKernelEnd(Core& core) override {
    for (auto& [place, repeats] : byPlace) repeats.handOver(core);
  }

  std::map<std::tuple<uint64_t, uintptr_t, uintptr_t, uintptr_t>, Repeats> byPlace;
};

}  // namespace

bool Call::countAsRepeat(const void* rule) const {
  Repeats& repeats = RepeatedFindings::of(*this, rule);
  if (!repeats.finding) return false;
  ++core_.reportCount;
  if (++repeats.counted == kBatch) repeats.handOver(core_);
  return true;
}

void Call::reportInFull(const void* rule, Finding finding) const {
  // Direct calls have no end at which to hand over, and findings with no line fold by their text.
  if (core_.info().entry != Entry::Direct && at_.file != nullptr) {
    Repeats& repeats = RepeatedFindings::of(*this, rule);
    if (++repeats.reported == kReportedInFull) repeats.finding = finding;
  }
  core_.report(std::move(finding));
}

}  // namespace foothill::device
