#include "foothill/device/simd/checksum.h"

#include <random>
#include <set>

#include "support/kernels.h"

namespace foothill::test {
namespace {

using device::simd::checksum;

TEST(Checksum, IsTheSumOfThoseOfItsBytes) {
  forEachSimdTarget([] {
    std::mt19937 random(1);
    for (int round = 0; round < 50; ++round) {
      std::vector<std::byte> data(1 + (random() % 2500));
      for (std::byte& byte : data) byte = static_cast<std::byte>(random());
      const uint64_t address = random();
      uint64_t sum = 0;
      for (size_t at = 0; at < data.size(); ++at) sum += checksum(address + at, &data[at], 1);
      ASSERT_EQ(checksum(address, data.data(), data.size()), sum);
    }
  });
}

TEST(Checksum, TellsEveryPlaceOfASingleBitApart) {
  constexpr size_t kBytes = 4096;
  for (const std::byte bit : {std::byte{0x01}, std::byte{0x80}}) {
    std::set<uint64_t> sums;
    for (size_t at = 0; at < kBytes; ++at) {
      std::vector<std::byte> data(kBytes);
      data[at] = bit;
      sums.insert(checksum(0x7F1234567000, data.data(), kBytes));
    }
    EXPECT_EQ(sums.size(), kBytes);
  }
}

}  // namespace
}  // namespace foothill::test
