#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "foothill/device/call.h"

namespace foothill::device {
namespace {

constexpr size_t kMemoryBytes = 1 << 14;

/// Packs and unpacks a part of an operand whose bytes lie at `offsets`, in element order.
void expectMoves(const Footprint& footprint, const std::vector<uint64_t>& offsets, uint64_t skipped,
                 uint64_t length) {
  std::minstd_rand random(1);
  std::vector<std::byte> memory(kMemoryBytes);
  std::ranges::generate(memory, [&] { return static_cast<std::byte>(random()); });
  const Access access{.data = memory.data(), .footprint = footprint};
  std::vector<std::byte> packed(length + 1);
  std::vector<std::byte> wanted(length + 1);
  for (uint64_t at = 0; at < length; ++at) wanted[at] = memory[offsets[skipped + at]];
  pack(access, packed.data(), skipped, length);
  ASSERT_EQ(packed, wanted);

  std::ranges::generate(packed, [&] { return static_cast<std::byte>(random()); });
  wanted = memory;
  for (uint64_t at = 0; at < length; ++at) wanted[offsets[skipped + at]] = packed[at];
  unpack(access, packed.data(), skipped, length);
  ASSERT_EQ(memory, wanted);
}

TEST(Packing, MovesAnyPartOfRowsPatternsAndPlaces) {
  std::minstd_rand random(2);
  constexpr uint32_t kSizes[] = {1, 2, 4, 7, 32, 96};
  for (int round = 0; round < 300; ++round) {
    const bool isScattered = round % 3 == 0;
    const uint32_t size = kSizes[random() % std::size(kSizes)];
    const uint64_t stride = random() % 400;
    std::vector<uint32_t> places(1 + (random() % 5));
    std::ranges::generate(places, [&] { return random() % 3 * size; });
    std::vector<device::Run> runs;
    for (const uint32_t place : places) runs.push_back({place, size});

    const uint64_t rowBytes = places.size() * size;
    std::vector<uint64_t> offsets(isScattered ? rowBytes : 1 + (random() % (6 * rowBytes)));
    for (uint64_t at = 0; at < offsets.size(); ++at) {
      offsets[at] = (at / rowBytes * stride) + places[at % rowBytes / size] + (at % size);
    }
    const Footprint footprint = isScattered
                                    ? Footprint::scattered(places, size, std::ranges::max(places))
                                    : Footprint::patterned(runs, stride, offsets.size());
    SCOPED_TRACE(round);
    for (const uint64_t skipped : {uint64_t{0}, rowBytes, uint64_t{random()}}) {
      const uint64_t first = skipped % offsets.size();
      expectMoves(footprint, offsets, first, offsets.size() - first);
      expectMoves(footprint, offsets, first, random() % (offsets.size() - first));
    }
  }
}

}  // namespace
}  // namespace foothill::device
