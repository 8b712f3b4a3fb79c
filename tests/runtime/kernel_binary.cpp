// A kernel binary with one kernel: `*sum = addend + *more`.
#include "foothill/launch.h"

namespace {

struct Arguments {
  int32_t* sum;
  int32_t addend;
  const int32_t* more;
};

void add(const void* packed) {
  const auto& arguments = *static_cast<const Arguments*>(packed);
  *arguments.sum = arguments.addend + *arguments.more;
}

}  // namespace

extern "C" const foothill::KernelTable* foothill_kernel_table() {
  using foothill::KernelTable;
  static const KernelTable::Row row{{"add", {}, foothill::isa::KernelType::Vector, add},
                                    sizeof(Arguments)};
  static const KernelTable table{KernelTable::kVersion, 1, &row};
  return &table;
}
