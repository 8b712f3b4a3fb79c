#include "foothill/ascendc/library/held_settings.h"
#include "foothill/device/core.h"

namespace foothill::isa {
namespace {

struct HeldState : device::CoreState {
  HeldSettings settings{};
};

}  // namespace

HeldSettings& heldSettings() { return device::Core::current().state<HeldState>().settings; }

}  // namespace foothill::isa
