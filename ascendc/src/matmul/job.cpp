#include "matmul/job.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <utility>

#include "foothill/device/control.h"
#include "foothill/device/global_store.h"
#include "foothill/isa/identity.h"
#include "matmul/callbacks.h"
#include "matmul/steps.h"

namespace foothill::matmul {
namespace {

using namespace device;

// The host's tile, whose sums stay in its second cache. A result does not depend on it.
constexpr uint32_t kTileRows = 256;
constexpr uint32_t kTileColumns = 512;

struct Objects : CoreState {
  std::map<const Object*, Progress> progress;
};

size_t sumBytesOf(const Block& block) {
  return size_t{block.rows.count} * block.columns.count * kSumBytes;
}

}  // namespace

/// Sets the mode that enAtomic asks for. A client's own mode does not reach its cube core.
class Job::AtomicScope {
 public:
  AtomicScope(const Job& job, const StoredMatrix& target, uint8_t atomic)
      : control_(job.call_.core().state<ControlRegister>()), before_(control_) {
    job.call_.requireRange("enAtomic", atomic, 0, target.space() == Space::Global ? 3 : 0);
    if (atomic != 0) {
      isa::setAtomicMode(static_cast<isa::AtomicKind>(atomic - 1), target.storage().type,
                         job.call_.site());
    } else if (job.duty_ == Duty::Client) {
      isa::clearAtomicMode();
    }
  }
  ~AtomicScope() { control_ = before_; }
  AtomicScope(const AtomicScope&) = delete;
  AtomicScope& operator=(const AtomicScope&) = delete;

