#include "sync/pipe_rules.h"

namespace foothill::device {

void reportMissingPipe(const Call& call, Pipe pipe) {
  const Core& core = call.core();
  const LaunchInfo& launch = core.info();
  if (!launch.hasSplitCores()) {
    call.warnWithCure(Kind::UnsupportedOnSoc, "results leave L0C through pipe V on this chip",
                      "names pipe {}, which {} does not have", nameOf(pipe), core.chip().name);
    return;
  }
  // Both kinds of core run all of a mixed kernel, and one with no declared type may be mixed.
  if (launch.coresPerBlock() > 1 || !launch.typeDeclared) return;
  call.warnWithCure(Kind::UnsupportedOnSoc,
                    "it orders nothing there, and the device's compiler may refuse it; remove it",
                    "names pipe {}, which the {} cores of this kernel do not have", nameOf(pipe),
                    core.id().type == CoreType::AIC ? "cube" : "vector");
}

}  // namespace foothill::device
