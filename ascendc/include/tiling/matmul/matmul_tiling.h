// Tiling for Matmul, on the host. Operator projects compile this as C++11.
#pragma once

#include <cstdint>

#include "foothill/isa/position.h"
#include "kernel_tiling/cube_tiling.h"
#include "tiling/platform/platform_ascendc.h"

namespace matmul_tiling {

using TPosition = foothill::isa::Position;

/// Numbered like `ge::DataType`, from which tiling functions cast.
enum class DataType : int32_t {
#define FOOTHILL_ELEMENT(Enumerator, fractionBits, code, number, ...) DT_##code = number,
#include "foothill/catalog/types.def"
  DT_UNDEFINED = 28,
  DT_BFLOAT16 = 33,
};

enum class CubeFormat : int32_t { ND, NZ, ND_ALIGN = 5, SCALAR, VECTOR, COLUMN_MAJOR };
enum class MatrixTraverse : int32_t { NOSET, FIRSTM, FIRSTN };
enum class MatrixMadType : int32_t { NORMAL, HF32, MXMODE };
enum class DequantType : int32_t { SCALAR, TENSOR };
enum class ScheduleType : int32_t { INNER_PRODUCT, OUTER_PRODUCT, N_BUFFER_33 };

constexpr int32_t C0_SIZE = 16;

struct PlatformInfo {
  platform_ascendc::SocVersion socVersion;
  uint64_t l1Size;
  uint64_t l0CSize;
  uint64_t ubSize;
  uint64_t l0ASize;
  uint64_t l0BSize;

  PlatformInfo(platform_ascendc::SocVersion version = platform_ascendc::SocVersion::ASCEND910B,
               uint64_t l1 = 0, uint64_t l0C = 0, uint64_t ub = 0, uint64_t l0A = 0,
               uint64_t l0B = 0)
      : socVersion(version), l1Size(l1), l0CSize(l0C), ubSize(ub), l0ASize(l0A), l0BSize(l0B) {}
};

struct MatmulConfigParams {
  int32_t mmConfigType;
  bool enableL1CacheUB;
  ScheduleType scheduleType;
  MatrixTraverse traverse;
  bool enVecND2NZ;

  MatmulConfigParams(int32_t configType = 1, bool l1CachesUb = false,
                     ScheduleType schedule = ScheduleType::INNER_PRODUCT,
                     MatrixTraverse order = MatrixTraverse::NOSET, bool vectorNd2Nz = false)
      : mmConfigType(configType),
        enableL1CacheUB(l1CachesUb),
        scheduleType(schedule),
        traverse(order),
        enVecND2NZ(vectorNd2Nz) {}
};

struct SysTilingTempBufSize {
  int32_t ubSize = 0;
  int32_t l1Size = 0;
  int32_t l0cSize = 0;
};

}  // namespace matmul_tiling

namespace foothill {
namespace matmul {

/// All that the setters have said. A size that is not positive is left to the library.
struct TilingRequest {
  struct Matrix {
    matmul_tiling::TPosition position;
    matmul_tiling::CubeFormat format;
    matmul_tiling::DataType type;
    bool transposed;
    // These fill what was padding, so that older programs keep their layout.
    bool hasScales;
    bool scalesAreOnChip;
  };
  struct Axis {
    int32_t length;
    int32_t single, leastSingle, mostSingle, singleUnit;
    int32_t base, leastBase, mostBase;
  };

  matmul_tiling::PlatformInfo platform;
  int32_t biasTableBytes;
  Matrix a, b, c, bias;
  Axis m, n, k;
  int32_t cores;
  bool hasBiasType;
  bool splitsK;
  bool sparse;
  bool scalesEachColumn;
  matmul_tiling::MatmulConfigParams config;
  /// The fields that pass through: the whole shapes, the layouts and isBias.
  TCubeTiling given;
};

}  // namespace matmul
}  // namespace foothill

namespace matmul_tiling {

/// Setters return 0, or -1 for a value that no tiling could use.
class MatmulApiTilingBase {
 public:
  /// For the chip that the program runs on.
  MatmulApiTilingBase();
  explicit MatmulApiTilingBase(const platform_ascendc::PlatformAscendC& platform);
  explicit MatmulApiTilingBase(const PlatformInfo& platform);

  int32_t SetAType(TPosition pos, CubeFormat format, DataType type, bool isTrans = false);
  int32_t SetBType(TPosition pos, CubeFormat format, DataType type, bool isTrans = false);
  int32_t SetScaleAType(TPosition pos, CubeFormat format, bool isTrans = false);
  int32_t SetScaleBType(TPosition pos, CubeFormat format, bool isTrans = true);
  /// HF32 is documented as having no effect.
  int32_t SetMadType(MatrixMadType type);
  int32_t SetCType(TPosition pos, CubeFormat format, DataType type);
  int32_t SetBiasType(TPosition pos, CubeFormat format, DataType type);
  int32_t EnableBias(bool isBias = false);
  int32_t SetBias(bool isBias = false) { return EnableBias(isBias); }
  int32_t SetDequantType(DequantType type);
  int32_t SetSparse(bool isSparse = false);

