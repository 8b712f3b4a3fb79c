// The tiling classes of the cann-ops collection, which only its operators see.
#pragma once

#include <cstdint>

#include "op_host/tiling_base.h"
#include "platform/platform_info.h"
#include "tiling/platform/platform_ascendc.h"

namespace optiling {

/// A class fills these in itself.
struct AiCoreParams {
  uint64_t ubSize = 0;
  uint64_t blockDim = 0;
  uint64_t aicNum = 0;
  uint64_t l1Size = 0;
  uint64_t l0aSize = 0;
  uint64_t l0bSize = 0;
  uint64_t l0cSize = 0;
};

class TilingBaseClass : public Ops::Base::TilingBaseClass {
 public:
  explicit TilingBaseClass(gert::TilingContext* context) : Ops::Base::TilingBaseClass(context) {}

 protected:
  AiCoreParams aicoreParams_;
};

using Ops::Math::OpTiling::TilingRegistry;

}  // namespace optiling

#ifndef ASCENDC_EXTERN_C
#define ASCENDC_EXTERN_C
#endif

#define REGISTER_TILING_TEMPLATE(type, Tiling, priority) \
  FOOTHILL_AT_LOAD(::optiling::TilingRegistry::GetInstance().add<Tiling>(type, priority))
