#include "data_utils.h"
#include "mx_matmul.h"
#include "tiling/tiling_api.h"

using namespace matmul_tiling;

// An element and a scale each take one byte.
constexpr size_t kM = 300;
constexpr size_t kN = 520;
constexpr size_t kK = 448;
constexpr size_t kScales = kK / 32;

static TCubeTiling MakeTiling() {
  const auto& platform = *platform_ascendc::PlatformAscendCManager::GetInstance(SOC_VERSION);
  MultiCoreMatmulTiling tiler(platform);
  tiler.SetDim(static_cast<int32_t>(platform.GetCoreNumAic()));
  tiler.SetMadType(MatrixMadType::MXMODE);
  tiler.SetAType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT8_E4M3FN);
  tiler.SetScaleAType(TPosition::GM, CubeFormat::ND);
  tiler.SetBType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT8_E4M3FN, true);
  tiler.SetScaleBType(TPosition::GM, CubeFormat::ND, true);
  tiler.SetCType(TPosition::GM, CubeFormat::ND, DataType::DT_FLOAT);
  tiler.SetOrgShape(kM, kN, kK);
  tiler.SetShape(kM, kN, kK);

  TCubeTiling tiling;
  if (tiler.GetTiling(tiling) == -1) Fail("there is no tiling for this product");
  return tiling;
}

int main() {
  const TCubeTiling tiling = MakeTiling();
  const Device device;
  const DeviceBuffer a("input/input_a.bin", kM * kK);
  const DeviceBuffer scalesOfA("input/input_a_scales.bin", kM * kScales);
  const DeviceBuffer b("input/input_b.bin", kN * kK);
  const DeviceBuffer scalesOfB("input/input_b_scales.bin", kN * kScales);
  const DeviceBuffer c(sizeof(float) * kM * kN);

  mx_matmul_do(device.Stream(), a.Data(), scalesOfA.Data(), b.Data(), scalesOfB.Data(), c.Data(),
               tiling);
  device.Synchronize();
  c.Save("output/output_c.bin");
}
