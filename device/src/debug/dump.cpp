// Calls that show a tensor's contents. Observers do not see them: a kernel is no more and no less
// right for being looked at, and it is no fault to look at memory that was never written.
#include <fmt/format.h>

#include <cstdio>
#include <vector>

#include "debug/output.h"
#include "foothill/device/call.h"
#include "foothill/isa/debug.h"
#include "foothill/isa/tensor_notes.h"

namespace foothill::isa {
namespace {

using namespace device;

// More would not fit in a core's print buffer.
constexpr uint64_t kMostShownElements = uint64_t{1} << 20;

template <class T>
std::string show(const std::byte* elements, uint64_t index) {
  // Any byte may stand where a bool does.
  std::conditional_t<std::is_same_v<T, bool>, uint8_t, T> value;
  if constexpr (kElementBits<T> == 4) {
    value = bitCast<T>((elements[index / 2] >> (4 * (index % 2))) & std::byte{0xF});
  } else {
    std::memcpy(static_cast<void*>(&value), elements + (index * sizeof(T)), sizeof(T));
  }
  // The unary plus turns a class into the number that it stands for.
  if constexpr (kComplex.has(kElementType<T>)) {
    return fmt::format("{:f}{:+f}j", +value.real, +value.imag);
  } else if constexpr (std::is_floating_point_v<decltype(+value)>) {
    return fmt::format("{:f}", +value);
  } else {
    return std::to_string(+value);
  }
}

struct ElementFormat {
  const char* name;
  std::string (*show)(const std::byte* elements, uint64_t index);
};

constexpr ElementFormat kFormats[] = {
#define FOOTHILL_ELEMENT(Enumerator, fractionBits, code, number, category, bits, name, Type) \
  {name, show<Type>},
#include "foothill/catalog/types.def"
};

const ElementFormat& formatOf(ElementType type) { return kFormats[static_cast<size_t>(type)]; }

const std::byte* peek(const Call& call, const LocalAddress& tensor, uint64_t bytes) {
  return call.local(tensor, {"tensor", AccessKind::Read, 0, 1}, Footprint::contiguous(bytes)).data;
}

std::string listed(const std::byte* elements, const Dump& dump) {
  std::string text = "[";
  for (uint32_t index = 0; index < dump.count; ++index) {
    text += (index == 0 ? "" : ", ") + formatOf(dump.type).show(elements, index);
  }
  return text + "]\n";
}

/// Nested brackets, one row to a line, with a dash for each element that was not asked for.
std::string arranged(const std::byte* elements, const Dump& dump, std::span<const uint32_t> extents,
                     uint64_t size) {
  std::string text;
  if (size != dump.count) {
    text = fmt::format(
        "shape is [{}], dumpSize is {}, {}.\n", fmt::join(extents, ", "), dump.count,
        size < dump.count ? "dumpSize is greater than shapeSize" : "data is not enough");
  }
  const auto bracketsAt = [&](uint64_t index) {
    size_t brackets = 0;
    for (auto axis = extents.rbegin(); axis != extents.rend() && index % *axis == 0; ++axis) {
      index /= *axis;
      ++brackets;
    }
    return brackets;
  };
  for (uint64_t index = 0; index < size; ++index) {
    text.append(bracketsAt(index), '[');
    text += index < dump.count ? formatOf(dump.type).show(elements, index) : "-";
    const size_t closing = bracketsAt(index + 1);
    text.append(closing, ']');
    if (index + 1 != size) text += ',';
    if (closing != 0) text += '\n';
  }
  return text;
}

std::string contentsOf(const Call& call, const std::byte* elements, const Dump& dump) {
  if (dump.shape == nullptr || dump.shape->shapeDim == 0) return listed(elements, dump);
  call.requireRange("shapeDim", dump.shape->shapeDim, 1, kMostDimensions);
  const std::span extents(dump.shape->shape, dump.shape->shapeDim);
  uint64_t size = 1;
  for (const uint32_t extent : extents) {
    size *= extent;
    call.requireRange("the shape's size", static_cast<int64_t>(size), 0, kMostShownElements);
  }
  return arranged(elements, dump, extents, size);
}

std::string_view positionOf(Space space) {
  if (space == Space::BiasTable) return "BIAS";
  return space == Space::FixpipeBuffer ? "FIXBUF" : nameOf(space);
}

/// A fixpipe buffer whose scales have no shift stores only these bits of each.
std::vector<std::byte> storedBitsOf(const Access& scales) {
  constexpr uint64_t kStored = 0x00007FE0FFFFE0FF;
  std::vector<std::byte> bytes(scales.data, scales.data + scales.footprint.bytes());
  for (size_t index = 0; index < bytes.size(); ++index) {
    bytes[index] &= static_cast<std::byte>(kStored >> (8 * (index % 8)));
  }
  return bytes;
}

}  // namespace

void dumpTensor(const Dump& dump, Site at) {
  const Call call(calls::kDumpTensor, at);
  call.requireSupport(dump.type);
  const uint64_t bytes = divideUp(uint64_t{dump.count} * bitsOf(dump.type), 8);
  const Role role{"tensor", AccessKind::Read};
  const Footprint footprint = Footprint::contiguous(bytes);
  if (dump.tensor.local != nullptr) {
    // Each kind of core in a mixed kernel has only its own memories.
    const bool inUb = call.spaceOf(*dump.tensor.local, role.name) == Space::Ub;
    if (call.core().id().type == (inUb ? AIC : AIV)) return;
  }
  const Access access =
      dump.tensor.local == nullptr
          ? call.global(dump.tensor.global, role, footprint)
          : call.local(*dump.tensor.local, {role.name, role.kind, 0, kBlockBytes}, footprint);
  const bool dropsBits = access.space == Space::FixpipeBuffer && !call.family().scalesCanShiftSums;
  const std::string contents =
      contentsOf(call, dropsBits ? storedBitsOf(access).data() : access.data, dump);
  printPlain(fmt::format(
      "DumpTensor: desc={}, addr={:#x}, data_type={}, position={}, dump_size={}\n{}", dump.label,
      access.address, formatOf(dump.type).name, positionOf(access.space), dump.count, contents));
}

void dumpPointer(const void* pointer, Dump dump, Site at) {
  const Core& core = Core::current();
  LocalAddress local;
  dump.tensor = {nullptr, pointer};
  for (const Position position : {Position::VECCALC, Position::A1, Position::CO1}) {
    const Space space = spaceOf(core.chip().family, position);
    const uintptr_t offset = reinterpret_cast<uintptr_t>(pointer) -
                             reinterpret_cast<uintptr_t>(core.memory().base(space));
    if (offset >= core.chip().capacity(space)) continue;
    local = {position, static_cast<uint32_t>(offset), 0};
    dump.tensor = {&local, nullptr};
  }
  dumpTensor(dump, at);
}

void dumpRegister(const void* lanes, const Dump& dump, Site at) {
  Call(calls::kDumpTensor, at).requireSupport(dump.type);
  printPlain(fmt::format(
      "DumpTensor: desc={}, addr=0, data_type={}, position=REG, dump_size={}\n{}", dump.label,
      formatOf(dump.type).name, dump.count, listed(static_cast<const std::byte*>(lanes), dump)));
}

void printTensor(const LocalAddress& tensor, ElementType type, uint32_t count, Site at) {
  const Call call(calls::kPrint, at);
  call.requireSupport(type);
  const std::byte* elements = peek(call, tensor, divideUp(uint64_t{count} * bitsOf(type), 8));
  const uint32_t perLine = 8 * kBlockBytes / bitsOf(type);
  std::string text;
  for (uint32_t index = 0; index < count; ++index) {
    if (index % perLine == 0) text += fmt::format("{:04} :", index);
    text += ' ' + formatOf(type).show(elements, index);
    if ((index + 1) % perLine == 0 || index + 1 == count) text += '\n';
  }
  printPlain(text);
}

int32_t saveTensor(const LocalAddress& tensor, const char* path, Site at) {
  const std::byte* bytes = peek({calls::kToFile, at}, tensor, tensor.dataLen);
  std::FILE* file = std::fopen(path, "wb");
  if (file == nullptr) return -1;
  const bool written = std::fwrite(bytes, 1, tensor.dataLen, file) == tensor.dataLen;
  return std::fclose(file) == 0 && written ? 0 : -1;
}

}  // namespace foothill::isa
