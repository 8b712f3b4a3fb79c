// A kernel binary with two kernels: `*sum = addend + *more`, and one that never ends.
#include "foothill/device/core.h"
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

void spin(const void* /*packed*/) {
  for (;;) foothill::device::Core::current().notePoll(1024, {});
}

}  // namespace

extern "C" const foothill::KernelTable* foothill_kernel_table() {
  using foothill::KernelTable;
  static const KernelTable::Row rows[] = {
      {{"add", {}, foothill::isa::KernelType::Vector, add}, sizeof(Arguments)},
      {{"spin", {}, foothill::isa::KernelType::Vector, spin}, 0}};
  static const KernelTable table{KernelTable::kVersion, 2, rows};
  return &table;
}
