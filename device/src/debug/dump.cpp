// Calls that show a tensor's contents. Observers do not see them: on a device they drain the pipes
// first, and it is no fault to look at memory that was never written.
#include <cstdio>

#include "foothill/device/call.h"
#include "foothill/isa/debug.h"
#include "foothill/isa/tensor_notes.h"

namespace foothill::isa {
namespace {

using namespace device;

constexpr TypeSet kPrintable{kAnyType.members & ~only(ElementType::Other).members};

const Operation kPrint{"Print", everywhere(kPrintable)};
const Operation kToFile{"ToFile"};

template <class T, class Shown = T>
std::string show(const std::byte* elements, uint64_t index) {
  T value;
  std::memcpy(static_cast<void*>(&value), elements + (index * sizeof(T)), sizeof(T));
  return std::to_string(static_cast<Shown>(value));
}

std::string showInt4(const std::byte* elements, uint64_t index) {
  return std::to_string(int{Int4(static_cast<int>(elements[index / 2] >> (4 * (index % 2))))});
}

struct ElementFormat {
  const char* name;
  std::string (*show)(const std::byte* elements, uint64_t index);
};

// By ElementType.
constexpr ElementFormat kFormats[] = {
    {"bool", show<uint8_t>},        {"int4", showInt4},
    {"int8", show<int8_t>},         {"uint8", show<uint8_t>},
    {"int16", show<int16_t>},       {"uint16", show<uint16_t>},
    {"int32", show<int32_t>},       {"uint32", show<uint32_t>},
    {"int64", show<int64_t>},       {"uint64", show<uint64_t>},
    {"float16", show<Half, float>}, {"bfloat16", show<BFloat16, float>},
    {"float32", show<float>},       {"float64", show<double>},
};

const ElementFormat& formatOf(ElementType type) { return kFormats[static_cast<size_t>(type)]; }

const std::byte* peek(const Call& call, const LocalAddress& tensor, uint64_t bytes) {
  return call.local(tensor, {"tensor", AccessKind::Read, 0, 1}, Footprint::contiguous(bytes)).data;
}

}  // namespace

void printTensor(const LocalAddress& tensor, ElementType type, uint32_t count, Site at) {
  const Call call(kPrint, at);
  call.requireSupport(type);
  const std::byte* elements = peek(call, tensor, divideUp(uint64_t{count} * bitsOf(type), 8));
  const uint32_t perLine = 8 * kBlockBytes / bitsOf(type);
  std::string text;
  for (uint32_t index = 0; index < count; ++index) {
    if (index % perLine == 0) text += fmt::format("{:04} :", index);
    text += ' ' + formatOf(type).show(elements, index);
    if ((index + 1) % perLine == 0 || index + 1 == count) text += '\n';
  }
  print(text.c_str(), nullptr, 0);
}

int32_t saveTensor(const LocalAddress& tensor, const char* path, Site at) {
  const std::byte* bytes = peek({kToFile, at}, tensor, tensor.dataLen);
  std::FILE* file = std::fopen(path, "wb");
  if (file == nullptr) return -1;
  const bool written = std::fwrite(bytes, 1, tensor.dataLen, file) == tensor.dataLen;
  return std::fclose(file) == 0 && written ? 0 : -1;
}

}  // namespace foothill::isa
