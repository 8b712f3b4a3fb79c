#include "fill_kernel.h"

#include "foothill/isa/copy.h"

namespace foothill::fuzz {
namespace {

void fill(const void* packed) {
  FillArguments arguments;
  __builtin_memcpy(&arguments, packed, sizeof arguments);
  isa::fillGlobal(arguments.target, isa::ElementType::Int32, arguments.words, 7, isa::Site::here());
}

constexpr KernelTable::Row kFillRow{{"fill", {}, isa::KernelType::Vector, fill},
                                    sizeof(FillArguments)};
constexpr KernelTable kTable{KernelTable::kVersion, 1, &kFillRow};

}  // namespace
}  // namespace foothill::fuzz

const foothill::KernelTable* foothill_kernel_table() { return &foothill::fuzz::kTable; }
