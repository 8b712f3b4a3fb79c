#include "tiling/matmul/matmul_tiling.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <initializer_list>

#include "foothill/ascendc/highlevel/matmul/buffer_plan.h"
#include "foothill/catalog/calls.h"
#include "foothill/device/claim.h"
#include "foothill/device/settings.h"
#include "matmul/planner.h"

namespace matmul_tiling {
namespace {

using foothill::matmul::blocksIn;
using foothill::matmul::TilingRequest;
using platform_ascendc::CoreMemType;
using platform_ascendc::PlatformAscendC;
using platform_ascendc::SocVersion;

constexpr int32_t kRefused = -1;
/// More than any chip has, and few enough to try every split.
constexpr int32_t kMostCores = 1024;

uint64_t sizeOf(const PlatformAscendC& platform, CoreMemType memory) {
  uint64_t bytes = 0;
  platform.GetCoreMemSize(memory, bytes);
  return bytes;
}

/// Stores each value in its field, unless one of them is not positive.
int32_t setPositive(std::initializer_list<int32_t*> fields, std::initializer_list<int32_t> values) {
  if (std::ranges::min(values) <= 0) return kRefused;
  const int32_t* value = values.begin();
  for (int32_t* field : fields) *field = *value++;
  return 0;
}

int32_t setAxes(TilingRequest& request, int32_t TilingRequest::Axis::* field, int32_t m, int32_t n,
                int32_t k) {
  if (std::min({m, n, k}) < -1) return kRefused;
  request.m.*field = m;
  request.n.*field = n;
  request.k.*field = k;
  return 0;
}

int32_t setInput(TilingRequest::Matrix& input, TPosition pos, CubeFormat format, DataType type,
                 bool isTrans) {
  input = {pos, format, type, isTrans, input.hasScales, input.scalesAreOnChip};
  return 0;
}

/// How the scales lie changes no tiling, but where they are does.
int32_t setScales(TilingRequest::Matrix& input, TPosition pos, CubeFormat format) {
  const bool isKnown = format == CubeFormat::ND || format == CubeFormat::VECTOR;
  if (format != CubeFormat::NZ && (!isKnown || pos == TPosition::TSCM)) return kRefused;
  input.scalesAreOnChip = pos != TPosition::GM;
  return 0;
}

/// As any host call that the documents refuse, it fails with FOOTHILL_STRICT.
void warnOrRefuse(const std::string& brokenRule) {
  namespace device = foothill::device;
  if (!device::settings().check) return;
  const device::Finding finding{
      device::Kind::RefusedCall,
      {},
      "Matmul's 'GetTiling' goes on here, but a card may refuse the request: it " + brokenRule};
  if (device::settings().strict && device::chosenSeverity(finding)) {
    throw foothill::matmul::NoTiling("the request " + brokenRule);
  }
  device::publish(finding);
}

}  // namespace

MatmulApiTilingBase::MatmulApiTilingBase() : MatmulApiTilingBase(PlatformAscendC(nullptr)) {}

MatmulApiTilingBase::MatmulApiTilingBase(const PlatformAscendC& platform)
    : MatmulApiTilingBase(
          PlatformInfo(platform.GetSocVersion(), sizeOf(platform, CoreMemType::L1),
                       sizeOf(platform, CoreMemType::L0_C), sizeOf(platform, CoreMemType::UB),
                       sizeOf(platform, CoreMemType::L0_A), sizeOf(platform, CoreMemType::L0_B))) {
  request_.biasTableBytes = static_cast<int32_t>(sizeOf(platform, CoreMemType::BT));
}

MatmulApiTilingBase::MatmulApiTilingBase(const PlatformInfo& platform) : request_() {
  request_.platform = platform;
  request_.biasTableBytes =
      static_cast<int32_t>(foothill::matmul::familyOf(platform.socVersion).biasTableBytes);
  request_.a.type = request_.b.type = DataType::DT_FLOAT16;
  request_.cores = 1;
}

int32_t MatmulApiTilingBase::SetAType(TPosition pos, CubeFormat format, DataType type,
                                      bool isTrans) {
  return setInput(request_.a, pos, format, type, isTrans);
}

int32_t MatmulApiTilingBase::SetBType(TPosition pos, CubeFormat format, DataType type,
                                      bool isTrans) {
  return setInput(request_.b, pos, format, type, isTrans);
}

int32_t MatmulApiTilingBase::SetScaleAType(TPosition pos, CubeFormat format, bool /*isTrans*/) {
  return setScales(request_.a, pos, format);
}

int32_t MatmulApiTilingBase::SetScaleBType(TPosition pos, CubeFormat format, bool /*isTrans*/) {
  return setScales(request_.b, pos, format);
}

int32_t MatmulApiTilingBase::SetMadType(MatrixMadType type) {
  const bool hasScales = type == MatrixMadType::MXMODE;
  const auto& family = foothill::matmul::familyOf(request_.platform.socVersion);
  if (hasScales && foothill::catalog::forms::kMatmulWithScales.on(family).empty()) return kRefused;
  request_.a.hasScales = request_.b.hasScales = hasScales;
  return 0;
}

int32_t MatmulApiTilingBase::SetCType(TPosition pos, CubeFormat format, DataType type) {
  request_.c = {pos, format, type, false};
  return 0;
}

int32_t MatmulApiTilingBase::SetBiasType(TPosition pos, CubeFormat format, DataType type) {
  request_.bias = {pos, format, type, false};
  request_.hasBiasType = true;
  return 0;
}

int32_t MatmulApiTilingBase::EnableBias(bool isBias) {
  request_.given.isBias = isBias ? 1 : 0;
  return 0;
}

int32_t MatmulApiTilingBase::SetDequantType(DequantType type) {
  request_.scalesEachColumn = type == DequantType::TENSOR;
  return 0;
}

int32_t MatmulApiTilingBase::SetSparse(bool isSparse) {
  request_.sparse = isSparse;
  return 0;
}

int32_t MatmulApiTilingBase::SetShape(int32_t m, int32_t n, int32_t k) {
  return setAxes(request_, &TilingRequest::Axis::length, m, n, k);
}

int32_t MatmulApiTilingBase::SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb) {
  TCubeTiling& t = request_.given;
  return setPositive({&t.M, &t.N, &t.Ka, &t.Kb}, {m, n, ka, kb});
}

