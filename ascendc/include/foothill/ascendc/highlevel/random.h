// Random numbers from the counter-based generator Philox 4x32.
#pragma once

#include <cstdint>

#include "foothill/ascendc/highlevel/common.h"
#include "foothill/ascendc/library/random.h"

namespace AscendC {

using PhiloxKey = uint32_t[2];
using PhiloxCounter = uint32_t[4];

struct PhiloxRandomParams {
  uint32_t stride;
  uint32_t row;
  uint32_t column;
};

template <uint16_t rounds = 7, class T>
void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& key, const PhiloxCounter& counter,
                  uint16_t count, FOOTHILL_AT) {
  detail::runPhilox(
      {detail::vectorType<T>(), rounds, &dst.address_, key, counter, false, 0, 1, count}, at);
}

template <uint16_t rounds = 7, class T>
void PhiloxRandom(const LocalTensor<T>& dst, const PhiloxKey& key, const PhiloxCounter& counter,
                  const PhiloxRandomParams& params, FOOTHILL_AT) {
  detail::runPhilox({detail::vectorType<T>(), rounds, &dst.address_, key, counter, true,
                     params.stride, params.row, params.column},
                    at);
}

}  // namespace AscendC
