#include "binaries/launch_options.h"

#include <algorithm>
#include <cstring>
#include <span>

#include "foothill/runtime/api_call.h"
#include "foothill/runtime/chip_support.h"

namespace foothill::launcher {
namespace {

using namespace runtime;

void checkSwitch(const char* name, uint8_t value) {
  if (value > 1) rejectIfStrict(ACL_ERROR_RT_PARAM_INVALID, "{} is {}, not 0 or 1", name, value);
}

void requireOrdinaryCores(const char* name, uint32_t value) {
  if (value != 0) {
    reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
           "{} is {}, but a launch on the extra vector cores alone is not modelled", name, value);
  }
  checkChipHas(Feature::EngineChoice);
}

void setTimeout(LaunchOptions& options, uint64_t microseconds) {
  if (options.timeout) reject(ACL_ERROR_RT_PARAM_INVALID, "the launch has two timeouts");
  // More than this would overflow as nanoseconds.
  options.timeout = std::chrono::microseconds(std::min<uint64_t>(microseconds, INT64_MAX / 1000));
}

void read(const aclrtLaunchKernelAttr& attribute, LaunchOptions& options) {
  const aclrtLaunchKernelAttrValue& value = attribute.value;
  uint32_t id = 0;  // C callers may store any number in the enum
  std::memcpy(&id, &attribute.id, sizeof id);
  switch (id) {
    case ACL_RT_LAUNCH_KERNEL_ATTR_DYN_UBUF_SIZE: options.dynamicUbBytes = value.dynUBufSize; break;
    case ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT: setTimeout(options, value.timeout * 1'000'000UL); break;
    case ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US:
      setTimeout(options, uint64_t{value.timeoutUs.timeoutHigh} << 32 | value.timeoutUs.timeoutLow);
      break;
    case ACL_RT_LAUNCH_KERNEL_ATTR_ENGINE_TYPE:
      requireOrdinaryCores("engineType", value.rsv[0]);  // as a number, like `id`
      break;
    case ACL_RT_LAUNCH_KERNEL_ATTR_BLOCKDIM_OFFSET:
      requireOrdinaryCores("blockDimOffset", value.blockDimOffset);
      break;
    // These change no result: a kernel always has all its cores, and aclInit turns on no dump.
    case ACL_RT_LAUNCH_KERNEL_ATTR_SCHEM_MODE: checkSwitch("schemMode", value.schemMode); break;
    case ACL_RT_LAUNCH_KERNEL_ATTR_DATA_DUMP: checkSwitch("isDataDump", value.isDataDump); break;
    case ACL_RT_LAUNCH_KERNEL_ATTR_BLOCK_TASK_PREFETCH:
      checkSwitch("isBlockTaskPrefetch", value.isBlockTaskPrefetch);
      break;
    case ACL_RT_LAUNCH_KERNEL_ATTR_ENABLE_PROFILING:
      reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT,
             "ACL_RT_LAUNCH_KERNEL_ATTR_ENABLE_PROFILING is not supported; set FOOTHILL_PROFILE");
    default: reject(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "launch attribute {} is unknown", id);
  }
}

}  // namespace

LaunchOptions readLaunchOptions(const aclrtLaunchKernelCfg* config) {
  LaunchOptions options;
  if (config == nullptr || config->numAttrs == 0) return options;
  for (const auto& attribute : std::span(required(config->attrs, "attrs"), config->numAttrs)) {
    read(attribute, options);
  }
  return options;
}

}  // namespace foothill::launcher
