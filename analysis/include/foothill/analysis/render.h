#pragma once

#include <string>

#include "foothill/device/finding.h"

namespace foothill::analysis {

/// The finding as a compiler would print it, with the source lines that can be read.
std::string renderText(const device::Finding& finding);

}  // namespace foothill::analysis
