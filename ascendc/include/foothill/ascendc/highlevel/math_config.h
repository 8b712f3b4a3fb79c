// The choices of algorithm in the maths library. Each algorithm gives the accurate result here.
// The host's tiling functions take some of these, so operator projects compile this as C++11.
#pragma once

#include <cstdint>

namespace AscendC {

enum class AtanAlgo : uint8_t { TAYLOR_EXPANSION, POLYNOMIAL_APPROXIMATION };
enum class CosAlgo : uint8_t { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };
enum class ErfAlgo : uint8_t { PADE_APPROXIMATION, SUBSECTION_POLYNOMIAL_APPROXIMATION };
enum class FmodAlgo : uint8_t { NORMAL, ITERATION_COMPENSATION };
enum class PowerAlgo : uint8_t { INTRINSIC, DOUBLE_FLOAT_TECH };
enum class SinAlgo : uint8_t { POLYNOMIAL_APPROXIMATION, RADIAN_REDUCTION };
enum class TanhAlgo : uint8_t { INTRINSIC, SUBSECTION_COMPENSATION };

constexpr uint32_t FMOD_ITERATION_NUM_MAX = 11;

struct AtanConfig {
  AtanAlgo algo = AtanAlgo::TAYLOR_EXPANSION;
};
struct CosConfig {
  CosAlgo algo = CosAlgo::POLYNOMIAL_APPROXIMATION;
};
struct ErfConfig {
  ErfAlgo algo = ErfAlgo::PADE_APPROXIMATION;
};
struct FmodConfig {
  FmodAlgo algo = FmodAlgo::NORMAL;
  uint32_t iterationNum = FMOD_ITERATION_NUM_MAX;
};
struct PowerConfig {
  PowerAlgo algo = PowerAlgo::INTRINSIC;
};
struct SinConfig {
  SinAlgo algo = SinAlgo::POLYNOMIAL_APPROXIMATION;
};
struct TanhConfig {
  TanhAlgo algo = TanhAlgo::INTRINSIC;
};

}  // namespace AscendC
