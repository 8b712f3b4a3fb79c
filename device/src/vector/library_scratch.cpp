#include "vector/library_scratch.h"

#include "memory/reservations.h"

namespace foothill::device {

Access claimLibraryScratch(const Call& call) {
  const auto& reservations = call.core().state<Reservations>();
  const uint32_t end = reservations.freeEnd(call.core().chip(), Space::Ub);
  const uint32_t bytes = call.family().libraryScratchBytes;
  if (end < bytes) {
    call.fault(Kind::BufferOverflow,
               "needs {} bytes of UB as scratch space, but __ubuf__ arrays leave only {}", bytes,
               end);
  }
  const uint32_t start = end - bytes;
  // Buffers that go past the end have been reported already.
  if (const uint32_t reserved = reservations.freeBegin(Space::Ub);
      reserved > start && reserved <= end) {
    Finding finding = call.finding(
        Kind::BufferOverflow, "overwrites {} as scratch space, but buffers reach up to byte {:#x}",
        describeBytes(Space::Ub, start, end), reserved);
    finding.notes.push_back({{},
                             fmt::format("keep the buffers within {} KiB, which is {} bytes less",
                                         start / 1024, reserved - start)});
    call.core().report(std::move(finding));
  }
  return call.local({isa::Position::VECCALC, start, bytes}, {"scratch space", AccessKind::Clobber},
                    Footprint::contiguous(bytes));
}

void useLibraryScratch(const Call& call) {
  if (call.family().libraryScratchBytes == 0) return;
  const Access scratch = claimLibraryScratch(call);
  call.issue(Pipe::V, Flow::InOrder, {&scratch, 1});
  std::memset(scratch.data, 0xFF, scratch.footprint.bytes());
  // The call waits for its own preparations.
  call.core().emit(PipeDrained{Pipe::V}, call.site());
}

}  // namespace foothill::device
