#include "foothill/isa/tensor_list.h"

#include "foothill/device/call.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr uint32_t kWordBytes = sizeof(uint64_t);

uint64_t wordAt(const Call& call, const TensorList& list, uint64_t index) {
  const Access access = call.global(list.words + index, {"list", AccessKind::Read, 64},
                                    Footprint::contiguous(kWordBytes));
  call.issue(Pipe::S, Flow::InOrder, {&access, 1});
  uint64_t word = 0;
  std::memcpy(&word, access.data, kWordBytes);
  return word;
}

/// The word after the shape that starts at word `shape`. A scalar's has one unused extent.
uint64_t endOfShape(const Call& call, const TensorList& list, uint64_t shape) {
  return shape + 1 + std::max(1U, static_cast<uint32_t>(wordAt(call, list, shape)));
}

}  // namespace

TensorList openTensorList(const void* data, uint32_t bytes, uint32_t size, Site at) {
  const Call call(calls::kListTensorDesc, at);
  call.requireSupport();
  TensorList list{static_cast<const uint64_t*>(data)};
  const uint64_t offset = wordAt(call, list, 0);
  if (offset % kWordBytes != 0 || offset == 0 || offset > UINT32_MAX) {
    call.fault(Kind::BadParameter, "finds {} where a list has the offset of its pointers", offset);
  }
  list.firstPointer = offset / kWordBytes;
  for (uint64_t shape = 1; shape < list.firstPointer; shape = endOfShape(call, list, shape)) {
    ++list.size;
  }
  if (size != TensorList::kUnchecked && size != list.size) {
    call.report(Kind::BadParameter, "is told of {} tensors, but the list has {}", size, list.size);
  }
  const uint64_t needed = offset + (uint64_t{kWordBytes} * list.size);
  if (bytes != TensorList::kUnchecked && bytes < needed) {
    call.report(Kind::BadParameter, "is told of {} bytes, but the list has {}", bytes, needed);
  }
  return list;
}

void* listedData(const TensorList& list, uint32_t index, Site at) {
  const Call call(calls::kGetDataPtr, at);
  call.requireRange("index", index, 0, int64_t{list.size} - 1);
  return reinterpret_cast<void*>(wordAt(call, list, list.firstPointer + index));
}

void readListedShape(const TensorList& list, uint32_t index, ListedTensor& tensor, Site at) {
  const Call call(calls::kGetDesc, at);
  call.requireRange("index", index, 0, int64_t{list.size} - 1);
  if (tensor.extents == nullptr) call.fault(Kind::BadParameter, "is called before SetShapeAddr");
  uint64_t shape = 1;
  for (uint32_t skipped = 0; skipped < index; ++skipped) shape = endOfShape(call, list, shape);
  const uint64_t head = wordAt(call, list, shape);
  tensor.rank = static_cast<uint32_t>(head);
  tensor.index = static_cast<uint32_t>(head >> 32);
  // The extents go to the kernel's own array, which a damaged rank would overrun.
  if (shape + tensor.rank >= list.firstPointer) {
    call.fault(Kind::BadParameter, "finds a rank of {}, for which the list has no room",
               tensor.rank);
  }
  for (uint32_t axis = 0; axis < tensor.rank; ++axis) {
    tensor.extents[axis] = wordAt(call, list, shape + 1 + axis);
  }
}

}  // namespace foothill::isa
