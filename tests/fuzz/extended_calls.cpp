// The basic calls that only the 950 has.
#include "foothill/isa/cross_core.h"
#include "foothill/isa/extended_copy.h"
#include "foothill/isa/formulas.h"
#include "foothill/isa/mutex.h"
#include "foothill/isa/reduce.h"
#include "foothill/isa/scalar_atomic.h"
#include "foothill/isa/scalar_operand.h"
#include "instructions.h"

namespace foothill::fuzz {
namespace {

using namespace device;

constexpr TypeSet kWide = kAny16Or32 | kInteger8 | kInteger64;

ScalarOperand scalar(Arguments& any) { return {any.bits(), any.optionalTensor(), any.flag()}; }

void formula(Arguments& any) {
  const Formula which = any.upTo(Formula::Truncate);
  const bool isUnary =
      which == Formula::Neg || which == Formula::ComplexAbs || which == Formula::Truncate;
  const ElementType from = any.type(kArithmetic | kComplex | kInt64);
  runFormula({which, any.oneIn(4) ? any.type(kReal) : from, from, any.i32(1, 300), any.tensor(),
              any.tensor(), isUnary ? nullptr : any.tensor(), any.mode(RoundMode::CAST_TRUNC)},
             any.at);
}

void pairs(Arguments& any) {
  PairCall request{any.type(kInteger32 | kInt8 | kInt64),
                   any.i32(2 * any.in(1, 100)),
                   {any.tensor(), any.tensor()},
                   {any.tensor(), any.tensor()}};
  if (any.flag()) return (any.flag() ? multiplyLong : interleave)(request, any.at);
  if (any.flag()) request.sources[1] = nullptr;
  deinterleave(request, any.at);
}

void wideCast(Arguments& any) {
  const CastPair& pair = any.of(casts::kPairs);
  runCast({pair.to, pair.from, any.lanes(), any.operand(), any.operand()},
          any.mode(RoundMode::CAST_HYBRID), any.at);
}

void wideReduction(Arguments& any) {
  const ReduceCall request{
      any.upTo(ReduceType::MIN),     any.type(kWide), any.lanes(), any.tensor(), any.operand(),
      ReduceOrder::ORDER_VALUE_INDEX};
  if (any.flag()) return reduceAll(request, any.tensor(), any.at);
  reduceGroups(request, ReduceGroup::Repeat, any.u16(1), any.at);
}

Transfer transfer(Arguments& any, bool loads) {
  const ElementType type = any.type(kWide);
  const CopyEnd local{any.tensor(), nullptr};
  const CopyEnd global{nullptr, any.global()};
  return {loads ? local : global, loads ? global : local, type, std::max(8U, bitsOf(type))};
}

void loopedCopy(Arguments& any) {
  const bool loads = any.flag();
  const LoopPath path = loads ? LoopPath::GlobalToUb : LoopPath::UbToGlobal;
  setLoopMode(path, {any.u32(1, 3), any.u64(256), any.u64(256)},
              {any.u32(1, 3), any.u64(1024), any.u64(1024)}, any.at);
  const CopyRows rows{any.u16(1, 4), any.u32(8 * any.in(1, 6)), static_cast<int64_t>(any.u64(0, 8)),
                      static_cast<int64_t>(any.u64(0, 1))};
  if (any.oneIn(3)) {
    copyPitchedRows(transfer(any, loads), {rows.count, rows.length, any.u32(64), any.u32(64)},
                    {any.flag(), any.u8(0, 2), any.u8(0, 2), 0}, any.at);
  } else if (loads) {
    (any.flag() ? loadCompactly : loadPadded)(transfer(any, true), rows,
                                              {any.flag(), any.u8(0, 2), any.u8(0, 2), 0}, any.at);
  } else {
    (any.flag() ? storeCompactly : storeUnaligned)(transfer(any, false), rows, any.at);
  }
  resetLoopMode(path, any.at);
}

void axisCopy(Arguments& any) {
  AxisCopy shape{{}, any.u8(1, 3), any.flag(), any.u64(0)};
  uint32_t stride = 1;
  for (CopyAxis& axis : shape.axes) {
    axis = {any.u64(0, 9), any.u32(stride), any.u32(1, 4), any.u8(0, 1), any.u8(0, 1)};
    stride *= 6;
  }
  invalidateAxisCopyCache(any.at);
  copyAlongAxes(transfer(any, true), shape, any.at);
}

void mutex(Arguments& any) {
  const Pipe pipe = any.upTo(Pipe::All);
  const uint32_t id = any.flag() ? allocateMutexId(any.at) : any.u8(0, 2);
  const bool blocks = any.flag();
  if (!any.strays()) lockMutex(pipe, id, blocks, any.at);
  if (!any.strays()) unlockMutex(pipe, id, blocks, any.at);
  if (any.flag()) releaseMutexId(id, any.at);
}

// clang-format off
constexpr Generator kExtendedCalls[] = {
  {"formula", formula},
  {"pairs", pairs},
  {"wide_cast", wideCast},
  {"wide_reduction", wideReduction},
  {"precision", [](Arguments& any) {
    runWithPrecision({any.among({Elementwise::Sqrt, Elementwise::Div}), any.type(kWide | kComplex), any.lanes(), 0,
                      {any.operand(), any.operand(), any.operand()}}, any.upTo(Precision::FastInverse), any.at);
  }},
  {"scalar_operand", [](Arguments& any) {
    runWithScalar({any.upTo(ScalarOpcode::Duplicate), any.type(kWide | kComplex | kFp4), any.lanes(), any.operand(),
                   any.operand()}, scalar(any), any.at);
  }},
  {"compare_scalar", [](Arguments& any) {
    compareWithScalar({any.mode(CMPMODE::NE), any.type(kWide), any.lanes(), any.tensor(), any.operand(), {}, 0},
                      scalar(any), any.at);
  }},
  {"select_scalar", [](Arguments& any) {
    selectWithScalar({SELMODE::VSEL_TENSOR_SCALAR_MODE, any.type(kWide), any.lanes(), any.tensor(), nullptr,
                      {any.operand(), any.operand(), {}}}, scalar(any), any.at);
  }},
  {"control_bits", [](Arguments& any) {
    const ControlField field = any.among({kKeepsFp8Nan, kSaturatesIntegers, kOverridesCastModes});
    any.flag() ? resetControlField(field, any.at) : setControlField(field, any.i32(0, 1), any.at);
  }},
  {"looped_copy", loopedCopy},
  {"axis_copy", axisCopy},
  {"scalar_atomic", [](Arguments& any) {
    updateAtomically({any.upTo(ScalarAtomic::Decrement), any.type(kUInt32 | kUInt64), any.global(), any.bits(), 0},
                     any.at);
  }},
  {"mutex", mutex},
  {"sync_all_on_pipes", [](Arguments& any) { syncAllOnPipes(any.upTo(Pipe::All), any.upTo(Pipe::All), any.at); }},
  {"queries_of_the_950", [](Arguments& any) { markStamp(any.u16(runtimeUbBytes(any.at) % 256), any.at); }},
};
// clang-format on

}  // namespace

std::span<const Generator> extendedCalls() { return kExtendedCalls; }

}  // namespace foothill::fuzz
