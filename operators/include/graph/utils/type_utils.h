// The sizes and names of element types and formats. Operator projects compile this as C++11.
#pragma once

#include <cstdint>
#include <string>

#include "graph/ascend_string.h"
#include "graph/types.h"

namespace foothill {

/// Zero for a type with no fixed size.
uint32_t elementBits(ge::DataType type);
/// As in `DT_FLOAT16` and `FRACTAL_NZ`.
const char* serialName(ge::DataType type);
const char* serialName(ge::Format format);

}  // namespace foothill

namespace ge {

/// -1 if there is no such size.
inline int64_t GetSizeInBytes(int64_t count, DataType type) {
  int64_t bits = foothill::elementBits(type);
  if (count < 0 || bits == 0 || __builtin_mul_overflow(count, bits, &bits)) return -1;
  return bits / 8 + (bits % 8 != 0 ? 1 : 0);
}

inline const char* GetFormatName(Format format) { return foothill::serialName(format); }

class TypeUtils {
 public:
  static bool GetDataTypeLength(DataType type, uint32_t& length) {
    const int size = GetSizeByDataType(type);
    if (size > 0) length = static_cast<uint32_t>(size);
    return size > 0;
  }
  static std::string DataTypeToSerialString(DataType type) { return foothill::serialName(type); }
  static std::string FormatToSerialString(Format format) { return foothill::serialName(format); }
  static AscendString DataTypeToAscendString(DataType type) { return foothill::serialName(type); }
  static AscendString FormatToAscendString(Format format) { return foothill::serialName(format); }

  static DataType SerialStringToDataType(const std::string& name) {
    return named(name, DT_MAX, DT_UNDEFINED);
  }
  static Format SerialStringToFormat(const std::string& name) {
    return named(name, FORMAT_END, FORMAT_RESERVED);
  }
  static Format DataFormatToFormat(const std::string& name) { return SerialStringToFormat(name); }

 private:
  template <class Code>
  static Code named(const std::string& name, Code end, Code unknown) {
    if (name == foothill::serialName(unknown)) return unknown;
    for (int code = 0; code < end; ++code) {
      if (name == foothill::serialName(static_cast<Code>(code))) return static_cast<Code>(code);
    }
    return unknown;
  }
};

}  // namespace ge
