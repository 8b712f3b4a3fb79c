#include "foothill/isa/debug.h"
#include "reg/step.h"

namespace foothill::isa::reg {

void dump(const Shape& shape, const Register* source, uint32_t label, uint32_t count, Site at) {
  device::reg::Step step(device::calls::kDumpTensor, at);
  if (!step.runsOn(Unit::Vector)) return;
  step.requireRange("dump_size", count, 0,
                    8 * device::reg::sizeOf(shape) / std::max(device::bitsOf(shape.type), 4U));
  // Looking at a lane does not use it.
  step.extent = 0;
  dumpRegister(step.read(source, shape, device::reg::Use::Enabled).bytes,
               {{}, shape.type, label, count}, at);
}

}  // namespace foothill::isa::reg
