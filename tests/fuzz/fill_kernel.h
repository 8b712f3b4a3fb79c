// The kernel that random programs launch, both directly and from a binary.
#pragma once

#include "foothill/launch.h"

namespace foothill::fuzz {

struct FillArguments {
  void* target;
  uint64_t words;
};

}  // namespace foothill::fuzz

extern "C" const foothill::KernelTable* foothill_kernel_table();
