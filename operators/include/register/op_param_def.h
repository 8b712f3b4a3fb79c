// The inputs, outputs and attributes of an operator's definition. Projects compile this as C++11.
#pragma once

#include <cstdint>
#include <vector>

#include "graph/types.h"

namespace ops {

enum Option { IGNORE = 0, OPTIONAL = 1, REQUIRED = 2, DYNAMIC = 3, VIRTUAL = 4 };
enum class DependScope : uint32_t { ALL, TILING };
enum class FollowType : uint32_t { ALL, DTYPE, FORMAT, SHAPE };

enum class ScalarType : uint32_t {
  UINT64,
  INT64,
  UINT32,
  INT32,
  UINT16,
  INT16,
  UINT8,
  INT8,
  FLOAT32,
  FLOAT16
};

struct ScalarVar {
  ScalarType scalar_type;
  int64_t whole;
  float real;

  template <class Number>
  ScalarVar(ScalarType type, Number value)
      : scalar_type(type),
        whole(type < ScalarType::FLOAT32 ? static_cast<int64_t>(value) : 0),
        real(static_cast<float>(value)) {}
};

}  // namespace ops

namespace foothill {

/// A copy that lasts as long as the process.
const char* keepText(const char* text);

// Unlike a string, a vector is the same under both of the standard library's ABIs.
struct DeclaredParameter {
  enum Call : uint8_t {
    kDataType = 1,
    kDataTypeList = 2,
    kFormat = 4,
    kFormatList = 8,
    kUnknownShapeFormat = 16,
    kIgnoreContiguous = 32,
  };

  const char* name = "";
  ops::Option option = ops::REQUIRED;
  std::vector<ge::DataType> types;
  std::vector<ge::Format> formats;
  bool anyType = false;  ///< each of `types` goes with every combination
  bool anyFormat = false;
  bool autoContiguous = false;
  bool valueDepend = false;
  bool scalar = false;
  bool scalarList = false;
  bool shapeComputed = false;
  uint8_t calls = 0;  ///< a `Call` for each that was made; it fills a gap in the older layout
  ge::DataType scalarType = ge::DT_UNDEFINED;
  const char* scalarLike = "";
  const char* leader = "";  ///< the input that it follows
  ops::FollowType follows = ops::FollowType::ALL;
  uint32_t version = 0;
  std::vector<ops::ScalarVar> initialValues;  ///< one for all types, or one for each
};

struct DeclaredAttribute {
  enum class Kind { Int, Float, Bool, String, ListInt, ListFloat, ListBool, ListListInt };

  const char* name = "";
  Kind kind = Kind::Int;
  bool required = true;
  uint32_t version = 0;
  std::vector<int64_t> wholes;
  std::vector<float> reals;
  std::vector<std::vector<int64_t>> rows;
  const char* text = "";
};

}  // namespace foothill

namespace ops {

class OpParamDef {
 public:
  explicit OpParamDef(const char* name) { declared.name = foothill::keepText(name); }

  OpParamDef& ParamType(Option option) { return set(declared.option, option); }
  OpParamDef& DataType(const std::vector<ge::DataType>& types);
  OpParamDef& DataTypeList(const std::vector<ge::DataType>& types);
  OpParamDef& Format(const std::vector<ge::Format>& formats);
  OpParamDef& FormatList(const std::vector<ge::Format>& formats);
  OpParamDef& UnknownShapeFormat(const std::vector<ge::Format>& formats);
  OpParamDef& Follow(const char* input, FollowType what = FollowType::ALL) {
    return set(declared.leader, foothill::keepText(input)).set(declared.follows, what);
  }
  OpParamDef& ValueDepend(Option option, DependScope /*scope*/ = DependScope::ALL) {
    return set(declared.valueDepend, option != IGNORE);
  }
  OpParamDef& AutoContiguous() { return set(declared.autoContiguous, true); }
  OpParamDef& IgnoreContiguous();
  OpParamDef& Scalar() { return set(declared.scalar, true); }
  OpParamDef& ScalarList() { return set(declared.scalarList, true); }
  OpParamDef& To(ge::DataType type) { return set(declared.scalarType, type); }
  OpParamDef& To(const char* input) { return set(declared.scalarLike, foothill::keepText(input)); }
  OpParamDef& OutputShapeDependOnCompute() { return set(declared.shapeComputed, true); }
  OpParamDef& Version(uint32_t version) { return set(declared.version, version); }
  OpParamDef& InitValue(uint64_t value) { return InitValue(ScalarVar(ScalarType::UINT64, value)); }
  OpParamDef& InitValue(const ScalarVar& value);
  OpParamDef& InitValue(const std::vector<ScalarVar>& values);

  // These only let combinations share a binary, or annotate a graph's prototypes.
  OpParamDef& DataTypeForBinQuery(const std::vector<ge::DataType>& /*types*/) { return *this; }
  OpParamDef& FormatForBinQuery(const std::vector<ge::Format>& /*formats*/) { return *this; }
  OpParamDef& Comment(const char* /*text*/) { return *this; }

  foothill::DeclaredParameter declared;

 private:
  template <class T>
  OpParamDef& set(T& field, const T& value) {
    field = value;
    return *this;
  }
};

/// Each type's function takes the default value.
class OpAttrDef {
 public:
  explicit OpAttrDef(const char* name) { declared.name = foothill::keepText(name); }

  OpAttrDef& AttrType(Option option);
  OpAttrDef& Int(int64_t value = 0);
  OpAttrDef& Float(float value = 0);
  OpAttrDef& Bool(bool value = false);
  OpAttrDef& String(const char* value = "");
  OpAttrDef& ListInt(const std::vector<int64_t>& values = {});
  OpAttrDef& ListFloat(const std::vector<float>& values = {});
  OpAttrDef& ListBool(const std::vector<bool>& values = {});
  OpAttrDef& ListListInt(const std::vector<std::vector<int64_t>>& rows = {});
  OpAttrDef& Version(uint32_t version);
  OpAttrDef& Comment(const char* /*text*/) { return *this; }
  bool IsRequired() const { return declared.required; }

  foothill::DeclaredAttribute declared;
};

}  // namespace ops