int32_t MatmulApiTilingBase::SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  TCubeTiling& t = request_.given;
  return setPositive(
      {&t.ALayoutInfoB, &t.ALayoutInfoS, &t.ALayoutInfoN, &t.ALayoutInfoG, &t.ALayoutInfoD},
      {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  TCubeTiling& t = request_.given;
  return setPositive(
      {&t.BLayoutInfoB, &t.BLayoutInfoS, &t.BLayoutInfoN, &t.BLayoutInfoG, &t.BLayoutInfoD},
      {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d) {
  TCubeTiling& t = request_.given;
  return setPositive(
      {&t.CLayoutInfoB, &t.CLayoutInfoS1, &t.CLayoutInfoN, &t.CLayoutInfoG, &t.CLayoutInfoS2},
      {b, s, n, g, d});
}

int32_t MatmulApiTilingBase::SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m,
                                                   int32_t n, int32_t k) {
  if (std::min({batchA, batchB, m, n, k}) <= 0) return kRefused;
  SetALayout(batchA, m, 1, 1, k);
  SetBLayout(batchB, n, 1, 1, k);
  SetCLayout(std::max(batchA, batchB), m, 1, 1, n);
  return SetBatchNum(std::max(batchA, batchB));
}

int32_t MatmulApiTilingBase::SetBatchNum(int32_t batch) {
  return setPositive({&request_.given.BatchNum}, {batch});
}

int32_t MatmulApiTilingBase::SetFixSplit(int32_t baseM, int32_t baseN, int32_t baseK) {
  return setAxes(request_, &TilingRequest::Axis::base, baseM, baseN, baseK);
}

int32_t MatmulApiTilingBase::SetSplitRange(int32_t maxM, int32_t maxN, int32_t maxK, int32_t minM,
                                           int32_t minN, int32_t minK) {
  return std::min(setAxes(request_, &TilingRequest::Axis::mostBase, maxM, maxN, maxK),
                  setAxes(request_, &TilingRequest::Axis::leastBase, minM, minN, minK));
}

int32_t MatmulApiTilingBase::SetBufferSpace(int32_t l1Size, int32_t l0CSize, int32_t ubSize,
                                            int32_t btSize) {
  if (std::min({l1Size, l0CSize, ubSize, btSize}) < -1) return kRefused;
  if (l1Size != -1) request_.platform.l1Size = l1Size;
  if (l0CSize != -1) request_.platform.l0CSize = l0CSize;
  if (ubSize != -1) request_.platform.ubSize = ubSize;
  if (btSize != -1) request_.biasTableBytes = btSize;
  return 0;
}

int32_t MatmulApiTilingBase::SetTraverse(MatrixTraverse traverse) {
  request_.config.traverse = traverse;
  return 0;
}

void MatmulApiTilingBase::SetMatmulConfigParams(const MatmulConfigParams& params) {
  const MatrixTraverse before = request_.config.traverse;
  request_.config = params;
  if (params.traverse == MatrixTraverse::NOSET) request_.config.traverse = before;
}

int64_t MatmulApiTilingBase::GetTiling(TCubeTiling& tiling) {
  try {
    const auto [planned, brokenRules] = foothill::matmul::planTiling(request_);
    std::ranges::for_each(brokenRules, warnOrRefuse);
    tiling = result_ = planned;
    return 0;
  } catch (const foothill::matmul::NoTiling& failure) {
    // No finding, since tiling functions try one request after another.
    fmt::print(stderr, "foothill: Matmul's GetTiling returns -1: {}\n", failure.what());
    result_ = {};
    return kRefused;
  }
}

int32_t MultiCoreMatmulTiling::SetDim(int32_t dim) {
  return setPositive({&request_.cores}, {std::min(dim, kMostCores)});
}

int32_t MultiCoreMatmulTiling::SetSingleShape(int32_t m, int32_t n, int32_t k) {
  return setAxes(request_, &TilingRequest::Axis::single, m, n, k);
}

int32_t MultiCoreMatmulTiling::SetSingleRange(int32_t maxM, int32_t maxN, int32_t maxK,
                                              int32_t minM, int32_t minN, int32_t minK) {
  return std::min(setAxes(request_, &TilingRequest::Axis::mostSingle, maxM, maxN, maxK),
                  setAxes(request_, &TilingRequest::Axis::leastSingle, minM, minN, minK));
}

int32_t MultiCoreMatmulTiling::SetAlignSplit(int32_t m, int32_t n, int32_t k) {
  return setAxes(request_, &TilingRequest::Axis::singleUnit, m, n, k);
}

int32_t MultiCoreMatmulTiling::GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const {
  return setPositive({&m, &n, &k}, {result_.singleCoreM, result_.singleCoreN, result_.singleCoreK});
}

int32_t MultiCoreMatmulTiling::GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim) const {
  if (result_.usedCoreNum == 0) return kRefused;
  dim = result_.usedCoreNum;
  mDim = blocksIn(request_.m.length > 0 ? request_.m.length : result_.M, result_.singleCoreM);
  nDim = blocksIn(request_.n.length > 0 ? request_.n.length : result_.N, result_.singleCoreN);
  return 0;
}

}  // namespace matmul_tiling

int32_t MatmulGetTmpBufSize(const TCubeTiling& tiling, matmul_tiling::SysTilingTempBufSize& sizes) {
  if (tiling.shareL1Size <= 0) return matmul_tiling::kRefused;
  sizes = {tiling.shareUbSize, tiling.shareL1Size, tiling.shareL0CSize};
  return 0;
}
