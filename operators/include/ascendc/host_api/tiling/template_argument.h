// Declares a kernel's template parameters, whose values the host packs into the tiling key. Both
// sides include this, and the host compiles it as C++11.
#pragma once

#include <cstdint>
#include <initializer_list>

#include "graph/c_types.h"

namespace foothill {

struct KeyField {
  enum Kind { Plain, Indexed, KernelType, Remark };
  /// How the values of an `Indexed` field are written: the first of `values`.
  enum Notation { kRanges, kList, kMixed };
  /// Marks a value that names an input or an output.
  enum : uint64_t { kParameter = 100000 };

  const char* name;
  Kind kind;
  uint32_t bits;
  std::initializer_list<uint64_t> values;
};

using KeyFields = std::initializer_list<KeyField>;

struct KeySelection {
  KeyFields fields;
};

using KeySelections = std::initializer_list<KeySelection>;

/// All ones, with an error in the log, unless the values are an instance that was selected.
uint64_t encodeTilingKey(KeyFields declared, KeySelections selections,
                         std::initializer_list<uint64_t> values, const char* file, int line);

template <class... Values>
uint64_t tilingKeyOf(KeyFields declared, KeySelections selections, const char* file, int line,
                     Values... values) {
  return encodeTilingKey(declared, selections, {static_cast<uint64_t>(values)...}, file, line);
}

}  // namespace foothill

#define ASCENDC_TPL_1_BW 1
#define ASCENDC_TPL_2_BW 2
#define ASCENDC_TPL_4_BW 4
#define ASCENDC_TPL_8_BW 8

#define ASCENDC_TPL_UI_RANGE ::foothill::KeyField::kRanges
#define ASCENDC_TPL_UI_LIST ::foothill::KeyField::kList
#define ASCENDC_TPL_UI_MIX ::foothill::KeyField::kMixed

#define ASCENDC_TPL_AIV_ONLY 0
#define ASCENDC_TPL_AIC_ONLY 1
#define ASCENDC_TPL_MIX_AIV_1_0 2
#define ASCENDC_TPL_MIX_AIC_1_0 3
#define ASCENDC_TPL_MIX_AIC_1_1 4
#define ASCENDC_TPL_MIX_AIC_1_2 5
#define ASCENDC_TPL_AICORE 6
#define ASCENDC_TPL_VECTORCORE 7
#define ASCENDC_TPL_MIX_AICORE 8
#define ASCENDC_TPL_MIX_VECTOR_CORE 9

#define ASCENDC_TPL_INPUT(index) (::foothill::KeyField::kParameter + (index))
#define ASCENDC_TPL_OUTPUT(index) (::foothill::KeyField::kParameter * 2 + (index))

#define FOOTHILL_KEY_FIELD(name, kind, bits, ...)           \
  {                                                         \
    name, ::foothill::KeyField::kind, bits, { __VA_ARGS__ } \
  }

#define ASCENDC_TPL_DTYPE_DECL(name, ...) FOOTHILL_KEY_FIELD(#name, Plain, 8, __VA_ARGS__)
#define ASCENDC_TPL_DATATYPE_DECL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_FORMAT_DECL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_BOOL_DECL(name, ...) FOOTHILL_KEY_FIELD(#name, Plain, 1, __VA_ARGS__)
#define ASCENDC_TPL_UINT_DECL(name, bits, ...) FOOTHILL_KEY_FIELD(#name, Indexed, bits, __VA_ARGS__)
#define ASCENDC_TPL_KERNEL_TYPE_DECL(name, ...) \
  FOOTHILL_KEY_FIELD(#name, KernelType, 8, __VA_ARGS__)

#define ASCENDC_TPL_DTYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_DATATYPE_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_FORMAT_SEL ASCENDC_TPL_DTYPE_DECL
#define ASCENDC_TPL_BOOL_SEL ASCENDC_TPL_BOOL_DECL
#define ASCENDC_TPL_UINT_SEL(name, ...) FOOTHILL_KEY_FIELD(#name, Indexed, 0, __VA_ARGS__)
#define ASCENDC_TPL_SHARED_KERNEL_TYPE_SEL ASCENDC_TPL_KERNEL_TYPE_DECL
#define ASCENDC_TPL_KERNEL_TYPE_SEL(...) FOOTHILL_KEY_FIELD("", KernelType, 0, __VA_ARGS__)
#define ASCENDC_TPL_DETERMINISTIC_SEL(...) FOOTHILL_KEY_FIELD("", Remark, 0, __VA_ARGS__)
#define ASCENDC_TPL_TILING_STRUCT_SEL(...) FOOTHILL_KEY_FIELD("", Remark, 0, 0)

#define ASCENDC_TPL_ARGS_DECL(Type, ...) \
  __attribute__((unused)) static constexpr ::foothill::KeyFields kFoothillKeyFields = {__VA_ARGS__}
#define ASCENDC_TPL_ARGS_SEL(...) \
  ::foothill::KeySelection {      \
    {                             \
      __VA_ARGS__                 \
    }                             \
  }
#define ASCENDC_TPL_SEL(...)                                                                    \
  __attribute__((unused)) static constexpr ::foothill::KeySelections kFoothillKeySelections = { \
      __VA_ARGS__}

#define GET_TPL_TILING_KEY(...)                                                           \
  ::foothill::tilingKeyOf(kFoothillKeyFields, kFoothillKeySelections, __FILE__, __LINE__, \
                          __VA_ARGS__)
#define ASCENDC_TPL_SEL_PARAM(context, ...) (context)->SetTilingKey(GET_TPL_TILING_KEY(__VA_ARGS__))
