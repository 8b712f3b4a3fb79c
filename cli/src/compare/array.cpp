#include "compare/array.h"

#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <charconv>
#include <stdexcept>
#include <utility>

#include "foothill/base/files.h"

namespace foothill::cli {
namespace {

constexpr std::string_view kNpyMagic = "\x93NUMPY";

[[noreturn]] void reject(const Array& array, std::string_view reason) {
  throw std::runtime_error(fmt::format("{} {}", array.path, reason));
}

/// Takes the header, a Python dictionary, off the front of the data.
std::string takeNpyHeader(Array& array) {
  const size_t lengthAt = kNpyMagic.size() + 2;
  if (array.data.size() < lengthAt + sizeof(uint32_t)) reject(array, "ends inside its header");
  const int version = static_cast<uint8_t>(array.data[kNpyMagic.size()]);
  if (version < 1 || version > 3) {
    reject(array, fmt::format("is in version {} of the .npy format, not 1, 2 or 3", version));
  }
  const size_t lengthBytes = version == 1 ? 2 : 4;
  size_t length = 0;
  std::memcpy(&length, &array.data[lengthAt], lengthBytes);
  const size_t start = lengthAt + lengthBytes;
  if (array.data.size() < start + length) reject(array, "ends inside its header");
  std::string header = array.data.substr(start, length);
  array.data.erase(0, start + length);
  std::erase_if(header, [](char letter) { return letter == ' ' || letter == '\n'; });
  std::ranges::replace(header, '"', '\'');
  return header;
}

/// The text after the key, up to the first of the `ends` that is not its first letter.
std::string_view fieldOf(const Array& array, std::string_view header, std::string_view key,
                         std::string_view ends) {
  const std::string label = fmt::format("'{}':", key);
  const size_t at = header.find(label);
  if (at == std::string_view::npos) reject(array, fmt::format("has no '{}' in its header", key));
  header.remove_prefix(at + label.size());
  return header.substr(0, header.find_first_of(ends, 1));
}

const Dtype& typeOfNpy(const Array& array, std::string_view code, const Dtype* given) {
  // ml_dtypes saves float8_e5m2 so.
  if (code == "f1") code = "V1";
  const auto stored = std::ranges::find(allDtypes(), code, &Dtype::npyCode);
  if (stored == allDtypes().end()) {
    reject(array, fmt::format("holds numpy's type '{}', which is none of {}", code, dtypeNames()));
  }
  // Scripts also keep the bits of such a type in integers.
  if (given != nullptr && given->isForeign() && code.substr(1) == given->npyCode.substr(1) &&
      (stored->isForeign() || stored->kind != Dtype::Kind::Float)) {
    return *given;
  }
  if (stored->isForeign()) {
    reject(array, fmt::format("holds {}-byte values of no known type; if they are, add --dtype {}",
                              code.substr(1), stored->name));
  }
  if (given != nullptr && given != &*stored) {
    reject(array, fmt::format("holds {}, but --dtype says {}", stored->name, given->name));
  }
  return *stored;
}

void swapBytes(Array& array) {
  const auto step = static_cast<ptrdiff_t>(array.type->bytes);
  for (auto at = array.data.begin(); at != array.data.end(); at += step) {
    std::reverse(at, at + step);
  }
}

void leaveFortranOrder(Array& array) {
  const bool isComplex = array.type->isComplex;
  const std::span shape(array.shape->data(), array.shape->size() - (isComplex ? 1 : 0));
  const size_t bytes = array.type->bytes * (isComplex ? 2 : 1);
  std::string ordered(array.data.size(), '\0');
  for (size_t from = 0; from < array.data.size() / bytes; ++from) {
    size_t to = 0;
    size_t rest = from;
    for (const size_t length : shape) {
      to = (to * length) + (rest % length);
      rest /= length;
    }
    std::memcpy(&ordered[to * bytes], &array.data[from * bytes], bytes);
  }
  array.data = std::move(ordered);
}

void decodeNpy(Array& array, const Dtype* given) {
  const std::string header = takeNpyHeader(array);
  std::string_view code = fieldOf(array, header, "descr", "'");
  if (!code.starts_with('\'')) reject(array, "holds records, and not plain numbers");
  const bool isBigEndian = code.starts_with("'>");
  code.remove_prefix(std::min(code.find_first_not_of("'<>|="), code.size()));
  array.type = &typeOfNpy(array, code, given);

  array.shape = parseShape(fieldOf(array, header, "shape", ")"));
  if (!array.shape) reject(array, "has a damaged shape in its header");
  if (array.type->isComplex) array.shape->push_back(2);
  if (array.size() != elementsOf(*array.shape) || array.data.size() % array.type->bytes != 0) {
    reject(array, fmt::format("has {} bytes of data, but its header promises {} {} values",
                              array.data.size(), elementsOf(*array.shape), array.type->name));
  }
  if (isBigEndian) swapBytes(array);
  if (fieldOf(array, header, "fortran_order", ",}") == "True") leaveFortranOrder(array);
}

void unpackPairs(Array& array) {
  std::string elements;
  for (const char pair : array.data) {
    elements += static_cast<char>(pair & 0xF);
    elements += static_cast<char>((pair >> 4) & 0xF);
  }
  array.data = std::move(elements);
}

/// Any bytes are valid raw values, so only the name can tell that a file holds something else.
void rejectOtherFormats(const Array& array) {
  constexpr std::pair<const char*, const char*> kFormats[] = {
      {".npy", "lacks the header of a .npy file"},
      {".npz", "is named as an archive"},
      {".pt", "is named as an archive"},
      {".pth", "is named as an archive"},
      {".txt", "is named as text"},
      {".csv", "is named as text"}};
  const std::string extension = std::filesystem::path(array.path).extension();
  for (const auto& [known, fault] : kFormats) {
    if (strcasecmp(extension.c_str(), known) != 0) continue;
    reject(array, fmt::format("{}; write the array with numpy's save or tofile, or if it holds "
                              "raw values, rename it to .bin",
                              fault));
  }
}

}  // namespace

Array loadArray(const std::string& path, const Dtype* given) {
  Array array{path, given};
  if (std::filesystem::is_directory(path)) reject(array, "is a folder");
  array.data = base::readFile(path);
  if (array.data.starts_with(kNpyMagic)) {
    decodeNpy(array, given);
  } else {
    rejectOtherFormats(array);
    if (given != nullptr && given->isPacked) unpackPairs(array);
  }
  if (array.data.empty()) reject(array, "holds no values");
  return array;
}

std::optional<Shape> parseShape(std::string_view text) {
  // Python 2 wrote an L after a long.
  constexpr std::string_view kSeparators = "()[], x*L";
  Shape shape;
  for (size_t at = 0; (at = text.find_first_not_of(kSeparators, at)) != std::string_view::npos;) {
    const auto [end, error] = std::from_chars(&text[at], text.end(), shape.emplace_back());
    if (error != std::errc{}) return std::nullopt;
    at = end - text.begin();
  }
  return shape;
}

size_t elementsOf(const Shape& shape) {
  size_t elements = 1;
  for (const size_t length : shape) {
    if (__builtin_mul_overflow(elements, length, &elements)) return SIZE_MAX;
  }
  return elements;
}

Shape coordinatesOf(size_t index, const Shape& shape) {
  Shape coordinates(shape.size());
  for (size_t axis = shape.size(); axis-- > 0;) {
    coordinates[axis] = index % shape[axis];
    index /= shape[axis];
  }
  return coordinates;
}

}  // namespace foothill::cli
