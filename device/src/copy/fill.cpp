// Fill of global memory: the vector unit writes the value to spare UB, and MTE3 copies it out.
#include <array>

#include "foothill/device/free_memory.h"
#include "foothill/device/global_store.h"
#include "foothill/isa/copy.h"

namespace foothill::isa {
namespace {

using namespace device;

/// What the last fill left in UB. Writing the same bytes again cannot upset its copies.
struct Staged : CoreState {
  uint32_t begin = 0;
  uint32_t bytes = 0;
  uint64_t word = 0;
};

Access bindStaging(const Call& call, AccessKind kind, uint32_t begin, uint32_t bytes) {
  return call.local({Position::VECCALC, begin, bytes}, {"spare UB", kind, 0, 1},
                    Footprint::contiguous(bytes));
}

/// Returns up to `wanted` bytes of spare UB, each eight of which hold `word`.
Access stage(const Call& call, uint64_t word, uint64_t wanted) {
  Core& core = call.core();
  const LocalAddress spare = borrowFreeUb(call, kBlockBytes);
  const uint32_t begin = spare.bufferAddr;
  const auto bytes =
      static_cast<uint32_t>(std::min<uint64_t>(spare.dataLen, alignUp(wanted, kBlockBytes)));

  auto& staged = core.state<Staged>();
  const uint32_t kept = staged.begin == begin && staged.word == word ? staged.bytes : 0;
  if (kept < bytes) {
    call.issue(Pipe::V, Flow::InOrder,
               std::array{bindStaging(call, AccessKind::Write, begin + kept, bytes - kept)});
    staged.begin = begin;
    staged.bytes = bytes;
    staged.word = word;
  }
  core.order({Pipe::V, Pipe::Mte3}, call.site());
  const Access staging = bindStaging(call, AccessKind::Read, begin, bytes);
  std::fill_n(reinterpret_cast<uint64_t*>(staging.data), bytes / sizeof(word), word);
  return staging;
}

}  // namespace

void fillGlobal(void* target, ElementType type, uint64_t count, uint64_t value, Site at) {
  const Call call(calls::kFill, at);
  // Kernels that split K clear their result like this, and work where memory starts as zero.
  if (call.core().info().vectorCores() == 0) {
    return call.core().report(
        call.finding(Kind::UninitializedRead,
                     "does nothing in a kernel with only cube cores, so 'dst' keeps "
                     "what it held"));
  }
  if (!call.runsOn(Unit::Vector)) return;
  call.requireSupport(type);
  call.requireRange("size", static_cast<int64_t>(count), 0, INT64_MAX / 8);
  const auto bits = static_cast<uint16_t>(bitsOf(type));
  const uint64_t total = count * (bits / 8);
  if (total == 0) return;
  const Access whole = bindGlobalTarget(call, target, bits, Footprint::contiguous(total));

  for (uint32_t width = bits; width < 64; width *= 2) value |= value << width;
  Access source = stage(call, value, total);
  const uint64_t step = source.footprint.bytes();
  for (uint64_t done = 0; done < total; done += step) {
    Access piece = whole;
    piece.address += done;
    piece.data += done;
    piece.footprint = source.footprint = Footprint::contiguous(std::min(step, total - done));
    call.issue(Pipe::Mte3, Flow::InOrder, std::array{piece, source});
    storeGlobal(call, piece, source.data);
  }
  call.core().emit(PipeDrained{Pipe::Mte3}, at);
}

}  // namespace foothill::isa
