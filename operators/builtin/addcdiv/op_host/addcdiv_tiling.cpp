#include <algorithm>

#include "../op_kernel/addcdiv_tiling_data.h"
#include "log/log.h"
#include "register/op_impl_registry.h"
#include "tiling/platform/platform_ascendc.h"

namespace {

enum Input : size_t { kSelf, kTensor1, kTensor2, kValue };

uint64_t elementsOf(const gert::StorageShape* shape) {
  return shape->GetStorageShape().GetShapeSize();
}

ge::graphStatus tile(gert::TilingContext* context) {
  const uint64_t count = elementsOf(context->GetOutputShape(0));
  const bool valueIsTensor = elementsOf(context->GetInputShape(kValue)) != 1;
  const size_t tiledInputs = valueIsTensor ? kValue + 1 : kValue;
  for (size_t input = kSelf; input < tiledInputs; ++input) {
    OP_CHECK_IF(elementsOf(context->GetInputShape(input)) != count,
                OP_LOGE(context, "input %zu and the output differ in size", input),
                return ge::GRAPH_FAILED);
  }

  const platform_ascendc::PlatformAscendC platform(context->GetPlatformInfo());
  uint64_t ubBytes = 0;
  platform.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ubBytes);

  // Each input and the output is double-buffered, and bfloat16 needs two tiles of float besides.
  const ge::DataType type = context->GetInputDesc(kSelf)->GetDataType();
  const uint64_t elementBytes = type == ge::DT_FLOAT ? 4 : 2;
  const uint64_t ubPerElement = (kAddcdivBuffers * (tiledInputs + 1) * elementBytes) +
                                (type == ge::DT_BF16 ? 2 * sizeof(float) : 0);
  const uint64_t chunkElements = kAddcdivChunkBytes / elementBytes;
  const uint64_t tileChunks = ubBytes / ubPerElement / chunkElements;
  const uint64_t chunks = count / chunkElements;
  const uint64_t tiles = std::max<uint64_t>((chunks + tileChunks - 1) / tileChunks, 1);
  const uint64_t cores = std::min<uint64_t>(tiles, platform.GetCoreNumAiv());

  auto* tiling = context->GetTilingData<AddcdivTilingData>();
  OP_CHECK_NULL_WITH_CONTEXT(context, tiling);
  tiling->smallCoreChunks = chunks / cores;
  tiling->bigCores = chunks % cores;
  tiling->tailElements = count % chunkElements;
  tiling->tileElements = tileChunks * chunkElements;
  context->SetBlockDim(cores);
  context->SetTilingKey(valueIsTensor ? ADDCDIV_TENSOR_VALUE_KEY : ADDCDIV_SCALAR_VALUE_KEY);
  context->GetWorkspaceSizes(1)[0] = 0;
  return ge::GRAPH_SUCCESS;
}

IMPL_OP_OPTILING(Addcdiv).Tiling(tile);

}  // namespace