  int32_t SetShape(int32_t m, int32_t n, int32_t k);
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t k) { return SetOrgShape(m, n, k, k); }
  int32_t SetOrgShape(int32_t m, int32_t n, int32_t ka, int32_t kb);
  int32_t SetALayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetCLayout(int32_t b, int32_t s, int32_t n, int32_t g, int32_t d);
  int32_t SetBatchInfoForNormal(int32_t batchA, int32_t batchB, int32_t m, int32_t n, int32_t k);
  int32_t SetBatchNum(int32_t batch);

  int32_t SetFixSplit(int32_t baseM = -1, int32_t baseN = -1, int32_t baseK = -1);
  int32_t SetSplitRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1,
                        int32_t minN = -1, int32_t minK = -1);
  int32_t SetBufferSpace(int32_t l1Size = -1, int32_t l0CSize = -1, int32_t ubSize = -1,
                         int32_t btSize = -1);
  int32_t SetTraverse(MatrixTraverse traverse);
  void SetMatmulConfigParams(const MatmulConfigParams& params);
  void SetMatmulConfigParams(int32_t configType = 1, bool enableL1CacheUB = false,
                             ScheduleType scheduleType = ScheduleType::INNER_PRODUCT,
                             MatrixTraverse traverse = MatrixTraverse::NOSET,
                             bool enVecND2NZ = false) {
    SetMatmulConfigParams({configType, enableL1CacheUB, scheduleType, traverse, enVecND2NZ});
  }

  /// It is documented as having no effect.
  int32_t SetDoubleBuffer(bool /*a*/, bool /*b*/, bool /*c*/, bool /*bias*/,
                          bool /*transND2NZ*/ = true, bool /*transNZ2ND*/ = true) {
    return 0;
  }

  /// Also takes an `optiling::TCubeTiling`. Returns -1, and says why on stderr, if there is none.
  int64_t GetTiling(AscendC::tiling::TCubeTiling& tiling);
  int32_t GetBaseM() const { return result_.baseM; }
  int32_t GetBaseN() const { return result_.baseN; }
  int32_t GetBaseK() const { return result_.baseK; }
  /// No tiling here is planned for the 950's two banks of L1.
  bool EnableL1BankConflictOptimise() { return false; }

 protected:
  foothill::matmul::TilingRequest request_;
  AscendC::tiling::TCubeTiling result_;
};

class MatmulApiTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;
};

class MultiCoreMatmulTiling : public MatmulApiTilingBase {
 public:
  using MatmulApiTilingBase::MatmulApiTilingBase;

  int32_t SetDim(int32_t dim);
  int32_t SetSingleShape(int32_t m = -1, int32_t n = -1, int32_t k = -1);
  int32_t SetSingleRange(int32_t maxM = -1, int32_t maxN = -1, int32_t maxK = -1, int32_t minM = -1,
                         int32_t minN = -1, int32_t minK = -1);
  int32_t SetAlignSplit(int32_t m, int32_t n, int32_t k);
  void EnableMultiCoreSplitK(bool enabled) { request_.splitsK = enabled; }
  void SetSplitK(bool enabled) { EnableMultiCoreSplitK(enabled); }

  /// These two return -1 until GetTiling has succeeded.
  int32_t GetSingleShape(int32_t& m, int32_t& n, int32_t& k) const;
  int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim) const;
};

class BatchMatmulTiling : public MultiCoreMatmulTiling {
 public:
  using MultiCoreMatmulTiling::MultiCoreMatmulTiling;

  /// Batches are not spread over cores.
  int32_t GetCoreNum(int32_t& dim, int32_t& mDim, int32_t& nDim, int32_t& batchCoreM,
                     int32_t& batchCoreN) const {
    batchCoreM = batchCoreN = 1;
    return MultiCoreMatmulTiling::GetCoreNum(dim, mDim, nDim);
  }
};

}  // namespace matmul_tiling

/// The on-chip memory that a tiling takes. Returns -1 if it did not come from GetTiling.
int32_t MatmulGetTmpBufSize(const AscendC::tiling::TCubeTiling& tiling,
                            matmul_tiling::SysTilingTempBufSize& sizes);

#define FOOTHILL_SAME_BUFFER_SIZES(Name)                            \
  inline int32_t Name(const AscendC::tiling::TCubeTiling& tiling,   \
                      matmul_tiling::SysTilingTempBufSize& sizes) { \
    return MatmulGetTmpBufSize(tiling, sizes);                      \
  }
FOOTHILL_SAME_BUFFER_SIZES(MatmulGetTmpBufSizeV2)
FOOTHILL_SAME_BUFFER_SIZES(MultiCoreMatmulGetTmpBufSize)
FOOTHILL_SAME_BUFFER_SIZES(MultiCoreMatmulGetTmpBufSizeV2)
FOOTHILL_SAME_BUFFER_SIZES(BatchMatmulGetTmpBufSize)
FOOTHILL_SAME_BUFFER_SIZES(BatchMatmulGetTmpBufSizeV2)
#undef FOOTHILL_SAME_BUFFER_SIZES
