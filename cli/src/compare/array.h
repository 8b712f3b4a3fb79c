// The values of a raw file or a .npy file.
#pragma once

#include <cstring>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compare/dtype.h"

namespace foothill::cli {

using Shape = std::vector<size_t>;

struct Array {
  std::string path;
  const Dtype* type = nullptr;  ///< null while a raw file's is unknown
  std::optional<Shape> shape;   ///< a raw file has none
  std::string data;             ///< little-endian, and the last axis varies fastest

  size_t size() const { return data.size() / type->bytes; }
  uint64_t bits(size_t index) const {
    uint64_t word = 0;
    std::memcpy(&word, &data[index * type->bytes], type->bytes);
    return word;
  }
  double value(size_t index) const { return type->value(bits(index)); }
};

/// `given` is the type that the user named, or null. Throws an error that names the file.
Array loadArray(const std::string& path, const Dtype* given);

/// Takes `8,2048`, `8x2048` or `(8, 2048)`. Empty if the text is none of these.
std::optional<Shape> parseShape(std::string_view text);

/// Saturates, so that a huge shape matches no file.
size_t elementsOf(const Shape& shape);

/// The index along each axis of the element at `index`.
Shape coordinatesOf(size_t index, const Shape& shape);

}  // namespace foothill::cli
