// Tiling functions name these positions too, so operator projects compile this as C++11.
#pragma once

#include <cstdint>

namespace foothill {
namespace isa {

/// A logical place for data. The chip decides which memory it is in.
enum class Position : uint8_t {
  GM,
  A1,
  A2,
  B1,
  B2,
  C1,
  C2,
  CO1,
  CO2,
  VECIN,
  VECOUT,
  VECCALC,
  LCM = VECCALC,
  SPM,
  SHM = SPM,
  TSCM,
  C2PIPE2GM,
  C2PIPE2LOCAL,
  MAX,
};

}  // namespace isa
}  // namespace foothill
