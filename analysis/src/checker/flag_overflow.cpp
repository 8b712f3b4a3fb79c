#include "checker/flag_overflow.h"

#include <fmt/core.h>

namespace foothill::checker {

void checkExcess(device::Core& core, const device::ExcessSignal& excess, const SentKnowledge& sent,
                 const Knowledge& known, const Clock& complete) {
  // A signal ends an epoch of each sender's pipe, so whoever knows of those ends comes after it.
  const uint32_t self = core.id().index;
  if (sent.adds(known, self)) return;
  const Clock& own = sent.clockOf(self);
  for (uint32_t index = 0; index < isa::kPipeCount; ++index) {
    const auto pipe = static_cast<Pipe>(index);
    if (pipe != Pipe::S && own[pipe] > complete[pipe]) return;
  }
  core.report({device::Kind::EventMismatch,
               excess.sentAt,
               fmt::format("cross-core flag {} counts past {} on {}, in every schedule",
                           excess.flag, excess.limit, core.info().describe(core.id())),
               {{{},
                 fmt::format("a device faults, since that core cannot wait for the flag until it "
                             "has been set {} more times; let it answer at least every {} sets",
                             excess.limit + 1, excess.limit)}}});
}

}  // namespace foothill::checker
