#include "foothill/device/global_memory.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <vector>

namespace foothill::device {
namespace {

GlobalMemory& memory() { return GlobalMemory::instance(); }

Allocation lookUp(const void* pointer) {
  return memory().find(reinterpret_cast<uintptr_t>(pointer)).value_or(Allocation{});
}

TEST(GlobalMemory, GivesAlignedZeroedBlocksAndRemembersFreedOnes) {
  auto* block = static_cast<char*>(memory().allocate(100, 160, MemoryKind::Device, 3));
  EXPECT_EQ(reinterpret_cast<uintptr_t>(block) % 64, 0U);
  EXPECT_EQ(std::count(block, block + 160, 0), 160);
  EXPECT_EQ(lookUp(block + 159).device, 3);
  EXPECT_EQ(lookUp(block + 160).usable, 0U);

  EXPECT_FALSE(memory().release(block + 1, MemoryKind::Device));
  EXPECT_FALSE(memory().release(block, MemoryKind::PinnedHost));
  EXPECT_TRUE(memory().release(block, MemoryKind::Device));
  EXPECT_FALSE(memory().release(block, MemoryKind::Device));
  EXPECT_TRUE(lookUp(block).freed);
}

TEST(GlobalMemory, ReusesAddressesWithoutTouchingLiveBlocks) {
  auto* kept = static_cast<char*>(memory().allocate(64, 64, MemoryKind::Device, 0));
  kept[0] = 7;
  constexpr uint64_t kLarge = uint64_t{1} << 30;
  for (int round = 0; round < 600; ++round) {
    void* block = memory().allocate(kLarge, kLarge, MemoryKind::Device, 0);
    ASSERT_NE(block, nullptr);
    ASSERT_TRUE(memory().release(block, MemoryKind::Device));
  }
  EXPECT_EQ(kept[0], 7);
  EXPECT_TRUE(memory().release(kept, MemoryKind::Device));
}

TEST(GlobalMemory, RefusesAbsurdSizes) {
  EXPECT_EQ(memory().allocate(UINT64_MAX, UINT64_MAX, MemoryKind::Device, 0), nullptr);
}

TEST(GlobalMemory, MapsHostMemoryOnce) {
  std::vector<char> host(256);
  EXPECT_TRUE(memory().mapHost(&host[64], 64, 0));
  EXPECT_FALSE(memory().mapHost(host.data(), 65, 0));
  EXPECT_EQ(lookUp(&host[127]).kind, MemoryKind::MappedHost);
  EXPECT_TRUE(memory().unmapHost(&host[64]));
  EXPECT_EQ(lookUp(&host[127]).usable, 0U);
}

}  // namespace
}  // namespace foothill::device
