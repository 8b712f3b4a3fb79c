#include "foothill/isa/bit_tensor.h"

#include "foothill/device/call.h"

namespace foothill::isa {
namespace {

using namespace device;

struct Row {
  const Operation& operation;
  const char* role;
  TypeSet beside16Bits;  ///< the types of the tensor, by the width of the lanes
  TypeSet beside32Bits;
};

constexpr TypeSet kUnsigned = kUInt8 | kUInt16 | kUInt32 | kUInt64;

// By BitTensorOf.
constexpr Row kRows[] = {{calls::kCompare, "dst", kInteger8, kInteger8},
                         {calls::kCompares, "dst", kUInt8, kUInt8},
                         {calls::kSelect, "selMask", kUnsigned, kUnsigned},
                         {calls::kGatherMask, "src1Pattern", kUInt16, kUInt32}};

}  // namespace

void checkBitTensor(BitTensorOf user, ElementType bits, ElementType values, Site at) {
  const Row& row = kRows[static_cast<size_t>(user)];
  TypeSet types = bitsOf(values) == 16 ? row.beside16Bits : row.beside32Bits;
  if (user == BitTensorOf::GatherMask && bitsOf(values) == 8) types = kUInt8;
  if (types.has(bits) || !row.operation.support.anywhere().has(values)) return;
  const Call call(row.operation, at);
  if (!call.runsOn(Unit::Vector)) return;
  call.warn(Kind::BadParameter,
            "is documented for a '{}' of {}, and not of {}; use ReinterpretCast", row.role,
            namesOf(types), nameOf(bits));
}

}  // namespace foothill::isa
