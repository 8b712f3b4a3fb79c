#include "support/lane_choice.h"

namespace foothill::test {

LaneChoice LaneChoice::random(uint32_t lanesPerRepeat, std::mt19937_64& random) {
  LaneChoice choice{static_cast<Form>(random() % 4), lanesPerRepeat};
  choice.repeats = 1 + (random() % 4);
  const uint32_t most = lanesPerRepeat * (choice.form == Form::Continuous ? 1 : choice.repeats);
  choice.count = random() % 4 == 0 ? most : 1 + (random() % most);
  for (uint64_t& word : choice.bits) word = random() % 4 == 0 ? UINT64_MAX : random() | 1;
  if (lanesPerRepeat <= 64) choice.bits[1] = 0;
  if (lanesPerRepeat < 64) choice.bits[0] &= (uint64_t{1} << lanesPerRepeat) - 1;
  return choice;
}

Strides LaneChoice::randomStrides(bool forDestination, uint32_t elementBytes,
                                  std::mt19937_64& random) const {
  const auto blocks = static_cast<uint8_t>(lanesPerRepeat * elementBytes / 32);
  if (form == Form::Count || random() % 3 == 0) return {1, blocks};
  if (!forDestination) {
    return {static_cast<uint8_t>(random() % 4), static_cast<uint8_t>(random() % 30)};
  }
  const auto block = static_cast<uint8_t>(1 + (random() % 3));
  return {block, static_cast<uint8_t>((block * blocks) + (random() % 4))};
}

std::vector<LaneChoice::Lane> LaneChoice::activeLanes() const {
  std::vector<Lane> lanes;
  for (uint32_t repeat = 0; repeat < repeats; ++repeat) {
    for (uint32_t index = 0; index < lanesPerRepeat; ++index) {
      bool active = (repeat * lanesPerRepeat) + index < count;
      if (form == Form::Continuous) active = index < count;
      if (form == Form::Bits) active = ((bits[index / 64] >> (index % 64)) & 1) != 0;
      if (active) lanes.push_back({repeat, index});
    }
  }
  return lanes;
}

uint32_t LaneChoice::byteOffset(Lane lane, Strides strides, uint32_t elementBytes) {
  const uint32_t inRepeat = lane.index * elementBytes;
  return (32 * ((lane.repeat * strides.repeat) + (inRepeat / 32 * strides.block))) +
         (inRepeat % 32);
}

}  // namespace foothill::test
