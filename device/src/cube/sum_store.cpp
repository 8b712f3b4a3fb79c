#include "cube/sum_store.h"

#include "core/lookahead.h"
#include "cube/unit_flags.h"
#include "foothill/device/block_cores.h"
#include "foothill/device/control.h"
#include "foothill/device/global_store.h"
#include "foothill/device/vector/overlap.h"

namespace foothill::device {
namespace {

using isa::Half;
using isa::SumLayout;

enum Split : uint8_t { kNoSplit = 0, kByRows = 1, kByColumns = 2 };

template <class T>
void clipAs(std::byte* values, uint64_t count, T limit) {
  for (T& value : std::span(reinterpret_cast<T*>(values), count)) value = std::min(value, limit);
}

}  // namespace

Store::Store(const Call& call, isa::CopyEnd target, ElementType targetType,
             isa::TypedAddress source, const isa::SumStore& store, const isa::MatrixBatch& batch,
             uint64_t scale, const isa::SumRoute* route)
    : call_(call),
      target_(target),
      source_(source.address),
      store_(store),
      batch_(batch),
      route_(route == nullptr ? isa::SumRoute{} : *route),
      conversion_{.from = source.type,
                  .to = targetType,
                  .mode = store.quantization,
                  .relu = store.relu,
                  .saturates = call.core().state<ControlRegister>().saturatesReals(),
                  .scale = {scale},
                  .keepsFp8Nan = call.core().state<ControlRegister>().keepsFp8Nan(),
                  .heedsShifts = call.family().scalesCanShiftSums},
      elementBytes_(bitsOf(targetType) / 8),
      columns_(store.n) {
  call.requireSupport(source.type);
  conversion_.require(call);
  call.requireSpace(source_, "src", Space::L0C);
  requireTargetSpace();
  call.requireRange("nSize", store.n, 0, 4095);
  call.requireRange("mSize", store.m, 0, isRowMajor() && route == nullptr ? 8192 : UINT16_MAX);
  const bool countsBlocks = isInFractals() && route == nullptr;
  targetStrideBytes_ = store.targetStride * (countsBlocks ? kBlockBytes : elementBytes_);
  if (isInFractals()) {
    batch_.count = 1;
    const bool splits = store_.layout == SumLayout::SplitFractal && elementBytes_ == kSumBytes;
    groupColumns_ = splits || elementBytes_ == 1 ? fractalColumns(targetType) : kFractalRows;
    store_.n = alignUp(store.n, std::min(groupColumns_, kFractalRows));
  } else {
    groupColumns_ = isRowMajor() ? store.n : 1;
  }
  if (isColumnMajor()) sourceRowBytes_ *= route_.sourceRowStep;
  if (!isEmpty()) requireRoute();
}

void Store::requireTargetSpace() {
  const bool isOnChip = target_.local != nullptr;
  if (!isOnChip || !route_.toUb) route_.split = kNoSplit;
  if (!isOnChip) return;
  const bool isInUb = call_.spaceOf(*target_.local, "dst") == Space::Ub;
  if (isInUb && !route_.toUb && call_.family().sharesMemoriesInBlock) {
    call_.fault(Kind::BadParameter,
                "writes UB only with FixpipeParamsArch3510 and a FixpipeConfig that has isToUB");
  }
  call_.requireSpace(*target_.local, "dst", route_.toUb ? Space::Ub : Space::L1);
  if (isInFractals() || !call_.family().storesRowsOnChip) store_.layout = SumLayout::Fractal;
}

void Store::requireRoute() const {
  if (isColumnMajor()) {
    call_.requireRange("srcNzC0Stride", route_.sourceRowStep, 1, UINT16_MAX);
    if (route_.sourceRowStep != 1 && store_.unitFlag != 0) {
      call_.report(Kind::BadParameter, "takes no unitFlag unless srcNzC0Stride is 1");
    }
  }
  if (route_.split != kNoSplit) requireSplit();
  if (target_.local == nullptr || isInFractals()) return;
  const uint64_t length = isRowMajor() ? store_.n : store_.m;
  if (length * elementBytes_ % kBlockBytes != 0) {
    call_.warn(Kind::BadParameter,
               "got {} = {}, but writes only whole blocks of 32 bytes on the chip",
               isRowMajor() ? "nSize" : "mSize", length);
  }
}

void Store::requireSplit() const {
  call_.requireRange("dualDstCtl", route_.split, kNoSplit, kByColumns);
  if (isColumnMajor()) call_.fault(Kind::BadParameter, "takes no dualDstCtl in the layout DN");
  if (route_.split == kByRows && store_.m % 2 != 0) {
    call_.fault(Kind::BadParameter, "splits only an even mSize, but got {}", store_.m);
  }
  if (route_.split == kByColumns && columns_ % (2 * kFractalRows) != 0) {
    call_.fault(Kind::BadParameter, "splits only a multiple of 32 as nSize, but got {}", columns_);
  }
  if (store_.quantization != NoQuant || store_.relu) {
    call_.warn(Kind::BadParameter, "takes neither quantPre nor reluEn with dualDstCtl");
  }
}

void Store::readScales(const LocalAddress& scales, Space space) {
  call_.requireSpace(scales, "scales", space);
  usesBuffer_ = space == Space::FixpipeBuffer;
  conversion_.scales = add(call_.local(scales, {"scales", AccessKind::Read, 64},
                                       Footprint::contiguous(store_.n * sizeof(Scale))));
}

void Store::combineWith(Combine how, const LocalAddress& operand, uint64_t stride) {
  if (conversion_.to != ElementType::Half) {
    call_.fault(Kind::BadParameter, "takes eltWiseOp only for a target of half");
  }
  combine_ = how;
  operandStride_ = stride * kBlockBytes;
  const uint64_t stripBytes = uint64_t{store_.m} * kBlockBytes;
  operand_ = add(call_.local(operand, {"eleWiseData", AccessKind::Read, 16, 0, ElementType::Half},
                             Footprint::rows(stripBytes, operandStride_, stripBytes * strips())));
}

template <class Visit>
void Store::forEachGroup(Visit visit) const {
  for (uint64_t matrix = 0; matrix < batch_.count; ++matrix) {
    for (uint64_t first = 0; first < store_.n; first += groupColumns_) {
      visit(matrix, first, std::min(groupColumns_, store_.n - first));
    }
  }
}

void Store::run() {
  if (route_.split == kNoSplit) accesses_[0] = bindTarget();
  const Access sums = bindSource();
  conversion_.checkScales(call_, columns_);
  // Pipe FIX also fills the fixpipe buffer, and kernels put no barrier on either side of its use.
  if (usesBuffer_) call_.core().emit(PipeDrained{Pipe::Fix}, call_.site());
  UnitFlags::pass(call_, Pipe::Fix, store_.unitFlag, sums);
  if (route_.split == kNoSplit) {
    runPart(sums, 0);
  } else {
    runHalves();
  }
  if (usesBuffer_) call_.core().emit(PipeDrained{Pipe::Fix}, call_.site());
}

void Store::runHalves() {
  const bool byRows = route_.split == kByRows;
  (byRows ? store_.m : store_.n) /= 2;
  if (isRowMajor()) groupColumns_ = store_.n;
  for (route_.vectorCore = 0; route_.vectorCore < 2; ++route_.vectorCore) {
    accesses_[0] = bindTarget();
    runPart(bindSource(), byRows ? 0 : route_.vectorCore * store_.n);
    source_ = advanced(source_, byRows ? store_.m * kSumRowBytes : offsetOf(store_.n));
  }
}

void Store::runPart(const Access& sums, uint64_t firstColumn) {
  const Access& written = accesses_[0];
  accesses_[0].type = conversion_.to;
  accesses_[1] = sums;
  checkTarget(written);
  call_.issue(Pipe::Fix, Flow::Shuffled, {accesses_, accessCount_});

  // Sums that stay as they are need no stop on the way to global memory.
  const bool keepsSums = conversion_.mode == NoQuant && !conversion_.relu && !clipLimit_;
  if (keepsSums && isRowMajor() && batch_.count == 1 && target_.local == nullptr &&
      !isAtomic(written.kind)) {
    return gather(sums.data, 0, store_.n, written.data, targetStrideBytes_);
  }
  std::byte* const packed = call_.scratch(written.footprint.bytes()).data();
  std::byte* const gathered = call_.scratch(store_.m * groupColumns_ * kSumBytes).data();
  std::byte* out = packed;
  forEachGroup([&](uint64_t matrix, uint64_t first, uint64_t columns) {
    gather(sums.data + (matrix * batch_.sourceStride * kSumRowBytes), first, columns, gathered,
           columns * kSumBytes);
    conversion_.run(gathered, store_.m, firstColumn + first, columns, out);
    if (clipLimit_) clip(out, store_.m * columns);
    if (combine_ != Combine::None) combine(reinterpret_cast<Half*>(out), first, columns);
    out += store_.m * columns * elementBytes_;
  });
  if (target_.local == nullptr) return storeGlobal(call_, written, packed);
  unpack(written, packed);
  handOver(call_, Pipe::Fix, written);
}

Footprint Store::targetFootprint() const {
  // The checker sees at once that plain rows lie beside those of another core.
  if (const uint64_t rowBytes = store_.n * elementBytes_;
      isRowMajor() && batch_.count == 1 && groupColumns_ >= store_.n) {
    return Footprint::rows(rowBytes, targetStrideBytes_, store_.m * rowBytes);
  }
  const uint64_t lines = isRowMajor() ? store_.m : divideUp(store_.n, groupColumns_);
  RunList runs(call_, batch_.count * lines);
  forEachGroup([&](uint64_t matrix, uint64_t first, uint64_t columns) {
    const uint64_t rowBytes = columns * elementBytes_;
    const uint64_t origin = matrix * batch_.targetStride * elementBytes_;
    if (!isRowMajor()) {
      runs.add(origin + (first / groupColumns_ * targetStrideBytes_), store_.m * rowBytes);
      return;
    }
    for (uint64_t row = 0; row < store_.m; ++row) {
      runs.add(origin + (row * targetStrideBytes_), rowBytes);
    }
  });
  return runs.footprint();
}

Access Store::bindTarget() const {
  const Footprint footprint = targetFootprint();
  const Role role = roleOf("dst", AccessKind::Write, conversion_.to);
  if (target_.local == nullptr) {
    return bindGlobalTarget(call_, target_.global, role.elementBits, footprint);
  }
  return route_.toUb ? bindInVectorCore(call_, *target_.local, route_.vectorCore, role, footprint)
                     : call_.local(*target_.local, role, footprint);
}

void Store::checkTarget(const Access& written) const {
  if (isInFractals() && written.address % kBlockBytes != 0) {
    call_.warn(Kind::Misaligned, "needs 'dst' to start on a {}-byte boundary in the NZ layout",
               kBlockBytes);
  }
  // Atomic stores combine in any order.
  if (isAtomic(written.kind)) return;
  const char* rule = "dstStride counts blocks of 32 bytes, and must hold mSize rows";
  if (isRowMajor()) {
    rule = "dstStride must be at least nSize, and dstNdStride keep the matrices apart";
  } else if (isColumnMajor()) {
    rule = "dstStride must be at least mSize, and dstDnMatrixStride keep the matrices apart";
  } else if (targetStrideBytes_ != uint64_t{store_.targetStride} * kBlockBytes) {
    rule = "dstStride counts elements, and must hold mSize rows";
  }
  checkWrittenOnce(call_, written, rule);
}

Access Store::bindSource() const {
  const bool takesEveryRow = sourceRowBytes_ == kSumRowBytes;
  RunList runs(call_, batch_.count * (takesEveryRow ? strips() + store_.m : strips() * store_.m));
  for (uint64_t matrix = 0; matrix < batch_.count; ++matrix) {
    for (uint64_t first = 0; first < store_.n; first += kFractalRows) {
      const uint64_t origin = (matrix * batch_.sourceStride * kSumRowBytes) + offsetOf(first);
      const uint64_t bytes = std::min(kFractalRows, store_.n - first) * kSumBytes;
      if (bytes == sourceRowBytes_) {
        runs.add(origin, store_.m * bytes);
        continue;
      }
      for (uint64_t row = 0; row < store_.m; ++row)
        runs.add(origin + (row * sourceRowBytes_), bytes);
    }
  }
  return call_.local(source_, roleOf("src", AccessKind::Read, conversion_.from), runs.footprint());
}

uint64_t Store::offsetOf(uint64_t column) const {
  return (column / kFractalRows * store_.sourceStride * kSumRowBytes) +
         (column % kFractalRows * kSumBytes);
}

void Store::gather(const std::byte* matrix, uint64_t first, uint64_t columns, std::byte* out,
                   uint64_t outStride) const {
  for (uint64_t row = 0; row < store_.m; ++row, matrix += sourceRowBytes_) {
    if (outStride > columns * kSumBytes) Lookahead::beforeRow(out, columns * kSumBytes, outStride);
    uint64_t done = 0;
    for (; done + kFractalRows <= columns; done += kFractalRows) {
      std::memcpy(out + (done * kSumBytes), matrix + offsetOf(first + done), kSumRowBytes);
    }
    if (done != columns) {
      std::memcpy(out + (done * kSumBytes), matrix + offsetOf(first + done),
                  (columns - done) * kSumBytes);
    }
    out += outStride;
  }
}

void Store::clip(std::byte* values, uint64_t count) const {
  const uint16_t limit = clipLimit_.value_or(0);
  switch (conversion_.to) {
    case ElementType::Half: clipAs(values, count, Half::fromBits(limit)); break;
    case ElementType::Int8: clipAs(values, count, static_cast<int8_t>(limit)); break;
    case ElementType::UInt8: clipAs(values, count, static_cast<uint8_t>(limit)); break;
    default: call_.fault(Kind::BadParameter, "clips only a target of half or of 8 bits");
  }
}

void Store::combine(Half* values, uint64_t first, uint64_t columns) const {
  for (uint64_t row = 0; row < store_.m; ++row) {
    for (uint64_t column = first; column < first + columns; ++column) {
      const auto* strip =
          reinterpret_cast<const Half*>(operand_ + (column / kFractalRows * operandStride_));
      const Half other = strip[(row * kFractalRows) + (column % kFractalRows)];
      *values++ += combine_ == Combine::Add ? other : -other;
    }
  }
}

}  // namespace foothill::device
