// The work that against_numpy.py and from_python.py time. A failure ends the process. It runs on
// the installed library, which hides its internals.
#include <array>
#include <list>

#include "acl/acl.h"
#include "aclnn_addcdiv.h"
#include "device.h"
#include "kernels/attention.h"
#include "kernels/rows.h"
#include "tiling/matmul/matmul_tiling.h"

using namespace foothill::bench;

namespace {

constexpr uint32_t kBlocks = 8;

aclTensor* vectorAt(float* data, int64_t count) {
  const int64_t stride = 1;
  return aclCreateTensor(&count, 1, ACL_FLOAT, &stride, 0, ACL_FORMAT_ND, &count, 1, data);
}

TCubeTiling tilingOf(int32_t m, int32_t n, int32_t k, bool transposesB) {
  using namespace matmul_tiling;
  MatmulApiTiling tiler(platform_ascendc::PlatformAscendC(nullptr));
  tiler.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT16, transposesB);
  tiler.SetShape(m, n, k);
  tiler.SetOrgShape(m, n, k);
  TCubeTiling tiling;
  tiler.GetTiling(tiling);
  return tiling;
}

}  // namespace

extern "C" {

float* allocate(int64_t count) {
  static auto* const allocations = new std::list<DeviceMemory>;
  return allocations->emplace_back(count * sizeof(float)).data<float>();
}

void softmax(float* x, float* y, uint32_t side) {
  launch(kBlocks, [&] { softmaxKernel(x, y, side); });
}

void layerNorm(float* x, float* weights, float* y, uint32_t side, float epsilon) {
  launch(kBlocks, [&] { layerNormKernel(x, weights, y, side, epsilon); });
}

/// The inputs are halves.
void attention(uint8_t* queries, uint8_t* keys, uint8_t* values, float* mask, float* out) {
  constexpr size_t kScores = size_t{2} * kBlocks * kAttentionQueries * kAttentionTokens;
  static const auto* const scratch =
      new std::array{DeviceMemory(4 * kScores), DeviceMemory(2 * kScores), DeviceMemory(16 << 20)};
  const auto& [scores, weights, workspace] = *scratch;
  const AttentionJob job{queries,
                         keys,
                         values,
                         out,
                         mask,
                         scores.data<float>(),
                         weights.data(),
                         workspace.data(),
                         tilingOf(kAttentionQueries, kAttentionTokens, kAttentionWidth, true),
                         tilingOf(kAttentionQueries, kAttentionWidth, kAttentionTokens, false)};
  launch(kBlocks, [&] { attentionKernel(job); }, foothill::isa::KernelType::Mix1To2);
}

/// Everything that a caller does once the data is on the device.
void addcdiv(float* self, float* top, float* bottom, float* out, int64_t count, float factor) {
  const std::array tensors = {vectorAt(self, count), vectorAt(top, count), vectorAt(bottom, count),
                              vectorAt(out, count)};
  aclScalar* value = aclCreateScalar(&factor, ACL_FLOAT);
  uint64_t bytes = 0;
  aclOpExecutor* executor = nullptr;
  require(aclnnAddcdivGetWorkspaceSize(tensors[0], tensors[1], tensors[2], value, tensors[3],
                                       &bytes, &executor));
  void* workspace = nullptr;
  if (bytes != 0) require(aclrtMalloc(&workspace, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
  require(aclnnAddcdiv(workspace, bytes, executor, nullptr));
  require(aclrtSynchronizeStream(nullptr));
  if (bytes != 0) require(aclrtFree(workspace));
  require(aclDestroyScalar(value));
  for (aclTensor* tensor : tensors) require(aclDestroyTensor(tensor));
}

}  // extern "C"
