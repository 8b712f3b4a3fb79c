// Random numbers come from torch's CPU generator, and so are not those of a card.
#pragma once

#include <ATen/core/Generator.h>

namespace foothill::npu {

at::Generator makeGenerator(c10::DeviceIndex index);
const at::Generator& defaultGenerator(c10::DeviceIndex index);

/// The one that a CPU kernel draws from, in place of a device's.
at::Generator cpuGeneratorOf(const at::Generator& generator);

}  // namespace foothill::npu