 private:
  ControlRegister& control_;
  ControlRegister before_;
};

Job::Job(const Operation& operation, Object& object, Site at, const Location& target)
    : call_(operation, at),
      object_(object),
      duty_(dutyOf(call_, *object.type)),
      halving_(call_, *object.type, target),
      progress_(call_.core().state<Objects>().progress[&object]) {}

void Job::order(Pipe from, Pipe to) const {
  Core& core = call_.core();
  core.emitOnly(Detail::Operands, [&] {
    if (from == to) return core.emit(PipeDrained{to}, call_.site());
    core.order({from, to}, call_.site());
  });
}

/// A vector core has no pipe FIX, so there it stands for all that the cube core does on its behalf.
Pipe Job::cubePipe() const { return duty_ == Duty::Client ? Pipe::Fix : Pipe::M; }

Pipe Job::readingPipe(Space space) const {
  if (space == Space::Global) return duty_ == Duty::Client ? Pipe::Fix : Pipe::Mte2;
  return space == Space::Ub ? Pipe::Mte3 : Pipe::Mte1;
}

Pipe Job::writingPipe(Space space) const {
  if (space == Space::L0C) return Pipe::M;
  if (space == Space::Ub) return duty_ == Duty::Client ? Pipe::Mte2 : Pipe::V;
  return call_.core().chip().capacity(Space::FixpipeBuffer) != 0 ? Pipe::Fix : Pipe::Mte3;
}

/// A request leaves through MTE3, and the cube core takes one after another.
void Job::startRequest() const {
  if (duty_ != Duty::Client) return;
  for (const Pipe earlier : {Pipe::S, Pipe::Mte3, Pipe::Fix}) order(earlier, Pipe::Fix);
}

void Job::read(const StoredMatrix& matrix) const {
  if (matrix.isScalar()) return;
  const Access accesses[] = {matrix.bind(call_, AccessKind::Read)};
  const Pipe pipe = readingPipe(matrix.space());
  if (matrix.space() == Space::Ub) order(Pipe::V, pipe);
  call_.core().emitOnly(Detail::Operands, [&] { call_.issue(pipe, Flow::Mixed, accesses); });
  order(pipe, cubePipe());
}

void Job::read(const Operands& operands) const {
  if (object_.type->loadA == nullptr) read(operands.a);
  if (object_.type->loadB == nullptr) read(operands.b);
  for (const auto* extra : {&operands.bias, &operands.sparseIndex, &operands.antiQuantOffset,
                            &operands.antiQuantScale, &operands.scalesOfA, &operands.scalesOfB}) {
    if (*extra) read(**extra);
  }
}

SumConversion Job::readScales(Range columns) const {
  SumConversion conversion = conversionOf(call_, object_);
  if (!scalesEachColumn(conversion.mode)) return conversion;
  const StoredMatrix scales(call_, "quantTensor", object_.scales, {ElementType::UInt64}, 1,
                            object_.tiling.singleCoreN);
  read(scales.part({0, 1}, columns));
  conversion.scales = scales.data();
  return conversion;
}

AccessKind Job::startWriting(const StoredMatrix& target) const {
  const AccessKind kind = target.bind(call_, AccessKind::Write).kind;
  const Pipe pipe = writingPipe(target.space());
  clobberLocalWorkspace();
  order(cubePipe(), pipe);
  order(pipe, pipe);
  if (target.space() == Space::Ub) order(Pipe::V, pipe);
  return kind;
}

void Job::write(const StoredMatrix& target, const SumConversion& conversion, std::byte* sums,
                uint32_t firstColumn) const {
  const Call scope(call_.operation(), call_.site());
  const Access accesses[] = {target.bind(scope, AccessKind::Write)};
  const std::byte* elements = convertSums(scope, conversion, sums, firstColumn, target);
  scope.core().emitOnly(Detail::Operands, [&] {
    scope.core().emit(Instruction{scope.operation(), writingPipe(target.space()), Flow::Mixed,
                                  scope.site(), accesses, elements});
  });
  storeGlobal(scope, accesses[0], elements);
}

/// The older chips rearrange blocks in UB.
void Job::clobberLocalWorkspace() const {
  const isa::LocalAddress& buffer = object_.localWorkspace.local;
  const uint32_t bytes =
      std::min<uint32_t>(buffer.dataLen, std::max(object_.tiling.transLength, 0));
  if (bytes == 0) return;
  const Access accesses[] = {
      call_.local(buffer, {"tmpBuffer", AccessKind::Clobber}, Footprint::contiguous(bytes))};
  for (const Pipe user : {Pipe::Mte2, Pipe::Mte3, Pipe::V}) order(user, Pipe::V);
  call_.core().emitOnly(Detail::Operands, [&] { call_.issue(Pipe::V, Flow::Mixed, accesses); });
  for (const Pipe user : {Pipe::Mte2, Pipe::Mte3, Pipe::V}) order(Pipe::V, user);
  std::memset(accesses[0].data, 0xFF, bytes);
}

void Job::describe(const CubeWork& work) { progress_.lastReply = describeOnCube(call_, work); }

/// Some cube cores reach their clients' UB only through the system workspace.
bool Job::passesThroughWorkspace(const StoredMatrix& target) const {
  return duty_ == Duty::Client && target.space() == Space::Ub && !call_.family().matmulStoresIntoUb;
}

Access Job::targetOfCube(const StoredMatrix& target, AccessKind kind) const {
  Access access = target.access(kind);
  if (!passesThroughWorkspace(target)) return access;
  access.space = Space::Global;
  access.data = reinterpret_cast<std::byte*>(isa::systemWorkspace());
  access.address = reinterpret_cast<uintptr_t>(access.data);
  access.footprint = Footprint::contiguous(access.footprint.bytes());
  return access;
}

void Job::describeCopyToUb(const StoredMatrix& target) {
  if (!passesThroughWorkspace(target)) return;
  call_.core().emitOnly(Detail::Steps, [&] {
    awaitReply(call_, std::exchange(progress_.lastReply, 0));
    const Access accesses[] = {target.access(AccessKind::Write),
                               targetOfCube(target, AccessKind::Read)};
    call_.issue(Pipe::Mte2, Flow::InOrder, accesses);
  });
}

void Job::multiply(const Operands& operands, const Block& block, const OutputMatrix& sums,
                   bool accumulate) {
  startRequest();
  const Operands part = operands.part(block);
  read(part);
  if (object_.type->loadA == nullptr && object_.type->loadB == nullptr) {
    multiplyOperands(call_, object_, part, sums, accumulate);
  } else {
    const auto work = [&](const Call& onCube) {
      multiplyThroughL1(onCube, object_, operands, block, sums, accumulate);
    };
    awaitReply(call_, runOnCube(call_, std::ref(work)));
  }
  const auto steps = [&](const Call& onCube) { describeProduct(onCube, object_, operands, block); };
  if (!halving_.isSecond()) describe(std::ref(steps));
}

void Job::computeBlock(const Operands& operands, const Block& block, bool accumulate) {
  if (accumulate && (!progress_.block || progress_.sums.size() != sumBytesOf(block))) {
    call_.report(Kind::BadParameter, "got enPartialSum, but L0C holds no sums of that shape");
    accumulate = false;
  }
  progress_.sums.resize(sumBytesOf(block));
  progress_.block = block;
  multiply(operands, block, denseSums(object_, progress_.sums.data(), block.columns.count),
           accumulate);
}

void Job::computeIntoL0c(const Operands& operands, const Block& block, const Location& l0c,
                         bool accumulate) {
  const StoredMatrix sums = sumsInL0c(call_, object_, l0c, block);
  const Access accesses[] = {sums.bind(call_, accumulate ? AccessKind::Update : AccessKind::Write)};
  multiply(operands, block, sums.view(), accumulate);
  order(Pipe::M, Pipe::M);
  call_.core().emitOnly(Detail::Operands, [&] { call_.issue(Pipe::M, Flow::Mixed, accesses); });
}

void Job::storeBlock(const StoredMatrix& target, uint8_t atomic) {
  const Block computed = progress_.block.value_or(Block{});
  const Block block = halving_.partOf(computed);
  if (halving_.isSplit() && sumBytesOf(block) == 0) return;
  startRequest();
  if (object_.type->storeC != nullptr && target.space() == Space::Global) {
    const auto work = [&](const Call& onCube) {
      Job cube(onCube.operation(), object_, onCube.site());
      const AtomicScope mode(cube, target, atomic);
      storeThroughL0c(onCube, object_, block, progress_.sums.data(), target);
    };
    return awaitReply(call_, runOnCube(call_, std::ref(work)));
  }
  const AtomicScope mode(*this, target, atomic);
  const SumConversion conversion = readScales(block.columns);
  const AccessKind kind = startWriting(target);
  const Access stored = targetOfCube(target, kind);
  const auto steps = [&](const Call& onCube) { describeStore(onCube, object_, block, stored); };
  describe(std::ref(steps));
  describeCopyToUb(target);

  // Iterate may go on adding to the sums, so the conversion gets a copy.
  const Call scope(call_.operation(), call_.site());
  std::byte* sums = scope.scratch(sumBytesOf(block)).data();
  const size_t rowBytes = size_t{block.columns.count} * kSumBytes;
  for (size_t row = 0; row < block.rows.count; ++row) {
    const size_t first = ((block.rows.first - computed.rows.first + row) * computed.columns.count) +
                         (block.columns.first - computed.columns.first);
    std::memcpy(sums + (row * rowBytes), &progress_.sums[first * kSumBytes], rowBytes);
  }
  write(target, conversion, sums, block.columns.first);
}

void Job::computeByTiles(const Terms& terms, uint32_t termCount, const StoredMatrix& target,
                         uint8_t atomic) {
  const Block whole = wholeOf(object_);
  const AtomicScope mode(*this, target, atomic);
  startRequest();
  for (uint32_t term = 0; term < termCount; ++term) read(terms(term));
  const SumConversion conversion = readScales(whole.columns);
  const AccessKind kind = startWriting(target);

  const auto steps = [&](const Call& onCube) {
    for (uint32_t next = 0; const std::optional<Block> block = takeBlock(object_, next);) {
      for (uint32_t term = 0; term < termCount; ++term) {
        describeProduct(onCube, object_, terms(term), *block);
      }
      describeStore(onCube, object_, *block,
                    targetOfCube(target.part(block->rows, block->columns), kind));
    }
  };
  describe(std::ref(steps));
  describeCopyToUb(target);

  const Call scope(call_.operation(), call_.site());
  std::byte* sums = scope.scratch(size_t{kTileRows} * kTileColumns * kSumBytes).data();
  for (uint32_t left = 0; left < whole.columns.count; left += kTileColumns) {
    for (uint32_t top = 0; top < whole.rows.count; top += kTileRows) {
      const Block tile{{top, std::min(kTileRows, whole.rows.count - top)},
                       {left, std::min(kTileColumns, whole.columns.count - left)},
                       whole.depth};
      for (uint32_t term = 0; term < termCount; ++term) {
        multiplyOperands(scope, object_, terms(term).part(tile),
                         denseSums(object_, sums, tile.columns.count), term != 0);
      }
      write(target.part(tile.rows, tile.columns), conversion, sums, left);
    }
  }
}

void Job::computeAll(const Terms& terms, uint32_t termCount, const StoredMatrix& target,
                     const Output& output) {
  const Description& type = *object_.type;
  if (type.config.isPartialOutput) {
    call_.fault(Kind::BadParameter, "cannot give partial output; use Iterate and GetTensorC");
  }
  const bool blocksShow = output.sequential || halving_.isSplit() ||
                          type.policy == Policy::UpperTriangle ||
                          type.policy == Policy::LowerTriangle || type.loadA != nullptr ||
                          type.loadB != nullptr || type.storeC != nullptr;
  if (!blocksShow) return computeByTiles(terms, termCount, target, output.atomic);

  uint64_t written = 0;
  for (uint32_t next = 0; const std::optional<Block> block = takeBlock(object_, next);) {
    for (uint32_t term = 0; term < termCount; ++term) computeBlock(terms(term), *block, term != 0);
    const StoredMatrix place =
        output.sequential ? halving_.densePlaceOf(object_, output.target, *block).advanced(written)
                          : halving_.placeOf(target, *block);
    storeBlock(place, output.atomic);
    written += place.elementsSpanned();
  }
}

void Job::copyOut(const StoredMatrix& source, const Location& target) {
  const StoredMatrix copy(call_, "dst", target, source.storage(), source.rows(), source.columns());
  const Access accesses[] = {copy.bind(call_, AccessKind::Write),
                             source.bind(call_, AccessKind::Read)};
  order(Pipe::V, Pipe::Mte2);
  order(Pipe::Mte2, Pipe::Mte2);
  call_.issue(Pipe::Mte2, Flow::InOrder, accesses);
  const Call scope(call_.operation(), call_.site());
  unpack(accesses[0], scope.packed(accesses[1]));
}

void Job::waitForCube(Reply reply) {
  if (duty_ != Duty::Client) return;
  order(Pipe::Fix, Pipe::S);
  call_.core().emitOnly(Detail::Steps, [&] { awaitReply(call_, reply); });
}

void Job::waitForResult(const Location& target) {
  waitForCube(std::exchange(progress_.lastReply, 0));
  if (target.kind == Location::Kind::Local && call_.spaceOf(target.local, "dst") == Space::Ub) {
    call_.core().order({writingPipe(Space::Ub), Pipe::S}, call_.site());
  }
}

}  // namespace foothill::matmul
