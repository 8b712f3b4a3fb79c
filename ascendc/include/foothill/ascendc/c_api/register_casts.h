// The C API's casts between registers.
#pragma once

#include "foothill/ascendc/c_api/register_types.h"

namespace AscendC::detail {

template <RoundMode rounding, Reg::SatMode saturation, int slot>
inline constexpr Reg::CastTrait kCastOf{static_cast<Reg::RegLayout>(slot), saturation,
                                        Reg::MaskMergeMode::ZEROING, rounding};

}  // namespace AscendC::detail

// clang-format off
#define FOOTHILL_ONE_CAST(name, slot, saturation, rounding, From, To)                              \
  template <class T = To>                                                                          \
  FOOTHILL_INLINE void asc_##name(AscendC::Reg::RegTensor<AscendC::PrimT<T>>& dst,                 \
                                  const vector_##From& src, const vector_bool& mask, FOOTHILL_AT) { \
    AscendC::Reg::Cast<T, From, AscendC::detail::kCastOf<AscendC::RoundMode::rounding,             \
                                                         AscendC::Reg::SatMode::saturation, slot>>( \
        dst, src, mask, at);                                                                       \
  }

// Each group of macros adds one suffix, and hands the rest of its arguments on.

#define FOOTHILL_SLOTS_1(name, ...) FOOTHILL_ONE_CAST(name, 0, __VA_ARGS__)
#define FOOTHILL_SLOTS_2(name, ...) \
  FOOTHILL_SLOTS_1(name, __VA_ARGS__) FOOTHILL_ONE_CAST(name##_v2, 1, __VA_ARGS__)
#define FOOTHILL_SLOTS_4(name, ...)                                                \
  FOOTHILL_SLOTS_2(name, __VA_ARGS__) FOOTHILL_ONE_CAST(name##_v3, 2, __VA_ARGS__) \
  FOOTHILL_ONE_CAST(name##_v4, 3, __VA_ARGS__)

#define FOOTHILL_SATURATES_NO(name, slots, ...) FOOTHILL_SLOTS_##slots(name, NO_SAT, __VA_ARGS__)
#define FOOTHILL_SATURATES_YES(name, slots, ...) \
  FOOTHILL_SATURATES_NO(name, slots, __VA_ARGS__) FOOTHILL_SLOTS_##slots(name##_sat, SAT, __VA_ARGS__)

#define FOOTHILL_ROUNDED(name, rounding, saturates, slots, ...) \
  FOOTHILL_SATURATES_##saturates(name, slots, rounding, __VA_ARGS__)
#define FOOTHILL_ROUNDS_EXACT(name, ...) FOOTHILL_ROUNDED(name, UNKNOWN, __VA_ARGS__)
#define FOOTHILL_ROUNDS_EVEN(name, ...) FOOTHILL_ROUNDED(name##_rn, CAST_RINT, __VA_ARGS__)
#define FOOTHILL_ROUNDS_FIVE(name, ...)                 \
  FOOTHILL_ROUNDS_EVEN(name, __VA_ARGS__)               \
  FOOTHILL_ROUNDED(name##_rna, CAST_ROUND, __VA_ARGS__) \
  FOOTHILL_ROUNDED(name##_rd, CAST_FLOOR, __VA_ARGS__)  \
  FOOTHILL_ROUNDED(name##_ru, CAST_CEIL, __VA_ARGS__)   \
  FOOTHILL_ROUNDED(name##_rz, CAST_TRUNC, __VA_ARGS__)
#define FOOTHILL_ROUNDS_FIVE_AND_ODD(name, ...) \
  FOOTHILL_ROUNDS_FIVE(name, __VA_ARGS__) FOOTHILL_ROUNDED(name##_ro, CAST_ODD, __VA_ARGS__)
#define FOOTHILL_ROUNDS_AWAY_OR_HYBRID(name, ...)       \
  FOOTHILL_ROUNDED(name##_rna, CAST_ROUND, __VA_ARGS__) \
  FOOTHILL_ROUNDED(name##_rh, CAST_HYBRID, __VA_ARGS__)

#define FOOTHILL_CAST(name, From, To, roundings, saturates, slots) \
  FOOTHILL_ROUNDS_##roundings(name, saturates, slots, From, To)
// clang-format on

#include "foothill/ascendc/c_api/register_casts.def"

#undef FOOTHILL_CAST
#undef FOOTHILL_ROUNDS_AWAY_OR_HYBRID
#undef FOOTHILL_ROUNDS_FIVE_AND_ODD
#undef FOOTHILL_ROUNDS_FIVE
#undef FOOTHILL_ROUNDS_EVEN
#undef FOOTHILL_ROUNDS_EXACT
#undef FOOTHILL_ROUNDED
#undef FOOTHILL_SATURATES_YES
#undef FOOTHILL_SATURATES_NO
#undef FOOTHILL_SLOTS_4
#undef FOOTHILL_SLOTS_2
#undef FOOTHILL_SLOTS_1
#undef FOOTHILL_ONE_CAST
