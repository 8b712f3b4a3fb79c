#include "graph/utils/type_utils.h"

namespace foothill {

uint32_t elementBits(ge::DataType type) {
  switch (type) {
#define FOOTHILL_TYPE(name, bits, Type) \
  case ge::DT_##name: return bits;
#include "foothill/element_types.def"
#undef FOOTHILL_TYPE
    default: return 0;
  }
}

const char* serialName(ge::DataType type) {
  switch (type) {
#define FOOTHILL_TYPE(name, bits, Type) \
  case ge::DT_##name: return "DT_" #name;
#include "foothill/element_types.def"
#undef FOOTHILL_TYPE
    default: return type == ge::DT_STRING ? "DT_STRING" : "DT_UNDEFINED";
  }
}

const char* serialName(ge::Format format) {
  switch (format) {
#define FOOTHILL_FORMAT(name) \
  case ge::FORMAT_##name: return #name;
#include "foothill/formats.def"
#undef FOOTHILL_FORMAT
    default: return "RESERVED";
  }
}

}  // namespace foothill
