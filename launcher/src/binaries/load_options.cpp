#include "binaries/load_options.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "foothill/runtime/api_call.h"

namespace foothill::launcher {
namespace {

constexpr aclError kInvalid = ACL_ERROR_RT_PARAM_INVALID;
constexpr uint32_t kMagics[] = {ACL_RT_BINARY_MAGIC_ELF_AICORE, ACL_RT_BINARY_MAGIC_ELF_VECTOR_CORE,
                                ACL_RT_BINARY_MAGIC_ELF_CUBE_CORE};

void check(const aclrtBinaryLoadOption& option) {
  using runtime::rejectIfStrict;
  const aclrtBinaryLoadOptionValue& value = option.value;
  uint32_t type = 0;  // C callers may store any number in the enum
  std::memcpy(&type, &option.type, sizeof type);
  switch (type) {
    case ACL_RT_BINARY_LOAD_OPT_LAZY_LOAD:
      if (value.isLazyLoad <= 1) return;
      return rejectIfStrict(kInvalid, "isLazyLoad is {}, not 0 or 1", value.isLazyLoad);
    case ACL_RT_BINARY_LOAD_OPT_MAGIC:
      if (std::ranges::count(kMagics, value.magic) != 0) return;
      return rejectIfStrict(kInvalid, "magic {:#x} is no ACL_RT_BINARY_MAGIC_ELF value",
                            value.magic);
    case ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE:
      return rejectIfStrict(
          kInvalid,
          "ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE is for operators of the AI CPU, "
          "and Foothill's binaries hold none");
    default: return rejectIfStrict(kInvalid, "option type {} is unknown", type);
  }
}

}  // namespace

void checkLoadOptions(const aclrtBinaryLoadOptions* options) {
  if (options == nullptr || options->numOpt == 0) return;
  if (options->options == nullptr) {
    return runtime::rejectIfStrict(ACL_ERROR_INVALID_PARAM, "numOpt is {}, but options is null",
                                   options->numOpt);
  }
  std::ranges::for_each(std::span(options->options, options->numOpt), check);
}

}  // namespace foothill::launcher
