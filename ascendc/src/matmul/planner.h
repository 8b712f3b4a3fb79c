#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "foothill/catalog/families.h"
#include "tiling/matmul/matmul_tiling.h"

namespace foothill::matmul {

/// No tiling meets the request.
struct NoTiling : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// A version that is no family's gives the default one.
const catalog::Family& familyOf(platform_ascendc::SocVersion version);

struct PlannedTiling {
  TCubeTiling tiling;
  /// The rules that the request itself breaks, with no known harm. Each can follow "it".
  std::vector<std::string> brokenRules;
};

/// Spreads the product over cores, and chooses the base block and the buffers. Throws `NoTiling`.
PlannedTiling planTiling(const TilingRequest& request);

}  // namespace foothill::matmul
