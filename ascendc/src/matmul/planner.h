#pragma once

#include <stdexcept>

#include "tiling/matmul/matmul_tiling.h"

namespace foothill::matmul {

/// No tiling meets the request.
struct NoTiling : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Spreads the product over cores, and chooses the base block and the buffers. Throws `NoTiling`.
TCubeTiling planTiling(const TilingRequest& request);

}  // namespace foothill::matmul
