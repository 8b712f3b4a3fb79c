#include <array>
#include <thread>

#include "securec.h"
#include "session.h"
#include "support/scoped_settings.h"
#include "tiling/platform/platform_ascendc.h"

namespace foothill::test {
namespace {

using Devices = Session;

TEST(Init, RepeatsHaveTheirOwnCodes) {
  EXPECT_TRUE(failed(aclInit("/no/such/acl.json"), 100003, "/no/such/acl.json"));
  EXPECT_OK(aclInit(""));
  EXPECT_EQ(aclInit(nullptr), 100002);
  uint64_t left = 9;
  EXPECT_OK(aclFinalizeReference(&left));
  EXPECT_EQ(left, 1U);
  EXPECT_OK(aclFinalize());
  EXPECT_EQ(aclFinalize(), 100037);
}

TEST(Errors, AreKeptPerThreadUntilRead) {
  EXPECT_EQ(aclrtGetRunMode(nullptr), 100000);
  std::thread([] { EXPECT_EQ(aclGetRecentErrMsg(), nullptr); }).join();
  EXPECT_EQ(aclrtPeekAtLastError(ACL_RT_THREAD_LEVEL), 100000);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 100000);
  EXPECT_EQ(aclrtGetLastError(ACL_RT_THREAD_LEVEL), 0);
  EXPECT_EQ(recentText(), "aclrtGetRunMode: runMode is null (error 100000)");
  EXPECT_EQ(aclGetRecentErrMsg(), nullptr);
}

TEST(DataTypes, HaveTheirSizesAndRoundToEven) {
  EXPECT_EQ(aclDataTypeSize(ACL_BF16), 2U);
  EXPECT_EQ(aclDataTypeSize(ACL_COMPLEX128), 16U);
  EXPECT_EQ(aclDataTypeSize(ACL_STRING), 0U);
  EXPECT_EQ(aclFloatToFloat16(2049.0F), 0x6800);
  EXPECT_EQ(aclFloat16ToFloat(0xBE80), -1.625F);
}

TEST_F(Devices, AreCountedByReference) {
  EXPECT_TRUE(failed(aclrtSetDevice(8), 107001, "0 to 7"));
  EXPECT_EQ(aclrtSetDevice(-1), 107001);
  aclrtStream created = nullptr;
  EXPECT_OK(aclrtSetDevice(3));
  EXPECT_OK(aclrtSetDevice(3));
  EXPECT_OK(aclrtCreateStream(&created));
  EXPECT_OK(aclrtResetDevice(3));
  EXPECT_OK(aclrtSynchronizeStream(created));
  EXPECT_OK(aclrtResetDevice(3));
  EXPECT_TRUE(failed(aclrtSynchronizeStream(created), 107017, "was destroyed"));
  EXPECT_TRUE(failed(aclrtCreateStream(&created), 107002, "aclrtSetDevice"));
  EXPECT_TRUE(failed(aclrtResetDevice(3), 107002, "not in use"));
}

TEST_F(Devices, AStreamTakesTasksOnlyInItsContext) {
  aclrtContext standard = nullptr;
  aclrtContext created = nullptr;
  EXPECT_OK(aclrtGetCurrentContext(&standard));
  EXPECT_OK(aclrtCreateContext(&created, 0));
  int32_t* memory = buffer();
  EXPECT_TRUE(failed(aclrtMemsetAsync(memory, 4, 1, 4, stream), 107003, "another context"));
  std::thread([&] {
    EXPECT_EQ(aclrtMemsetAsync(memory, 4, 1, 4, stream), 107002);
    EXPECT_OK(aclrtSetCurrentContext(standard));
    EXPECT_OK(aclrtMemsetAsync(memory, 4, 1, 4, stream));
  }).join();
  EXPECT_EQ(aclrtDestroyContext(standard), 107000);
  EXPECT_OK(aclrtDestroyContext(created));
  EXPECT_OK(aclrtGetCurrentContext(&created));
  EXPECT_EQ(created, standard);
}

TEST_F(Devices, DeadAndForeignHandlesGiveACode) {
  aclrtEvent event = record(stream);
  EXPECT_OK(aclrtDestroyStream(other));
  int local = 0;
  for (void* handle : {other, static_cast<void*>(&local), reinterpret_cast<void*>(8)}) {
    EXPECT_EQ(aclrtSynchronizeStream(handle), 107017);
    EXPECT_EQ(aclrtDestroyStreamForce(handle), 107017);
    EXPECT_EQ(aclrtRecordEvent(event, handle), 107017);
    EXPECT_EQ(aclrtSynchronizeEvent(handle), 107017);
    EXPECT_EQ(aclrtRecordNotify(handle, stream), 107017);
    EXPECT_EQ(aclrtSetCurrentContext(handle), 107017);
    EXPECT_EQ(aclrtKernelArgsFinalize(handle), 107017);
    EXPECT_EQ(aclrtGetTaskIdFromExceptionInfo(static_cast<aclrtExceptionInfo*>(handle)),
              UINT32_MAX);
  }
  EXPECT_TRUE(failed(aclrtSynchronizeStream(event), 107017, "never created"));
  EXPECT_EQ(aclrtDestroyStream(nullptr), 100000);
}

TEST_F(Devices, AnswerForTheChosenChip) {
  const ScopedSettings settings("Ascend910B3");
  EXPECT_STREQ(aclrtGetSocName(), "Ascend910B3");
  int64_t cores = 0;
  EXPECT_OK(aclrtGetDeviceInfo(0, ACL_DEV_ATTR_VECTOR_CORE_NUM, &cores));
  EXPECT_EQ(cores, 40);
  int32_t compatible = -1;
  EXPECT_OK(aclrtCheckArchCompatibility("Ascend910B1", &compatible));
  EXPECT_EQ(compatible, 1);
  EXPECT_OK(aclrtCheckArchCompatibility("Ascend910B", &compatible));
  EXPECT_EQ(compatible, 0);
}

TEST_F(Devices, AnswerEachAttributeOrSayThatItIsNotModelled) {
  const ScopedSettings settings("Ascend910B4");
  int64_t value = -1;
  EXPECT_OK(aclGetDeviceCapability(0, ACL_DEVICE_INFO_L2_SIZE, &value));
  EXPECT_EQ(value, 96 << 20);
  EXPECT_OK(aclrtGetDeviceInfo(0, ACL_DEV_ATTR_WARP_SIZE, &value));
  EXPECT_EQ(value, 0);
  EXPECT_TRUE(failed(aclrtGetDeviceInfo(0, ACL_DEV_ATTR_AICPU_CORE_NUM, &value), 207000, "AI CPU"));
  const ScopedSettings newer("Ascend950PR_9599");
  for (const auto& [attribute, limit] : {std::pair{ACL_DEV_ATTR_WARP_SIZE, 32},
                                         {ACL_DEV_ATTR_MAX_THREADS_PER_BLOCK, 2048},
                                         {ACL_DEV_ATTR_MAX_BLOCK_PER_GRID, 65535}}) {
    EXPECT_EQ(aclrtGetDeviceInfo(0, attribute, &value), ACL_SUCCESS);
    EXPECT_EQ(value, limit);
  }
  EXPECT_TRUE(failed(aclrtGetDeviceInfo(0, ACL_DEV_ATTR_L2_CACHE_SIZE, &value), 207000, "L2"));
}

TEST_F(Devices, TheNarrowestCoreLimitCounts) {
  const ScopedSettings settings("Ascend910B3");
  constexpr auto kType = ACL_RT_DEV_RES_CUBE_CORE;
  const auto limit = [] {
    uint32_t value = 0;
    EXPECT_OK(aclrtGetResInCurrentThread(kType, &value));
    return value;
  };
  EXPECT_EQ(limit(), 20U);
  EXPECT_TRUE(failed(aclrtSetDeviceResLimit(0, kType, 21), 107000, "20"));
  EXPECT_OK(aclrtSetDeviceResLimit(0, kType, 8));
  EXPECT_OK(aclrtSetStreamResLimit(stream, kType, 2));
  EXPECT_EQ(limit(), 8U);
  EXPECT_OK(aclrtUseStreamResInCurrentThread(stream));
  EXPECT_EQ(limit(), 2U);
  EXPECT_OK(aclrtUnuseStreamResInCurrentThread(stream));
  EXPECT_OK(aclrtResetDeviceResLimit(0));
  EXPECT_EQ(limit(), 20U);
}

TEST(Platform, GivesTheDocumentedFigures) {
  using namespace platform_ascendc;
  struct Row {
    const char* chip;
    SocVersion version;
    std::array<uint64_t, 5> aicAivExtraUbWorkspace;
  };
  const Row rows[] = {
      {"Ascend910B4", SocVersion::ASCEND910B, {20, 40, 0, 196352, 16 << 20}},
      {"Ascend910_9391", SocVersion::ASCEND910B, {24, 48, 0, 196352, 16 << 20}},
      {"Ascend310P3", SocVersion::ASCEND310P, {8, 8, 7, 262144, 2 << 20}},
      {"Ascend310B4", SocVersion::ASCEND310B, {1, 1, 0, 253952, 16 << 20}},
  };
  for (const Row& row : rows) {
    fe::PlatFormInfos infos{row.chip};
    PlatformAscendC platform(&infos);
    uint64_t ub = 0;
    platform.GetCoreMemSize(CoreMemType::UB, ub);
    const std::array<uint64_t, 5> figures = {platform.GetCoreNumAic(), platform.GetCoreNumAiv(),
                                             platform.GetCoreNumVector(), ub,
                                             platform.GetLibApiWorkSpaceSize()};
    EXPECT_EQ(figures, row.aicAivExtraUbWorkspace) << row.chip;
    EXPECT_EQ(platform.GetSocVersion(), row.version);
    EXPECT_EQ(platform.GetResGroupBarrierWorkSpaceSize(), 512 * figures[1]);
    platform.ReserveLocalMemory(ReservedSize::RESERVED_SIZE_16K);
    platform.GetCoreMemSize(CoreMemType::UB, ub);
    EXPECT_EQ(ub, figures[3] - 16384);
  }
  const auto memoryFigures = [](const char* chip) {
    fe::PlatFormInfos infos{chip};
    const PlatformAscendC platform(&infos);
    std::array<uint64_t, 3> figures{};
    platform.GetCoreMemSize(CoreMemType::L2, figures[0]);
    platform.GetCoreMemBw(CoreMemType::L2, figures[1]);
    platform.GetCoreMemBw(CoreMemType::HBM, figures[2]);
    return figures;
  };
  EXPECT_EQ(memoryFigures("Ascend910B4"), (std::array<uint64_t, 3>{96 << 20, 110, 32}));
  EXPECT_EQ(memoryFigures("Ascend310B4"), (std::array<uint64_t, 3>{4 << 20, 256, 8}));
  const PlatformAscendC& platform = *PlatformAscendCManager::GetInstance("Ascend910B3");
  EXPECT_EQ(PlatformAscendCManager::GetInstance()->GetCoreNum(), 40U);
  EXPECT_EQ(platform.CalcTschNumBlocks(39, 20, 40), 20U);
  EXPECT_EQ(platform.CalcTschNumBlocks(39, 0, 40), 39U);
  const FindingClaim claim("unsupported-on-soc");
  uint64_t bandwidth = 0;
  platform.GetCoreMemBw(CoreMemType::UB, bandwidth);
  EXPECT_EQ(claim.count(), 1U);
}

TEST(SecureC, NeverWritesPastTheDestination) {
  char text[8] = "abcdefg";
  EXPECT_EQ(memcpy_s(text, 0, "x", 1), ERANGE);
  EXPECT_EQ(memcpy_s(nullptr, 4, "x", 1), EINVAL);
  EXPECT_EQ(memmove_s(text + 1, 7, text, 3), EOK);
  EXPECT_STREQ(text, "aabcefg");
  EXPECT_EQ(memcpy_s(text + 1, 3, text, 3), 182);
  EXPECT_EQ(memset_s(text, 4, 'z', 5), 162);
  EXPECT_STREQ(text, "zzzzefg");
  EXPECT_EQ(memcpy_s(text, 4, "12345", 5), 162);
  EXPECT_EQ(std::string(text, 7), std::string("\0\0\0\0efg", 7));

  EXPECT_EQ(strncpy_s(text, 8, "12345", 3), EOK);
  EXPECT_EQ(strcat_s(text, 8, "4567"), EOK);
  EXPECT_STREQ(text, "1234567");
  EXPECT_EQ(strncat_s(text, 8, "89", 1), 162);
  EXPECT_EQ(strcpy_s(text, 8, "12345678"), 162);
  EXPECT_STREQ(text, "");

  EXPECT_EQ(sprintf_s(text, 8, "%d", 1234567), 7);
  EXPECT_EQ(snprintf_s(text, 8, 3, "%d", 12345), -1);
  EXPECT_STREQ(text, "123");
  EXPECT_EQ(sprintf_s(text, 8, "%d", 12345678), -1);
  EXPECT_STREQ(text, "");
}

}  // namespace
}  // namespace foothill::test
