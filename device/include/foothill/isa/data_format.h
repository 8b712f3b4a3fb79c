// Hosts name these formats too, so operator projects compile this as C++11.
#pragma once

#include <cstdint>

namespace foothill {
namespace isa {

enum class DataFormat : uint8_t { ND, NZ, NCHW, NC1HWC0, NHWC, NCDHW, NDC1HWC0, FRACTAL_Z_3D };

}  // namespace isa
}  // namespace foothill
