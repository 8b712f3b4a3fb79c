// Tiling as a class with one member for each stage.
// Operator projects compile this as C++11.
#pragma once

#include <cstdint>

#include "log/log.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"
#include "util/math_util.h"
#include "util/platform_util.h"
#include "util/shape_util.h"

namespace Ops {
namespace Base {

/// A class fills these in itself.
struct AiCoreParams {
  uint64_t ubSize = 0;
  uint64_t numBlocks = 0;
  uint64_t aicNum = 0;
  uint64_t l1Size = 0;
  uint64_t l0aSize = 0;
  uint64_t l0bSize = 0;
  uint64_t l0cSize = 0;
};

/// A registry reads it only where a context has no platform, and here each has one.
struct CompileInfoCommon {
  uint32_t aivNum;
  uint32_t aicNum;
  uint64_t ubSize;
  uint64_t l1Size;
  uint64_t l0aSize;
  uint64_t l0bSize;
  uint64_t l0cSize;
  uint64_t l2CacheSize;
  int64_t coreNum;
  int32_t socVersion;
};

class TilingBaseClass {
 public:
  explicit TilingBaseClass(gert::TilingContext* context) : context_(context) {}
  virtual ~TilingBaseClass() = default;

  virtual void Reset(gert::TilingContext* context) { context_ = context; }

  /// Runs the stages until one does not succeed, and returns the status of that one.
  ge::graphStatus DoTiling() {
    using Stage = ge::graphStatus (TilingBaseClass::*)();
    using Self = TilingBaseClass;
    const Stage stages[] = {
        &Self::GetPlatformInfo, &Self::GetShapeAttrsInfo, &Self::admit,     &Self::DoOpTiling,
        &Self::DoLibApiTiling,  &Self::GetWorkspaceSize,  &Self::PostTiling};
    for (const Stage stage : stages) {
      const ge::graphStatus status = (this->*stage)();
      if (status != ge::GRAPH_SUCCESS) return status;
    }
    context_->SetTilingKey(GetTilingKey());
    DumpTilingInfo();
    return ge::GRAPH_SUCCESS;
  }

 protected:
  virtual ge::graphStatus GetPlatformInfo() = 0;
  virtual ge::graphStatus GetShapeAttrsInfo() = 0;
  virtual bool IsCapable() = 0;
  virtual ge::graphStatus DoOpTiling() = 0;
  virtual ge::graphStatus DoLibApiTiling() = 0;
  virtual ge::graphStatus GetWorkspaceSize() = 0;
  virtual ge::graphStatus PostTiling() = 0;
  virtual uint64_t GetTilingKey() const = 0;
  virtual void DumpTilingInfo() {
    FOOTHILL_LOG(Debug, context_, "%zu bytes of tiling data, for %u blocks",
                 context_->GetRawTilingData()->GetDataSize(), context_->GetBlockDim());
  }

  gert::TilingContext* context_;
  uint32_t blockDim_ = 0;
  uint64_t workspaceSize_ = 0;
  uint64_t tilingKey_ = 0;
  AiCoreParams aicoreParams_;

 private:
  ge::graphStatus admit() { return IsCapable() ? ge::GRAPH_SUCCESS : ge::GRAPH_PARAM_INVALID; }
};

}  // namespace Base

}  // namespace Ops
