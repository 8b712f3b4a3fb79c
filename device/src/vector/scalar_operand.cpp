#include "vector/scalar_operand.h"

#include "vector/arithmetic.h"
#include "vector/lanewise.h"

namespace foothill::device {

BoundScalar::BoundScalar(const Call& call, const isa::ScalarOperand& scalar, ElementType type)
    : bits(scalar.bits) {
  if (scalar.tensor == nullptr) return;
  const auto size = static_cast<uint16_t>(divideUp(bitsOf(type), 8));
  access = inUb(call, *scalar.tensor, reading("scalar", type, size), Footprint::contiguous(size));
  bits = 0;
  std::memcpy(&bits, access->data, size);
}

}  // namespace foothill::device

namespace foothill::isa {
namespace {

using namespace device;

struct Row {
  const Operation& operation;
  Elementwise step;  ///< on the source and a tensor that is full of the scalar
};

// By ScalarOpcode.
constexpr Row kRows[] = {
    {operationOf(Elementwise::Adds), Elementwise::Add},
    {calls::kSubs, Elementwise::Sub},
    {operationOf(Elementwise::Muls), Elementwise::Mul},
    {calls::kDivs, Elementwise::Div},
    {operationOf(Elementwise::Maxs), Elementwise::Max},
    {operationOf(Elementwise::Mins), Elementwise::Min},
    {calls::kAnds, Elementwise::And},
    {calls::kOrs, Elementwise::Or},
    {calls::kMulsCast, Elementwise::Mul},
    {operationOf(Elementwise::Duplicate), Elementwise::Duplicate},
};

}  // namespace

void runWithScalar(const ScalarCall& request, const ScalarOperand& given, Site at) {
  const Row& row = kRows[static_cast<size_t>(request.opcode)];
  const Call call(row.operation, at);
  const ElementType type = request.type;
  if (!runsOnVector(call, type)) return;
  call.requireForm(forms::kScalarInAnyPlace, "with its scalar first or in a tensor");
  checkTypeByMask(call, request.lanes, type);
  const Walk walk(call, request.lanes, bitsOf(type));
  if (walk.elements() == 0) return;
  requireWholeBytes(call, walk, type);

  const bool fills = request.opcode == ScalarOpcode::Duplicate;
  const ElementType to = request.opcode == ScalarOpcode::MulsCast ? ElementType::Half : type;
  Access operands[3] = {walk.bind(request.dst, writing("dst", to))};
  size_t count = 1;
  if (!fills) operands[count++] = walk.bind(request.src, reading("src", type));
  const std::span<const Access> laneOperands(operands, count);
  const BoundScalar scalar(call, given, type);
  if (scalar.access) operands[count++] = *scalar.access;
  const Scalar argument{type, scalar.bits};
  call.issue(Pipe::V, Flow::InOrder, {operands, count}, scalar.access ? nullptr : &argument);
  if (scalar.access && !fills) checkApart(call, operands[0], *scalar.access);

  const Arithmetic arithmetic(call, row.step, type);
  mapLanes(call, walk, laneOperands, [&](const LaneBatch& batch) {
    if (fills) return arithmetic.run(batch.target, nullptr, nullptr, scalar.bits, batch.count);
    const std::byte* first = batch.sources[0];
    const std::byte* second = repeatedScalar(call, type, scalar.bits, batch.count);
    if (given.isFirst) std::swap(first, second);
    if (to == type) return arithmetic.run(batch.target, first, second, 0, batch.count);
    std::byte* products = call.scratch(batch.count * sizeof(float)).data();
    arithmetic.run(products, first, second, 0, batch.count);
    convert({to, type, RoundMode::CAST_ROUND}, batch.target, products, batch.count);
    walk.saturate(to, batch.target, batch.count);
  });
}

}  // namespace foothill::isa
