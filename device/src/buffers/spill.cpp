// The SPM buffer, to which a kernel moves what UB cannot hold.
#include "foothill/device/call.h"
#include "foothill/isa/buffers.h"

namespace foothill::isa {
namespace {

using namespace device;

struct SpillRoom : CoreState {
  const std::byte* workspace = nullptr;
  LocalAddress inL1;
  int64_t bytes = 0;
};

/// The call waits for earlier work, and later work waits for it.
void move(const Call& call, const LocalAddress& tensor, const CopyRows& rows, int64_t offset,
          bool outwards) {
  call.requireSupport();
  call.requireSpace(tensor, "tensor", Space::Ub);
  const auto& room = call.core().state<SpillRoom>();
  if (room.bytes == 0) call.fault(Kind::QueueMisuse, "is called before InitSpmBuffer");
  const int64_t gap = outwards ? rows.targetGap : rows.sourceGap;
  const int64_t end = offset + (kBlockBytes * ((rows.count * (rows.length + gap)) - gap));
  if (offset < 0 || end > room.bytes) {
    call.fault(Kind::BadParameter, "needs bytes [{}, {}) of a {}-byte SPM buffer", offset, end,
               room.bytes);
  }
  LocalAddress inL1 = room.inL1;
  inL1.advance(offset);
  const CopyEnd near{&tensor, nullptr};
  // As a number, since a wild workspace may wrap round.
  const uintptr_t inWorkspace = reinterpret_cast<uintptr_t>(room.workspace) + offset;
  const CopyEnd far = room.workspace == nullptr
                          ? CopyEnd{&inL1, nullptr}
                          : CopyEnd{nullptr, reinterpret_cast<const void*>(inWorkspace)};
  call.core().emit(PipeDrained{Pipe::All}, call.site());
  copyBlocks({outwards ? far : near, outwards ? near : far, ElementType::UInt8, 8}, rows,
             call.site());
  call.core().emit(PipeDrained{Pipe::All}, call.site());
}

}  // namespace

void reserveSpill(const void* workspace, int64_t bytes, Site at) {
  const Call call(workspace == nullptr ? calls::kInitSpmBufferInL1 : calls::kInitSpmBuffer, at);
  call.requireSupport();
  call.requireRange("bufferSize", bytes, 1, INT32_MAX);
  auto& room = call.core().state<SpillRoom>();
  room.workspace = static_cast<const std::byte*>(workspace);
  room.bytes = static_cast<int64_t>(alignUp(bytes, kBlockBytes));
  if (workspace == nullptr)
    reserveBuffer(Position::SPM, {alignUp(bytes, kBlockBytes)}, room.inL1, at);
}

void spill(const LocalAddress& tensor, const CopyRows& rows, int64_t offset, Site at) {
  move({calls::kWriteSpmBuffer, at}, tensor, rows, offset, true);
}

void unspill(const LocalAddress& tensor, const CopyRows& rows, int64_t offset, Site at) {
  move({calls::kReadSpmBuffer, at}, tensor, rows, offset, false);
}

}  // namespace foothill::isa
