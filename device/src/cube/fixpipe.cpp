// Fixpipe, and the form of DataCopy that does the same from registers.
#include "foothill/isa/fixpipe.h"

#include "cube/sum_store.h"
#include "cube/unit_flags.h"

namespace foothill::isa {
namespace {

using namespace device;

struct StoreRegisters : CoreState {
  MatrixBatch batch{1, 0, 0};
  uint64_t scale = 0;
  LocalAddress scales{Position::C2PIPE2GM, 0, 0};
  bool hasScales = false;
  uint16_t clipLimit = 0;
  LocalAddress operand;
  uint32_t operandStride = 0;
};

/// With its source stride in rows of a fractal, and not in the chip's own unit.
MatrixBatch inRows(const Call& call, MatrixBatch batch) {
  const uint64_t rows = uint64_t{batch.sourceStride} * call.family().storeBatchUnitRows;
  batch.sourceStride = std::min<uint64_t>(rows, UINT32_MAX);
  return batch;
}

/// Fixpipe takes the scales for each column from L1, or else as DataCopy does.
void runWithScales(const Call& call, Store& transfer, QuantMode_t mode,
                   const LocalAddress* scales) {
  if (transfer.isEmpty()) return;
  if (scalesEachColumn(mode)) {
    const auto& registers = call.core().state<StoreRegisters>();
    if (scales != nullptr) {
      transfer.readScales(*scales, Space::L1);
    } else if (registers.hasScales) {
      transfer.readScales(registers.scales, Space::FixpipeBuffer);
    } else {
      call.fault(Kind::BadParameter,
                 "needs the tensor 'cbufWorkspace', or SetFixPipeConfig, for a scale per column");
    }
  }
  transfer.run();
}

Store fromRegisters(const Call& call, CopyEnd target, ElementType targetType, TypedAddress source,
                    const SumStore& store, const SumRoute* route) {
  const auto& registers = call.core().state<StoreRegisters>();
  Store transfer(call, target, targetType, source, store, inRows(call, registers.batch),
                 registers.scale, route);
  if (!transfer.isEmpty() && scalesEachColumn(store.quantization)) {
    transfer.readScales(registers.scales, Space::FixpipeBuffer);
  }
  return transfer;
}

}  // namespace

void storeSums(CopyEnd target, ElementType targetType, TypedAddress source, const SumStore& store,
               const MatrixBatch& batch, uint64_t scale, const LocalAddress* scales, Site at) {
  const Call call(calls::kFixpipe, at);
  if (!call.runsOn(Unit::Cube)) return;
  if (store.layout == SumLayout::ColumnMajor) {
    call.fault(Kind::BadParameter, "stores COLUMN_MAJOR only with FixpipeParamsArch3510");
  }
  Store transfer(call, target, targetType, source, store, inRows(call, batch), scale, nullptr);
  runWithScales(call, transfer, store.quantization, scales);
}

void storeRoutedSums(CopyEnd target, ElementType targetType, TypedAddress source,
                     const SumStore& store, const SumRoute& route, const MatrixBatch& batch,
                     uint64_t scale, const LocalAddress* scales, Site at) {
  const Call call(calls::kFixpipe, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireForm(forms::kRoutedStores, "with FixpipeParamsArch3510");
  Store transfer(call, target, targetType, source, store, batch, scale, &route);
  runWithScales(call, transfer, store.quantization, scales);
}

void copyRoutedSums(CopyEnd target, ElementType targetType, TypedAddress source,
                    const SumStore& store, const SumRoute& route, Site at) {
  const Call call(calls::kCopyFromL0C, at);
  if (!call.runsOn(Unit::Cube)) return;
  call.requireForm(forms::kRoutedStores, "in this form");
  Store transfer = fromRegisters(call, target, targetType, source, store, &route);
  if (!transfer.isEmpty()) transfer.run();
}

void copySums(CopyEnd target, ElementType targetType, TypedAddress source, const SumStore& store,
              bool clip, uint32_t elementwise, Site at) {
  const Call call(calls::kCopyFromL0C, at);
  if (!call.runsOn(Unit::Cube)) return;
  const auto& registers = call.core().state<StoreRegisters>();
  Store transfer = fromRegisters(call, target, targetType, source, store, nullptr);
  if (transfer.isEmpty()) return;
  call.requireRange("eltWiseOp", elementwise, 0, 2);
  if (clip) call.requireForm(calls::kSetFixPipeClipRelu.support, "with clipReluPre");
  if (elementwise != 0) call.requireForm(calls::kSetFixPipeAddr.support, "with eltWiseOp");
  if (clip) transfer.clipTo(registers.clipLimit);
  if (elementwise != 0) {
    transfer.combineWith(static_cast<Combine>(elementwise), registers.operand,
                         registers.operandStride);
  }
  transfer.run();
}

void setStoreBatch(const MatrixBatch& batch, Site at) {
  registersOf<StoreRegisters>(calls::kSetFixpipeNz2ndFlag, at).batch = batch;
}

void setStoreScale(uint64_t scale, Site at) {
  registersOf<StoreRegisters>(calls::kSetFixpipePreQuantFlag, at).scale = scale;
}

void setStoreScales(const LocalAddress& scales, bool clearUnitFlags, Site at) {
  auto& registers = registersOf<StoreRegisters>(calls::kSetFixPipeConfig, at);
  // A register holds only an address, and outlives the tensor.
  registers.scales = {Position::C2PIPE2GM, scales.bufferAddr, 0};
  registers.hasScales = true;
  if (clearUnitFlags) Core::current().state<UnitFlags>().clear();
}

void setStoreClip(uint64_t limit, Site at) {
  registersOf<StoreRegisters>(calls::kSetFixPipeClipRelu, at).clipLimit =
      static_cast<uint16_t>(limit);
}

void setStoreOperand(TypedAddress operand, uint32_t stride, Site at) {
  const Call call(calls::kSetFixPipeAddr, at);
  call.requireSupport(operand.type);
  call.requireSpace(operand.address, "eleWiseData", Space::L1);
  auto& registers = call.core().state<StoreRegisters>();
  registers.operand = {Position::C1, operand.address.bufferAddr, 0};
  registers.operandStride = stride;
}

}  // namespace foothill::isa
