#include "matmul/steps.h"

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

namespace foothill::matmul {
namespace {

using namespace device;

/// Queues take their flags from the other end.
constexpr uint8_t kLastFlags = kImmediateFlag - 2;

/// One or two buffers, which a pipe may fill again only when another has read them.
class Buffers {
 public:
  Buffers(Event release, uint8_t firstFlag) : release_(release), firstFlag_(firstFlag) {}

  /// All reads of the current buffer have been issued. Moves on to the next of `count`.
  void advance(const Call& call, int32_t count) {
    call.core().emit(FlagSet{release_, flag()}, call.site());
    released_[current_] = true;
    current_ = count > 1 ? 1 - current_ : current_;
    if (std::exchange(released_[current_], false)) {
      call.core().emit(FlagWaited{release_, flag()}, call.site());
    }
  }

 private:
  uint8_t flag() const { return static_cast<uint8_t>(firstFlag_ + current_); }

  Event release_;
  uint8_t firstFlag_;
  uint32_t current_ = 0;
  std::array<bool, 2> released_{};
};

/// The part of L1 that holds A, or B.
struct Cache {
  explicit Cache(uint8_t firstFlag) : buffers({Pipe::Mte1, Pipe::Mte2}, firstFlag) {}

  Buffers buffers;
  std::vector<const std::byte*> loads;  ///< where the contents of each place came from
};

struct Pipeline : CoreState {
  Cache a{kLastFlags - 2};
  Cache b{kLastFlags};
  Buffers operands{{Pipe::M, Pipe::Mte1}, kLastFlags};
  Buffers sums{{Pipe::Fix, Pipe::M}, kLastFlags};
};

/// How the tiling cuts A, or B. A line is a row of A, or a column of B.
struct Side {
  bool isLeft;
  const StoredMatrix& matrix;
  Cache& cache;
  uint32_t baseLines;
  uint32_t linesPerLoad;  ///< in base blocks, as are the next two
  uint32_t depthPerLoad;
  uint32_t capacity;
  bool isLoadedByKernel;
};

Access onChip(const Call& call, Space space, AccessKind kind, ElementType type, uint64_t elements) {
  const auto bits = static_cast<uint16_t>(bitsOf(type));
  return {space,
          kind,
          bits,
          0,
          0,
          call.core().memory().base(space),
          Footprint::contiguous(divideUp(elements * bits, 8)),
          kind == AccessKind::Read ? "src" : "dst"};
}

void move(const Call& call, Pipe pipe, const Access& target, const Access& source) {
  const Access accesses[] = {target, source};
  call.issue(pipe, Flow::InOrder, accesses);
}

/// The scalar unit works out the addresses and sizes of what comes next.
void plan(const Call& call) { call.issue(Pipe::S, Flow::InOrder, {}); }

/// Returns the pipe that it takes.
Pipe loadToL1(const Call& call, const StoredMatrix& source) {
  const Access read = source.access(AccessKind::Read);
  const Pipe pipe =
      source.space() == Space::Ub && call.core().id().type != isa::AIC ? Pipe::Mte3 : Pipe::Mte2;
  const uint64_t elements = uint64_t{source.rows()} * source.columns();
  plan(call);
  move(call, pipe, onChip(call, Space::L1, AccessKind::Write, source.storage().type, elements),
       read);
  return pipe;
}

void awaitLoad(const Call& call, std::optional<Pipe> pipe) {
  if (pipe) call.core().order({*pipe, Pipe::Mte1}, call.site());
}

Range clipped(uint32_t index, uint32_t size, uint32_t length) {
  const uint32_t first = std::min(index * size, length);
  return {first, std::min(size, length - first)};
}

/// Loads what holds that base block, unless L1 has it.
std::optional<Pipe> bringToL1(const Call& call, const Side& side, uint32_t firstLine, uint32_t step,
                              uint32_t baseDepth) {
  const StoredMatrix& matrix = side.matrix;
  if (side.isLoadedByKernel || matrix.isScalar() || matrix.space() == Space::L1) return {};
  const uint32_t allLines = side.isLeft ? matrix.rows() : matrix.columns();
  const uint32_t allDepth = side.isLeft ? matrix.columns() : matrix.rows();
  const uint32_t lineLoad = firstLine / side.baseLines / side.linesPerLoad;
  const uint32_t depthLoad = step / side.depthPerLoad;
  const Range lines = clipped(lineLoad, side.baseLines * side.linesPerLoad, allLines);
  const Range depth = clipped(depthLoad, baseDepth * side.depthPerLoad, allDepth);
  const StoredMatrix source = side.isLeft ? matrix.part(lines, depth) : matrix.part(depth, lines);

  const uint32_t places = std::max(side.capacity / side.linesPerLoad / side.depthPerLoad, 1U);
  const uint64_t loadsPerLine = divideUp(allDepth, uint64_t{baseDepth} * side.depthPerLoad);
  side.cache.loads.resize(places);
  const std::byte*& held = side.cache.loads[((lineLoad * loadsPerLine) + depthLoad) % places];
  if (std::exchange(held, source.data()) == source.data()) return {};
  side.cache.buffers.advance(call, static_cast<int32_t>(places));
  return loadToL1(call, source);
}

void loadBias(const Call& call, const StoredMatrix& bias) {
  if (bias.space() != Space::L1) awaitLoad(call, loadToL1(call, bias));
  if (call.core().chip().capacity(Space::BiasTable) == 0) return;
  const ElementType type = bias.storage().type;
  move(call, Pipe::Mte1, onChip(call, Space::BiasTable, AccessKind::Write, type, bias.columns()),
       onChip(call, Space::L1, AccessKind::Read, type, bias.columns()));
}

/// A device loads the scales along with their matrix; here they come first, in one piece.
void loadScales(const Call& call, const std::optional<StoredMatrix>& scales) {
  if (scales && scales->space() != Space::L1) awaitLoad(call, loadToL1(call, *scales));
}

uint64_t padded(Range range) { return alignUp(range.count, kFractalRows); }

void multiplyFractals(const Call& call, ElementType type, const Block& block, uint64_t depth,
                      bool accumulate) {
  const uint64_t left = padded(block.rows) * depth;
  const uint64_t right = padded(block.columns) * depth;
  for (const auto& [space, elements] : {std::pair(Space::L0A, left), {Space::L0B, right}}) {
    move(call, Pipe::Mte1, onChip(call, space, AccessKind::Write, type, elements),
         onChip(call, Space::L1, AccessKind::Read, type, elements));
  }
  call.core().order({Pipe::Mte1, Pipe::M}, call.site());
  const Access accesses[] = {
      onChip(call, Space::L0C, accumulate ? AccessKind::Update : AccessKind::Write, sumTypeOf(type),
             padded(block.rows) * padded(block.columns)),
      onChip(call, Space::L0A, AccessKind::Read, type, left),
      onChip(call, Space::L0B, AccessKind::Read, type, right)};
  call.core().emit(Instruction{.operation = call.operation(),
                               .pipe = Pipe::M,
                               .flow = Flow::Mixed,
                               .site = call.site(),
                               .accesses = accesses,
                               .multiplyAdds = left * padded(block.columns)});
}

}  // namespace

void describeProduct(const Call& call, const Object& object, const Operands& operands,
                     const Block& block) {
  const Description& type = *object.type;
  const TCubeTiling& tiling = object.tiling;
  auto& pipeline = call.core().state<Pipeline>();
  // Only MDL loads several base blocks with one instruction.
  const bool many = type.config.doMultiDataLoad || type.config.doSpecialMDL;
  const auto side = [&](bool isLeft, int32_t base, int32_t step, int32_t stepK, int32_t depth) {
    return Side{isLeft,
                isLeft ? operands.a : operands.b,
                isLeft ? pipeline.a : pipeline.b,
                static_cast<uint32_t>(base),
                static_cast<uint32_t>(many ? step : 1),
                static_cast<uint32_t>(many ? stepK : 1),
                static_cast<uint32_t>(depth),
                (isLeft ? type.loadA : type.loadB) != nullptr};
  };
  const Side left = side(true, tiling.baseM, tiling.stepM, tiling.stepKa, tiling.depthA1);
  const Side right = side(false, tiling.baseN, tiling.stepN, tiling.stepKb, tiling.depthB1);
  if (block.rows.first == 0 && block.columns.first == 0 && block.depth.first == 0) {
    pipeline.a.loads.clear();
    pipeline.b.loads.clear();
    loadScales(call, operands.scalesOfA);
    loadScales(call, operands.scalesOfB);
  }

  // With unit flags, a product starts on each fractal as soon as the store has read it.
  pipeline.sums.advance(call, type.config.enUnitFlag ? 2 : tiling.dbL0C);
  if (operands.bias) loadBias(call, operands.bias->part({0, 1}, block.columns));
  const uint32_t baseK = tiling.baseK;
  const uint32_t end = block.depth.first + block.depth.count;
  for (uint32_t first = block.depth.first; first < end; first += baseK) {
    plan(call);
    // Unless the tiling is constant, it must be read and tested as well.
    if (type.constants == nullptr) plan(call);
    // MTE1 releases both buffers before it waits, or the load of B would wait for that of A.
    const auto leftLoad = bringToL1(call, left, block.rows.first, first / baseK, baseK);
    const auto rightLoad = bringToL1(call, right, block.columns.first, first / baseK,
                                     type.b.sparse ? baseK / 2 : baseK);
    awaitLoad(call, leftLoad);
    awaitLoad(call, rightLoad);
    pipeline.operands.advance(call, std::min(tiling.dbL0A, tiling.dbL0B));
    multiplyFractals(call, type.a.element, block,
                     alignUp(std::min(baseK, end - first), fractalColumns(type.a.element)),
                     first != block.depth.first);
  }
}

void describeStore(const Call& call, const Object& object, const Block& block,
                   const Access& target) {
  // A store with unit flags does its own waiting, as that of a `Fixpipe` call does.
  const uint8_t flag = object.type->config.enUnitFlag ? kImmediateFlag : kLastFlags;
  call.core().emit(FlagSet{{Pipe::M, Pipe::Fix}, flag}, call.site());
  call.core().emit(FlagWaited{{Pipe::M, Pipe::Fix}, flag}, call.site());
  move(call, Pipe::Fix, target,
       onChip(call, Space::L0C, AccessKind::Read, sumTypeOf(object.type->a.element),
              block.rows.count * padded(block.columns)));
}

}  // namespace foothill::matmul
