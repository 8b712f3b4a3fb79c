#include <functional>
#include <numeric>
#include <thread>

#include "session.h"
#include "support/scoped_settings.h"

namespace foothill::test {
namespace {

using Memory = Session;

constexpr auto kIn = ACL_MEMCPY_HOST_TO_DEVICE;
constexpr auto kOut = ACL_MEMCPY_DEVICE_TO_HOST;
constexpr auto kPolicy = ACL_MEM_MALLOC_HUGE_FIRST;

bool holds(const FindingClaim& claim, const std::string& phrase) {
  return std::string(claim.text()).find(phrase) != std::string::npos;
}

TEST_F(Memory, BadArgumentsGetTheDocumentedCodes) {
  void* memory = nullptr;
  char host[128] = {};
  int32_t* device = buffer(33);
  EXPECT_EQ(reinterpret_cast<uintptr_t>(device) % 64, 0U);
  EXPECT_EQ(aclrtMalloc(&memory, 0, kPolicy), 100000);
  EXPECT_EQ(aclrtMalloc(nullptr, 4, kPolicy), 100000);
  EXPECT_EQ(aclrtMallocHost(&memory, 0), 100000);
  EXPECT_EQ(aclrtFree(nullptr), 100000);
  EXPECT_TRUE(failed(aclrtFree(host), 107000, "aclrtMalloc"));
  EXPECT_TRUE(failed(aclrtFree(device + 1), 107000, "aclrtMalloc"));
  EXPECT_TRUE(failed(aclrtFreeHost(device), 107000, "aclrtMallocHost"));

  EXPECT_OK(aclrtMemcpy(nullptr, 0, nullptr, 0, kIn));
  EXPECT_EQ(aclrtMemcpy(nullptr, 0, host, 4, kIn), 100000);
  EXPECT_TRUE(failed(aclrtMemcpy(device, 3, host, 4, kIn), 107000, "destMax is 3"));
  EXPECT_OK(aclrtMemcpy(device, 128, host, 96, kIn));
  EXPECT_TRUE(failed(aclrtMemcpy(device, 128, host, 97, kIn), 107000, "allocation of 33 bytes"));
  EXPECT_TRUE(failed(aclrtMemcpy(device, 4, reinterpret_cast<void*>(16), 4, kIn), 107000, "src"));
  EXPECT_EQ(aclrtMemset(host, SIZE_MAX, 0, SIZE_MAX), 107000);
  EXPECT_EQ(aclrtMemcpy2d(device, SIZE_MAX / 2, host, 4, 4, 5, kIn), 107000);
  EXPECT_EQ(aclrtMemcpyAsync(host, 4, host + 4, 4, ACL_MEMCPY_HOST_TO_HOST, stream), 207000);
}

TEST_F(Memory, HoldsMoreThan4GiBAndRefusesMoreThanItsLimit) {
  constexpr size_t kHuge = size_t{5} << 30;
  int32_t* last = fresh(kHuge) + (kHuge / sizeof(int32_t)) - 1;
  EXPECT_OK(aclrtMemset(last, 4, 1, 4));
  EXPECT_EQ(read(last), 0x01010101);
  size_t free = 0;
  size_t total = 0;
  EXPECT_OK(aclrtGetMemInfo(ACL_HBM_MEM, &free, &total));
  EXPECT_EQ(total - free, kHuge + 32);
  void* memory = nullptr;
  for (const size_t bytes : {free, SIZE_MAX}) {
    EXPECT_TRUE(failed(aclrtMalloc(&memory, bytes, kPolicy), 207001, "FOOTHILL_MEMORY_MIB"));
  }
  EXPECT_EQ(aclrtMallocHost(&memory, SIZE_MAX), 207001);
}

TEST_F(Memory, CopiesRowsBetweenPitches) {
  std::vector<uint8_t> host(12);
  std::iota(host.begin(), host.end(), 1);
  int32_t* device = buffer();
  EXPECT_OK(aclrtMemcpy2d(device, 8, host.data(), 4, 2, 3, kIn));
  std::vector<uint8_t> back(9, 99);
  EXPECT_OK(aclrtMemcpy2dAsync(back.data(), 3, device, 8, 2, 3, kOut, stream));
  EXPECT_EQ(back, (std::vector<uint8_t>{1, 2, 99, 5, 6, 99, 9, 10, 99}));
  EXPECT_TRUE(failed(aclrtMemcpy2d(device, 1, host.data(), 4, 2, 3, kIn), 107000, "dpitch"));
}

TEST_F(Memory, ACopyOfPinnedMemoryHappensInStreamOrder) {
  void* pinned = nullptr;
  EXPECT_OK(aclrtMallocHost(&pinned, 4));
  int32_t* device = buffer();
  const Gate gate(stream);
  EXPECT_OK(aclrtMemsetAsync(device, 4, 2, 4, stream));
  EXPECT_OK(aclrtMemcpyAsync(pinned, 4, device, 4, kOut, stream));
  EXPECT_EQ(*static_cast<int32_t*>(pinned), 0);
  gate.open();
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_EQ(*static_cast<int32_t*>(pinned), 0x02020202);
  EXPECT_OK(aclrtFreeHost(pinned));
}

TEST_F(Memory, RegisteredHostMemoryHasADeviceAddress) {
  alignas(4096) static uint64_t page[512];
  void* mapped = nullptr;
  EXPECT_EQ(aclrtValueWrite(page, 7, 0, stream), 107016);
  EXPECT_EQ(aclrtHostGetDevicePointer(page, &mapped, 0), 107000);
  EXPECT_EQ(aclrtHostRegisterV2(page + 1, 8, ACL_HOST_REG_MAPPED), 107008);
  EXPECT_OK(aclrtHostRegisterV2(page, sizeof page, ACL_HOST_REG_MAPPED));
  EXPECT_TRUE(failed(aclrtHostRegisterV2(page, 8, ACL_HOST_REG_PINNED), 107000, "already"));
  EXPECT_OK(aclrtHostGetDevicePointer(page + 2, &mapped, 0));
  EXPECT_OK(aclrtValueWrite(mapped, 7, 0, stream));
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_EQ(page[2], 7U);
  EXPECT_OK(aclrtHostUnregister(page));
  EXPECT_EQ(aclrtHostUnregister(page), 107000);
}

TEST_F(Memory, ACopyBetweenDevicesNeedsPeerAccess) {
  int32_t* near = buffer();
  EXPECT_OK(aclrtMemset(near, 4, 3, 1));
  EXPECT_OK(aclrtSetDevice(1));
  int32_t* far = allocate();
  EXPECT_TRUE(
      failed(aclrtMemcpy(far, 4, near, 4, ACL_MEMCPY_DEVICE_TO_DEVICE), 107000, "PeerAccess"));
  EXPECT_EQ(aclrtDeviceEnablePeerAccess(1, 0), 107000);
  EXPECT_OK(aclrtDeviceEnablePeerAccess(0, 0));
  EXPECT_OK(aclrtMemcpy(far, 4, near, 4, ACL_MEMCPY_DEVICE_TO_DEVICE));
  EXPECT_EQ(read(far), 3);
  EXPECT_OK(aclrtFree(far));
  EXPECT_OK(aclrtResetDevice(1));
}

TEST_F(Memory, ASecondFreeIsAFinding) {
  int32_t* memory = allocate();
  EXPECT_OK(aclrtFree(memory));
  EXPECT_TRUE(failed(aclrtMemset(memory, 4, 0, 4), 107000, "was freed"));
  const FindingClaim claim("double-free");
  EXPECT_TRUE(failed(aclrtFree(memory), 107000, "freed already"));
  EXPECT_EQ(claim.count(), 1U);
  const ScopedSettings settings("Ascend910B1");
  device::settings().check = false;
  EXPECT_EQ(aclrtFree(memory), 107000);
  EXPECT_EQ(claim.count(), 1U);
}

TEST_F(Memory, LeaksFoldIntoOneReportAtTheLastReset) {
  const FindingClaim claim("leak");
  EXPECT_OK(aclrtSetDevice(0));
  buffer(100);
  buffer(20);
  EXPECT_OK(aclrtResetDevice(0));
  EXPECT_EQ(claim.count(), 0U);
  EXPECT_OK(aclrtResetDevice(0));
  EXPECT_OK(aclFinalize());
  EXPECT_EQ(claim.count(), 1U);
  EXPECT_TRUE(holds(claim, "120 bytes") && holds(claim, "2 allocations")) << claim.text();
  SetUp();
}

}  // namespace
}  // namespace foothill::test
