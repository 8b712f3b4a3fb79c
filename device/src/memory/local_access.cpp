// Checks an on-chip operand.
#include "buffers/buffer_table.h"
#include "foothill/device/call.h"

namespace foothill::device {
namespace {

// By Space.
constexpr uint32_t kAlignments[kLocalSpaceCount] = {32, 32, 512, 512, 64, 64, 64};

std::string describeUse(const Access& access) {
  return fmt::format(
      "{} '{}' at {}", writes(access.kind) ? "writes" : "reads", access.role,
      describeBytes(access.space, access.address, access.address + access.footprint.extent()));
}

[[noreturn, gnu::cold]] void fail(const Call& call, const Access& access, Finding finding) {
  if (auto note = describeBuffer(call.core(), access.buffer, access.role)) {
    finding.notes.push_back(std::move(*note));
  }
  call.core().fault(std::move(finding));
}

[[noreturn, gnu::cold]] void failAlignment(const Call& call, const Access& access,
                                           uint32_t alignment) {
  fail(call, access,
       call.finding(Kind::Misaligned,
                    "needs '{}' to start on a {}-byte boundary, but it starts at {} byte {:#x}",
                    access.role, alignment, nameOf(access.space), access.address));
}

[[noreturn, gnu::cold]] void failBounds(const Call& call, const Access& access, uint32_t limit,
                                        bool ofBuffer) {
  fail(call, access,
       call.finding(Kind::LocalOutOfBounds, "{}, {} bytes past the end of {}", describeUse(access),
                    access.address + access.footprint.extent() - limit,
                    ofBuffer ? "its buffer" : "that memory"));
}

[[gnu::cold]] void reportFreed(const Call& call, const Access& access, const Buffer& buffer) {
  Finding finding =
      call.finding(Kind::UseAfterFree, "{}, after the tensor was freed", describeUse(access));
  finding.notes.push_back({buffer.lastChange, "it was freed here, so its queue may reuse it"});
  finding.notes.push_back({{}, "call FreeTensor after the last use"});
  call.core().report(std::move(finding));
}

}  // namespace

Access Call::local(const LocalAddress& tensor, Role role, const Footprint& footprint) const {
  // With strides of zero, an operand of any size stays in bounds, and could take minutes.
  if (footprint.bytes() > LocalMemory::kScratchBytes && footprint.extent() < footprint.bytes()) {
    failScratch();
  }
  const Space space = spaceOf(tensor, role.name);
  LocalMemory& memory = core_.memory();
  const Access access{space,
                      role.kind,
                      role.elementBits,
                      tensor.bufferHandle,
                      tensor.bufferAddr,
                      memory.base(space) + tensor.bufferAddr,
                      footprint,
                      role.name};
  if (footprint.bytes() == 0) return access;

  const uint32_t alignment =
      role.alignment != 0 ? role.alignment : kAlignments[static_cast<size_t>(space)];
  if ((tensor.bufferAddr & (alignment - 1)) != 0) failAlignment(*this, access, alignment);

  const uint32_t limit = std::min(tensor.bufferEnd, core_.chip().capacity(space));
  if (footprint.extent() > limit || tensor.bufferAddr > limit - footprint.extent()) {
    failBounds(*this, access, limit, limit == tensor.bufferEnd);
  }
  if (tensor.bufferHandle != 0) {
    const Buffer* buffer = core_.state<BufferTable>().buffers.find(tensor.bufferHandle);
    if (buffer != nullptr && buffer->state == Buffer::State::Free) {
      reportFreed(*this, access, *buffer);
    }
  }
  if (writes(role.kind)) memory.markUsed(space, tensor.bufferAddr + footprint.extent());
  return access;
}

}  // namespace foothill::device
