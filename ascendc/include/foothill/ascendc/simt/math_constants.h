// The constants of SIMT code. They are macros, as the vendor's are.
#pragma once

#include "foothill/isa/float16.h"

#define ASCRT_INF_FP16 (::foothill::isa::Half::fromBits(0x7C00))
#define ASCRT_MAX_NORMAL_FP16 (::foothill::isa::Half::fromBits(0x7BFF))
#define ASCRT_MIN_DENORM_FP16 (::foothill::isa::Half::fromBits(0x0001))
#define ASCRT_NAN_FP16 (::foothill::isa::Half::fromBits(0x7FFF))
#define ASCRT_NEG_ZERO_FP16 (::foothill::isa::Half::fromBits(0x8000))
#define ASCRT_ONE_FP16 (::foothill::isa::Half::fromBits(0x3C00))
#define ASCRT_ZERO_FP16 (::foothill::isa::Half::fromBits(0x0000))

#define ASCRT_INF_BF16 (::foothill::isa::BFloat16::fromBits(0x7F80))
#define ASCRT_MAX_NORMAL_BF16 (::foothill::isa::BFloat16::fromBits(0x7F7F))
#define ASCRT_MIN_DENORM_BF16 (::foothill::isa::BFloat16::fromBits(0x0001))
#define ASCRT_NAN_BF16 (::foothill::isa::BFloat16::fromBits(0x7FFF))
#define ASCRT_NEG_ZERO_BF16 (::foothill::isa::BFloat16::fromBits(0x8000))
#define ASCRT_ONE_BF16 (::foothill::isa::BFloat16::fromBits(0x3F80))
#define ASCRT_ZERO_BF16 (::foothill::isa::BFloat16::fromBits(0x0000))

#define ASCRT_INF_F (__builtin_inff())
#define ASCRT_MAX_NORMAL_F 0x1.FFFFFEp127F
#define ASCRT_MIN_DENORM_F 0x1p-149F
#define ASCRT_NAN_F (__builtin_nanf("0x3FFFFF"))
#define ASCRT_NEG_ZERO_F (-0.0F)
#define ASCRT_ONE_F 1.0F
#define ASCRT_ZERO_F 0.0F
#define ASCRT_NORM_HUGE_F ASCRT_MAX_NORMAL_F
#define ASCRT_TWO_TO_M126_F 0x1p-126F
#define ASCRT_TWO_TO_23_F 0x1p23F
#define ASCRT_TWO_TO_24_F 0x1p24F
#define ASCRT_TWO_TO_31_F 0x1p31F
#define ASCRT_TWO_TO_32_F 0x1p32F
#define ASCRT_TWO_TO_126_F 0x1p126F

#define ASCRT_SQRT_HALF_F 0.7071067812F
#define ASCRT_SQRT_HALF_HI_F 0.7071067812F
#define ASCRT_SQRT_HALF_LO_F 1.210161715e-08F
#define ASCRT_SQRT_TWO_F 1.414213562F
#define ASCRT_THIRD_F 0.3333333333F
#define ASCRT_PIO4_F 0.7853981634F
#define ASCRT_PIO2_F 1.570796327F
#define ASCRT_3PIO4_F 2.35619449F
#define ASCRT_2_OVER_PI_F 0.6366197724F
#define ASCRT_SQRT_2_OVER_PI_F 0.7978845608F
#define ASCRT_PI_F 3.141592654F
#define ASCRT_L2E_F 1.442695041F
#define ASCRT_L2T_F 3.321928095F
#define ASCRT_LG2_F 0.3010299957F
#define ASCRT_LGE_F 0.4342944819F
#define ASCRT_LN2_F 0.6931471806F
#define ASCRT_LNT_F 2.302585093F
#define ASCRT_LNPI_F 1.144729886F

#define ASCRT_REMQUO_BITS_F 3
#define ASCRT_REMQUO_MASK_F 7
#define ASCRT_TRIG_PLOSS_F 105615.0F

#define ASCRT_MIN_VAL_S (-ASCRT_MAX_VAL_S - 1)
#define ASCRT_MAX_VAL_S 0x7FFFFFFF
// The bits of a float's infinity.
#define ASCRT_INT32_INF_S 0x7F800000
#define ASCRT_INF_U 0x7F800000U
