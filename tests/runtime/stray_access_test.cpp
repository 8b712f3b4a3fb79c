// Accesses that leave their allocation: which of them stop the kernel, and what they are called.
#include "session.h"
#include "word_kernels.h"

namespace foothill::test {
namespace {

using namespace AscendC;

class StrayAccess : public Session {
 protected:
  template <class Body>
  bool stops(const Body& body) {
    launch(stream, body);
    return aclrtSynchronizeStream(stream) != ACL_SUCCESS;
  }

  FindingClaim claim{"gm-out-of-bounds"};
};

TEST_F(StrayAccess, AReadALittlePastTheEndGoesOn) {
  int32_t* input = buffer();
  int32_t* output = buffer();
  EXPECT_OK(aclrtMemset(input, kBytes, 1, kBytes));
  EXPECT_FALSE(stops([=] {
    loadWords(input, 4096);
    storeWords(output, kWords);
  }));
  EXPECT_EQ(read(output + kWords - 1), 0x01010101);
  EXPECT_TRUE(holds(claim, "error: 'DataCopy' reads 'src' at bytes [0, 16384)")) << claim.text();
  EXPECT_FALSE(stops([=] { loadWords(input + 2048, 8); }));
  EXPECT_EQ(claim.count(), 2U);
}

TEST_F(StrayAccess, AFarReadAndAnyWriteStop) {
  int32_t* words = buffer();
  EXPECT_TRUE(stops([=] { loadWords(words + 32768, 8); }));
  EXPECT_FALSE(stops([=] { loadWords(words, 128); }));
  EXPECT_TRUE(stops([=] { fillWords(words, 0, 128); }));
  EXPECT_EQ(claim.count(), 3U);
}

TEST_F(StrayAccess, AWildIndexIsOutOfBounds) {
  int32_t* words = buffer();
  constexpr uint64_t kWild = uint64_t{5000} << 38;
  EXPECT_TRUE(stops([=] { DataCopy(tile(), tensorAt(words)[kWild], 8); }));
  EXPECT_TRUE(holds(claim, "of a 256-byte allocation in GM, outside the allocation"))
      << claim.text();
  EXPECT_TRUE(stops([=] { loadWords(words + kWild, 8); }));
  EXPECT_TRUE(holds(claim, "the index or the pointer is wild")) << claim.text();
}

TEST_F(StrayAccess, AnOffsetIntoAnotherAllocationIsOutOfBoundsOnlyIfItIsUsed) {
  int32_t* first = buffer();
  int32_t* second = buffer();
  const uint64_t offset = second - first;
  EXPECT_FALSE(stops([=] {
    [[maybe_unused]] const GlobalTensor<int32_t> unused = tensorAt(first)[offset + 8];
    loadWords(second, 64);
  }));
  EXPECT_EQ(claim.count(), 0U);
  EXPECT_FALSE(stops([=] {
    loadWords(second, 64);
    DataCopy(tile(), tensorAt(first)[offset + 8], 8);
  }));
  EXPECT_FALSE(stops([=] { tensorAt(second).GetValue(-offset); }));
  EXPECT_EQ(claim.count(), 2U);
  EXPECT_TRUE(holds(claim, "which lie in another allocation")) << claim.text();
}

TEST_F(StrayAccess, AWorkspaceIsCalledAWorkspace) {
  const auto use = [&](int32_t* workspace, size_t index) {
    return stops([=] {
      auto* own =
          reinterpret_cast<int32_t*>(GetUserWorkspace(reinterpret_cast<uint8_t*>(workspace)));
      fillWords(own + index, 0, 64);
    });
  };
  constexpr size_t kSystemBytes = size_t{16} << 20;
  int32_t* enough = fresh(kSystemBytes + 256);
  EXPECT_FALSE(use(enough, 0));
  EXPECT_TRUE(use(enough, 32));
  EXPECT_TRUE(holds(claim, "of the 16777472-byte workspace")) << claim.text();
  EXPECT_TRUE(use(fresh(1024), 8));
  EXPECT_TRUE(holds(claim, "of the 1024-byte workspace")) << claim.text();
  EXPECT_TRUE(use(nullptr, 65536));
  EXPECT_TRUE(holds(claim, "the workspace, which was never set")) << claim.text();
}

}  // namespace
}  // namespace foothill::test
