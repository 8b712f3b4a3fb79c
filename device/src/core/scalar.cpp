#include "foothill/isa/scalar.h"

#include "foothill/device/call.h"
#include "foothill/device/convert.h"

namespace foothill::isa {
namespace {

using namespace device;

const Operation kScalarCast{"ScalarCast", on310PAnd910B(kHalf | kInt32)};

}  // namespace

void castScalar(void* result, ElementType to, float value, RoundMode mode, Site at) {
  Call(kScalarCast, at).requireSupport(to);
  convert({to, ElementType::Float, mode}, result, &value, 1);
}

}  // namespace foothill::isa
