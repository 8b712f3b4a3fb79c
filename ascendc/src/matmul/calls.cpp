// The methods of a Matmul object that do more than fill in its descriptor.
#include <utility>

#include "matmul/batch_layout.h"
#include "matmul/job.h"
#include "matmul/usage.h"

namespace foothill::matmul {
namespace {

using namespace device;

/// Constants fix the base block and the buffers, and the host's tiling the shapes.
TCubeTiling merged(const TCubeTiling* given, const TCubeTiling* constants) {
  if (given == nullptr) return *constants;
  TCubeTiling tiling = *given;
  if (constants == nullptr || constants->baseM <= 0) return tiling;
  for (const auto field :
       {&TCubeTiling::baseM, &TCubeTiling::baseN, &TCubeTiling::baseK, &TCubeTiling::depthA1,
        &TCubeTiling::depthB1, &TCubeTiling::stepM, &TCubeTiling::stepN, &TCubeTiling::stepKa,
        &TCubeTiling::stepKb, &TCubeTiling::dbL0A, &TCubeTiling::dbL0B, &TCubeTiling::dbL0C,
        &TCubeTiling::mxTypePara}) {
    tiling.*field = constants->*field;
  }
  return tiling;
}

/// Whether this core has a part in the call.
bool takesPart(const Job& job, const Object& object, bool sync = true) {
  if (job.duty() == Duty::None) return false;
  const Call& call = job.call();
  call.requireSupport(object.type->a.element);
  if (!object.hasTiling) {
    call.fault(Kind::BadParameter, "is called before REGIST_MATMUL_OBJ or Init gave it a tiling");
  }
  if (!sync && !call.core().chip().family.splitCores) {
    call.report(Kind::UnsupportedOnSoc, "has no asynchronous form on {}", call.core().chip().name);
  }
  return true;
}

/// After the last block, the next Iterate starts again.
std::optional<Block> advance(Object& object) {
  const std::optional<Block> block = takeBlock(object, object.nextBlock);
  if (!block) object.nextBlock = 0;
  return block;
}

bool computeNextBlock(Job& job, Object& object, bool partialSum) {
  const Operands operands = operandsOf(job.call(), object);
  const std::optional<Block> block = advance(object);
  if (block) job.computeBlock(operands, *block, partialSum);
  return block.has_value();
}

void requireWorkspace(const Call& call, const Object& object) {
  if (!object.workspace.isSet())
    call.fault(Kind::BadParameter, "has no workspace for its results; call SetWorkspace first");
}

/// The cube core works through all blocks, and leaves them in the workspace.
void stageBlocks(Job& job, Object& object, bool partialSum) {
  requireWorkspace(job.call(), object);
  const Operands operands = operandsOf(job.call(), object);
  uint64_t written = 0;
  while (const std::optional<Block> block = takeBlock(object, object.nextBlock)) {
    const StoredMatrix place =
        denseResultOf(job.call(), object, object.workspace, *block).advanced(written);
    job.computeBlock(operands, *block, partialSum);
    job.storeBlock(place, 0);
    job.progress().staged.push_back({place, std::exchange(job.progress().lastReply, 0)});
    written += place.elementsSpanned();
  }
  job.progress().block.reset();
}

bool iterateAhead(Job& job, Object& object, bool partialSum) {
  Progress& progress = job.progress();
  const bool needsNoWorkspace = job.call().family().matmulStoresIntoUb &&
                                (!object.workspace.isSet() || job.halving().isSplit());
  if (object.type->c.position == isa::Position::GM || needsNoWorkspace) {
    static_cast<void>(operandsOf(job.call(), object));
    uint32_t next = object.nextBlock;
    progress.computesOnDemand = takeBlock(object, next).has_value();
  } else if (object.nextBlock == 0) {
    progress.staged.clear();
    stageBlocks(job, object, partialSum);
  }
  const bool hasMore = progress.computesOnDemand || !progress.staged.empty();
  if (!hasMore) object.nextBlock = 0;
  return hasMore;
}

StoredMatrix takeStaged(Job& job) {
  std::deque<Progress::Staged>& staged = job.progress().staged;
  if (staged.empty()) {
    job.call().fault(Kind::BadParameter, "finds no result left in the workspace");
  }
  const Progress::Staged first = staged.front();
  staged.pop_front();
  job.waitForCube(first.reply);
  return first.matrix;
}

void storeHeldBlock(Job& job, const Object& object, const Output& output) {
  const std::optional<Block>& block = job.progress().block;
  if (!block) {
    return job.call().report(Kind::BadParameter, "finds no block that Iterate has computed");
  }
  const Halving& halving = job.halving();
  job.storeBlock(output.sequential
                     ? halving.densePlaceOf(object, output.target, *block)
                     : halving.placeOf(halving.shareOf(object, output.target), *block),
                 output.atomic);
}

/// With isCO1Shared, L0C holds several blocks, and GetTensorC takes the oldest.
void leaveInL0c(Job& job, const Object& object, bool partialSum) {
  const Call& call = job.call();
  Progress& progress = job.progress();
  if (partialSum && !progress.waiting.empty()) progress.waiting.pop_back();
  const uint32_t size = object.type->config.sharedCO1BufferSize;
  const uint32_t places = call.core().chip().capacity(Space::L0C) / std::max(size, 1U);
  if (progress.sums.size() > size || progress.waiting.size() >= places) {
    call.fault(
        Kind::BadParameter,
        "finds no room for {} bytes in L0C, where {} blocks of sharedCO1BufferSize = {} wait "
        "for GetTensorC",
        progress.sums.size(), progress.waiting.size(), size);
  }
  progress.waiting.push_back({progress.sums, *progress.block});
}

void storeOldestBlock(Job& job, const Object& object, const Output& output) {
  Progress& progress = job.progress();
  Progress::Waiting oldest = std::move(progress.waiting.front());
  progress.waiting.pop_front();
  const std::optional<Block> newest = std::exchange(progress.block, oldest.block);
  std::swap(progress.sums, oldest.sums);
  storeHeldBlock(job, object, output);
  std::swap(progress.sums, oldest.sums);
  progress.block = newest;
}

/// How many cores of a block make each IterateAll together. Only one of them works.
uint32_t partnersOf(const Call& call, const Description& type) {
  const LaunchInfo& launch = call.core().info();
  if (!type.served) return 1;
  if (type.config.enableMixDualMaster) return launch.coresPerBlock();
  const bool sharesBoth = type.a.sharedInBlock && type.b.sharedInBlock;
  return sharesBoth && call.core().id().type == isa::AIV ? launch.vectorCores() : 1;
}

void computeBatch(Job& job, const BatchLayout& layout, uint32_t round, const Output& output) {
  const uint32_t terms = layout.productsPerResult();
  for (uint32_t index = 0; index < layout.results(); ++index) {
    const uint32_t result = (round * layout.results()) + index;
    const auto term = [&](uint32_t number) { return layout.operands((result * terms) + number); };
    job.computeAll(std::ref(term), terms, layout.result(result),
                   {output.target, output.atomic, false, output.sync});
  }
}

}  // namespace

void initialise(Object& object, const TCubeTiling* tiling, Site at) {
  const Job job(calls::kMatmulInit, object, at);
  if (job.duty() == Duty::None) return;
  const Call& call = job.call();
  const Description& type = *object.type;
  const Chip& chip = call.core().chip();
  if (const std::string complaint = checkTypes(call.family(), type.a.element, type.b.element,
                                               type.c.element, type.policy == Policy::WithScales);
      !complaint.empty()) {
    call.fault(Kind::UnsupportedOnSoc, "{} on {}", complaint, chip.name);
  }
  if (type.config.intraBlockPartSum) {
    call.fault(Kind::UnsupportedOnSoc, "has no intraBlockPartSum on {}", chip.name);
  }
  if (tiling == nullptr && type.constants == nullptr) {
    call.fault(Kind::BadParameter, "got a null tiling");
  }

  object.tiling = merged(tiling, type.constants);
  checkInit(call, object, tiling != nullptr && tiling->isBias != 0);
  object.tiling = clamped(object.tiling);
  object.hasTiling = true;
  object.widthOfC = 0;
  object.nextBlock = 0;
  job.progress() = {};
}

bool iterate(Object& object, bool sync, bool partialSum, Site at) {
  Job job(calls::kMatmulIterate, object, at);
  if (!takesPart(job, object, sync)) return false;
  checkProduct(job.call(), object);
  if (partialSum) checkPartialSum(job.call(), object);
  if (!sync && job.duty() == Duty::Client) return iterateAhead(job, object, partialSum);
  job.progress().computesOnDemand = false;
  job.progress().staged.clear();
  if (!computeNextBlock(job, object, partialSum)) return false;
  if (object.type->config.isCO1Shared && job.call().family().matmulSharesL0c) {
    leaveInL0c(job, object, partialSum);
  }
  job.waitForResult({});
  return true;
}

bool iterateInto(Object& object, const isa::LocalAddress& l0c, bool partialSum, Site at) {
  Job job(calls::kMatmulIterate, object, at);
  if (!takesPart(job, object)) return false;
  if (job.duty() == Duty::Client) {
    job.call().fault(Kind::UnsupportedOnSoc, "leaves its sums in L0C only with ASCENDC_CUBE_ONLY");
  }
  checkProduct(job.call(), object);
  if (partialSum) checkPartialSum(job.call(), object);
  const Operands operands = operandsOf(job.call(), object);
  const std::optional<Block> block = advance(object);
  if (block) job.computeIntoL0c(operands, *block, AscendC::LocalTensor<int8_t>(l0c), partialSum);
  return block.has_value();
}

void getBlock(Object& object, const Output& output, const Location& alsoTo, Site at) {
  Job job(calls::kMatmulGetTensorC, object, at, output.target);
  if (!takesPart(job, object, output.sync)) return;
  checkOutput(job.call(), object, output);
  Progress& progress = job.progress();
  if (!progress.staged.empty()) {
    if (output.target.kind != Location::Kind::Local) {
      job.call().fault(Kind::BadParameter, "takes a result from the workspace only into UB");
    }
    job.copyOut(takeStaged(job), output.target);
  } else if (!progress.waiting.empty()) {
    storeOldestBlock(job, object, output);
  } else {
    if (progress.computesOnDemand && !computeNextBlock(job, object, false)) progress.block.reset();
    storeHeldBlock(job, object, output);
    if (alsoTo.isSet()) storeHeldBlock(job, object, {alsoTo, 0, output.sequential, output.sync});
  }
  if (output.sync) job.waitForResult(alsoTo.isSet() ? alsoTo : output.target);
}

void* takeFromWorkspace(Object& object, Site at) {
  Job job(calls::kMatmulGetTensorC, object, at);
  return takesPart(job, object, false) ? takeStaged(job).data() : nullptr;
}

void iterateAll(Object& object, const Output& output, bool onlyPairsUp, Site at) {
  Job job(calls::kMatmulIterateAll, object, at, output.target);
  const Call& call = job.call();
  const uint32_t partners = partnersOf(call, *object.type);
  meet(call, partners);
  const bool works =
      !onlyPairsUp && (partners == 1 || call.core().id().subBlock == 0 || job.halving().isSplit());
  if (takesPart(job, object, output.sync) && works) {
    checkProduct(call, object);
    checkOutput(call, object, output);
    const Operands operands = operandsOf(call, object);
    const StoredMatrix target = output.sequential
                                    ? denseResultOf(call, object, output.target, wholeOf(object))
                                    : job.halving().shareOf(object, output.target);
    job.computeAll([&](uint32_t /*term*/) { return operands; }, 1, target, output);
    if (output.sync || partners > 1) job.waitForResult(output.target);
  }
  object.nextBlock = 0;
  meet(call, partners);
}

void iterateBatch(Object& object, const Output& output, const Batches& batches, Site at) {
  Job job(calls::kMatmulIterateBatch, object, at, output.target);
  if (!takesPart(job, object, output.sync)) return;
  const BatchLayout layout(job.call(), object, batches, output);
  checkProduct(job.call(), object);
  checkBatch(job.call(), object, job.halving().isSplit());
  computeBatch(job, layout, 0, output);
  if (output.sync) job.waitForResult(output.target);
}

void iterateBatches(Object& object, const Output& output, const Batches& batches, uint32_t count,
                    Site at) {
  Job job(calls::kMatmulIterateNBatch, object, at, output.target);
  if (!takesPart(job, object, output.sync)) return;
  const Call& call = job.call();
  if (!object.type->config.isNBatch) call.report(Kind::BadParameter, "needs isNBatch to be set");
  requireWorkspace(call, object);
  const BatchLayout layout(call, object, batches, output);
  checkProduct(call, object);
  checkBatch(call, object, job.halving().isSplit());
  const StoredMatrix dense = denseResultOf(call, object, output.target, wholeOf(object));
  const auto elements = static_cast<uint32_t>(dense.elementsSpanned() * layout.results());
  Progress& progress = job.progress();
  progress.staged.clear();
  for (uint32_t round = 0; round < count; ++round) {
    computeBatch(job, layout, round, output);
    if (output.sync) continue;
    const Location place = Location::ofAddress(layout.result(round * layout.results()).data());
    progress.staged.push_back(
        {{call, "workspace", place, {dense.storage().type}, 1, elements}, progress.lastReply});
  }
  if (output.sync) job.waitForResult(output.target);
}

void waitForCube(Object& object, Site at) {
  Job job(calls::kMatmulWait, object, at);
  if (!takesPart(job, object)) return;
  if (job.duty() == Duty::Client) checkWait(job.call(), object);
  job.waitForResult({});
}

void waitForBlock(Object& object, Site at) {
  const Job job(calls::kMatmulWaitGetTensorC, object, at);
  if (takesPart(job, object)) job.call().core().order({Pipe::Mte2, Pipe::V}, at);
}

}  // namespace foothill::matmul
