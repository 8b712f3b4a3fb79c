// All the helpers of an operator's host code. Operator projects compile this as C++11.
#pragma once

#include "log/log.h"
#include "op_host/tiling_base.h"
#include "register/op_impl_registry.h"
#include "util/math_util.h"
#include "util/platform_util.h"
#include "util/shape_util.h"

namespace Ops {
namespace Math {
namespace OpTiling {

using Base::EnsureNotScalar;
using Base::IsRegbaseSocVersion;

}  // namespace OpTiling
}  // namespace Math
}  // namespace Ops
