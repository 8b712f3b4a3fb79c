#include "memory/local_access.h"

#include "foothill/device/freed_ub.h"

namespace foothill::device {
namespace {

std::string describeUse(const Access& access) {
  return fmt::format(
      "{} '{}' at {}", writes(access.kind) ? "writes" : "reads", access.role,
      describeBytes(access.space, access.address, access.address + access.footprint.extent()));
}

Finding withBuffer(const Call& call, const Access& access, Finding finding) {
  if (auto note = describeBuffer(call.core(), access.buffer, access.role)) {
    finding.notes.push_back(std::move(*note));
  }
  return finding;
}

void reportOutside(const Call& call, const Access& access, Finding finding) {
  finding = withBuffer(call, access, std::move(finding));
  const uint32_t capacity = call.core().chip().capacity(access.space);
  if (access.address > capacity || access.footprint.extent() > capacity - access.address) {
    call.core().fault(std::move(finding));
  }
  finding.notes.push_back({{}, "a device goes on, with whatever lies beside the buffer"});
  call.core().report(std::move(finding));
}

}  // namespace

void failAlignment(const Call& call, const Access& access, uint32_t alignment) {
  call.core().fault(withBuffer(
      call, access,
      call.finding(Kind::Misaligned,
                   "needs '{}' to start on a {}-byte boundary, but it starts at {} byte {:#x}",
                   access.role, alignment, nameOf(access.space), access.address)));
}

void reportPastEnd(const Call& call, const Access& access, uint32_t bufferEnd) {
  if (access.address == LocalAddress::kFar) {
    return reportOutside(
        call, access,
        call.finding(Kind::LocalOutOfBounds, "{} '{}' at an offset of 1 GiB or more in {}",
                     writes(access.kind) ? "writes" : "reads", access.role, nameOf(access.space)));
  }
  // The vendor's own kernels put tensors there.
  const uint32_t whole = std::min(bufferEnd, wholeUbBytes(call.family()));
  if (access.space == Space::Ub && bufferEnd != LocalAddress::kUnbounded &&
      access.address < whole && access.footprint.extent() <= whole - access.address) {
    return call.warnWithCure(
        Kind::LocalOutOfBounds,
        "spilled registers and some calls may overwrite it; keep within ASC_UB_SIZE, or free it "
        "with "
        "--cce-disable-vf-stack-reserved-ubuf and --cce-disable-asc-reserved-ubuf",
        "uses '{}' past byte {:#x}, in the part of UB that the compiler keeps for itself",
        access.role, call.core().chip().capacity(Space::Ub));
  }
  const uint32_t limit = std::min(bufferEnd, call.core().chip().capacity(access.space));
  reportOutside(
      call, access,
      call.finding(Kind::LocalOutOfBounds, "{}, {} bytes past the end of {}", describeUse(access),
                   access.address + access.footprint.extent() - limit,
                   limit == bufferEnd ? "its buffer" : "that memory"));
}

void reportBeforeStart(const Call& call, const Access& access, int64_t bytes, bool ofBuffer) {
  const bool isFar = static_cast<int64_t>(access.address) == -LocalAddress::kFar;
  reportOutside(
      call, access,
      call.finding(Kind::LocalOutOfBounds, "{} '{}' in {}, {}{} bytes before the start of {}",
                   writes(access.kind) ? "writes" : "reads", access.role, nameOf(access.space),
                   isFar ? "at least " : "", bytes, ofBuffer ? "its buffer" : "that memory"));
}

void reportFreed(const Call& call, const Access& access, const Buffer& buffer) {
  Finding finding =
      call.finding(Kind::UseAfterFree, "{}, after the tensor was freed", describeUse(access));
  finding.notes.push_back({buffer.lastChange, "it was freed here, so its queue may reuse it"});
  finding.notes.push_back({{}, "call FreeTensor after the last use"});
  call.core().report(std::move(finding));
}

Access Call::local(const LocalAddress& tensor, Role role, const Footprint& footprint) const {
  // With strides of zero, an operand of any size stays in bounds, and could take minutes.
  if (footprint.bytes() > LocalMemory::kScratchBytes && footprint.extent() < footprint.bytes()) {
    failScratch();
  }
  return bindLocal(*this, tensor, spaceOf(tensor, role.name), role, footprint);
}

}  // namespace foothill::device
