#include "matmul/input_scales.h"

#include "matmul/layouts.h"

namespace foothill::matmul {
namespace {

using namespace device;

constexpr ElementType kPair = ElementType::UInt16;

void checkUse(const Call& call, const Object& object, const InputScales& scales, const char* name,
              bool kIsLast) {
  if (scales.transposed && !scales.mayTranspose) {
    call.report(Kind::BadParameter,
                "transposes '{}', whose MatmulTypeWithScale has no SCALE_ISTRANS", name);
  }
  if (scales.format != CubeFormat::ND && !kIsLast) {
    call.report(Kind::BadParameter, "needs '{}' {}to be transposed, since it is not ND", name,
                scales.transposed ? "not " : "");
  }
  const bool inputsAreGlobal =
      object.a.kind == Location::Kind::Global && object.b.kind == Location::Kind::Global;
  if (!inputsAreGlobal && divideUp(object.tiling.singleCoreK, kScaledGroup) % 2 != 0) {
    call.report(Kind::BadParameter,
                "needs singleCoreK = {} to make an even number of groups of {}, unless A and B are "
                "both in GM",
                object.tiling.singleCoreK, kScaledGroup);
  }
  if (scales.place.kind != Location::Kind::Local || scales.format == CubeFormat::NZ) return;
  if (call.spaceOf(scales.place.local, name) != Space::Ub) {
    call.report(Kind::BadParameter, "needs '{}' to be NZ, since it is in TSCM", name);
  } else if (!object.localWorkspace.isSet()) {
    call.warn(Kind::BadParameter,
              "has no local workspace in which to rearrange '{}'; call SetLocalWorkspace first",
              name);
  }
}

}  // namespace

StoredMatrix scalesOf(const Call& call, const Object& object, Input input) {
  const bool ofA = input == Input::A;
  const InputScales& scales = ofA ? object.scalesOfA : object.scalesOfB;
  const char* name = ofA ? "scaleA" : "scaleB";
  if (!scales.place.isSet()) {
    call.fault(Kind::BadParameter, "is called before SetTensorScale{}", ofA ? 'A' : 'B');
  }
  const bool kIsLast = scales.transposed != ofA;
  checkUse(call, object, scales, name, kIsLast);

  const TCubeTiling& tiling = object.tiling;
  const bool isPart = isPartOfWhole(call, object, scales.place, name);
  const auto stored = [&](int32_t whole, int32_t share) {
    return static_cast<uint32_t>(isPart && whole > 0 ? whole : share);
  };
  const int32_t lines = ofA ? tiling.singleCoreM : tiling.singleCoreN;
  const uint64_t allLines = stored(ofA ? tiling.M : tiling.N, lines);
  const uint64_t allPairs =
      pairsOver({0, stored(ofA ? tiling.Ka : tiling.Kb, tiling.singleCoreK)}).count;

  // In UB, the last axis of the scales' own shape is padded to a block.
  const uint64_t unit = scales.place.kind == Location::Kind::Local ? kBlockBytes : 1;
  Storage storage{kPair, true, 0, alignUp(allLines, unit)};
  if (scales.format == CubeFormat::NZ) {
    storage = {kPair, true, kFractalRows, allPairs * kFractalRows};
  } else if (kIsLast) {
    storage = {kPair, false, 0, alignUp(2 * allPairs, unit) / 2};
  }
  return {call,
          name,
          scales.place,
          storage,
          static_cast<uint32_t>(lines),
          pairsOver(wholeOf(object).depth).count};
}

Range pairsOver(Range depth) {
  return {depth.first / kDepthPerScalePair,
          static_cast<uint32_t>(divideUp(depth.count, kDepthPerScalePair))};
}

InputMatrix eachScaleOf(const StoredMatrix& pairs) {
  const Storage& storage = pairs.storage();
  const size_t strideBytes = 2 * storage.stride;
  const auto view = [&](MatrixAxis lines, size_t pairStep) {
    return InputMatrix{pairs.data(), ElementType::Fp8E8M0, lines,
                       MatrixAxis::blocked(2, 1, pairStep)};
  };
  if (storage.piece != 0) {
    return view(MatrixAxis::blocked(storage.piece, 2, strideBytes), 2 * storage.piece);
  }
  return storage.transposed ? view(MatrixAxis::linear(2), strideBytes)
                            : view(MatrixAxis::linear(strideBytes), 2);
}

}  // namespace foothill::matmul
