// Calls that the ACL documents refuse: a warning by default, and the documented code when strict.
#include <functional>

#include "refusals.h"
#include "session.h"
#include "support/scoped_settings.h"

namespace foothill::test {
namespace {

using Refusals = Session;

constexpr auto kIn = ACL_MEMCPY_HOST_TO_DEVICE;
constexpr auto kOnDevice = ACL_MEMCPY_DEVICE_TO_DEVICE;

aclrtEvent eventOf(aclError (*create)(aclrtEvent*, uint32_t), uint32_t flags) {
  aclrtEvent event = nullptr;
  EXPECT_OK(create(&event, flags));
  return event;
}

aclrtStream newStream(uint32_t flags = 0) {
  aclrtStream stream = nullptr;
  EXPECT_OK(aclrtCreateStreamWithConfig(&stream, 0, flags));
  return stream;
}

aclError allocateWith(aclrtMemMallocPolicy policy) {
  void* memory = nullptr;
  const aclError code = aclrtMalloc(&memory, 64, policy);
  return code == ACL_SUCCESS ? aclrtFree(memory) : code;
}

TEST_F(Refusals, OnlyAnEventWithTheSyncFlagOrdersStreams) {
  for (const auto create : {aclrtCreateEventWithFlag, aclrtCreateEventExWithFlag}) {
    aclrtEvent timer = eventOf(create, ACL_EVENT_TIME_LINE);
    aclrtEvent both = eventOf(create, ACL_EVENT_TIME_LINE | ACL_EVENT_SYNC);
    EXPECT_TRUE(refused([&] { return aclrtStreamWaitEvent(stream, timer); }, 207000, "_SYNC"));
    EXPECT_TRUE(accepted([&] { return aclrtStreamWaitEvent(stream, both); }));
  }
  const auto reset = [&](aclrtEvent event) {
    return [this, event] { return aclrtResetEvent(event, stream); };
  };
  EXPECT_TRUE(
      refused(reset(eventOf(aclrtCreateEventWithFlag, ACL_EVENT_TIME_LINE)), 207000, "_SYNC"));
  EXPECT_TRUE(accepted(reset(eventOf(aclrtCreateEventWithFlag, ACL_EVENT_SYNC))));
  EXPECT_TRUE(accepted(reset(record(stream))));
}

TEST_F(Refusals, AnExtendedEventHasOnlyTheNewQueryAndStartsComplete) {
  aclrtEvent extended = eventOf(aclrtCreateEventExWithFlag, ACL_EVENT_SYNC);
  aclrtEventStatus old{};
  EXPECT_TRUE(refused([&] { return aclrtQueryEvent(extended, &old); }, 207000, "QueryEventStatus"));
  EXPECT_TRUE(accepted([&] { return aclrtQueryEvent(record(stream), &old); }));
  aclrtEventRecordedStatus status = ACL_EVENT_RECORDED_STATUS_NOT_READY;
  EXPECT_OK(aclrtQueryEventStatus(extended, &status));
  EXPECT_EQ(status, ACL_EVENT_RECORDED_STATUS_COMPLETE);
}

TEST_F(Refusals, RowCopiesHaveTheirKindsAndLimits) {
  constexpr size_t kWide = 5'000'000;
  constexpr size_t kHigh = 5'242'880;
  int32_t* one = buffer(kHigh + 1);
  int32_t* two = buffer(kHigh + 1);
  char host[8] = {};
  const auto now = [&](const void* from, aclrtMemcpyKind kind) {
    return [=] { return aclrtMemcpy2d(one, 4, from, 4, 4, 2, kind); };
  };
  EXPECT_TRUE(refused(now(two, kOnDevice), 100000, "kind 3"));
  EXPECT_TRUE(refused(now(two, ACL_MEMCPY_DEFAULT), 100000, "kind 3"));
  EXPECT_TRUE(accepted(now(host, kIn)));
  EXPECT_TRUE(accepted(now(host, ACL_MEMCPY_DEFAULT)));

  const auto queued = [&](size_t width, size_t height, aclrtMemcpyKind kind = kOnDevice) {
    return [=, this] {
      return aclrtMemcpy2dAsync(one, width, two, width, width, height, kind, stream);
    };
  };
  EXPECT_TRUE(refused(queued(kWide + 1, 1), 107000, "5000000"));
  EXPECT_TRUE(refused(queued(1, kHigh + 1), 107000, "5242880"));
  EXPECT_TRUE(refused(queued(1, 1, ACL_MEMCPY_INNER_DEVICE_TO_DEVICE), 100000, "kind 6"));
  EXPECT_TRUE(accepted(queued(kWide, 1)));
  EXPECT_TRUE(accepted(queued(1, kHigh)));
  EXPECT_EQ(queued(1, 1, ACL_MEMCPY_HOST_TO_HOST)(), 100000);
  EXPECT_OK(aclrtSynchronizeStream(stream));
  const ScopedSettings settings("Ascend310P3");
  EXPECT_TRUE(refused(queued(1, 1), 100000, "device to device"));
  EXPECT_OK(aclrtSynchronizeStream(stream));
}

TEST_F(Refusals, EachChipHasItsCallsAndFeatures) {
  alignas(4096) static char page[4096];
  int32_t* word = buffer();
  aclrtStreamAttrValue value{};
  aclrtEvent event = nullptr;
  aclrtStream created = nullptr;
  const auto registerPage = [&] {
    const aclError code = aclrtHostRegisterV2(page, sizeof page, ACL_HOST_REG_MAPPED);
    return code == ACL_SUCCESS ? aclrtHostUnregister(page) : code;
  };
  const std::pair<const char*, std::function<aclError()>> rows[] = {
      {"Ascend310B4", registerPage},
      {"Ascend310B4", [&] { return aclrtValueWait(word, 0, ACL_STREAM_WAIT_VALUE_EQ, stream); }},
      {"Ascend910A", [&] { return aclrtValueWrite(word, 0, 0, stream); }},
      {"Ascend310B4", [&] { return aclrtDeviceEnablePeerAccess(1, 0); }},
      {"Ascend310P3", [&] { return aclrtSetOpWaitTimeout(0); }},
      {"Ascend310P3", [&] { return aclrtStreamAbort(other); }},
      {"Ascend310P3",
       [&] { return aclrtGetStreamAttribute(nullptr, ACL_STREAM_ATTR_PRIORITY, &value); }},
      {"Ascend310P3",
       [&] { return aclrtSetStreamAttribute(stream, ACL_STREAM_ATTR_PRIORITY, &value); }},
      {"Ascend310B4", [&] { return aclrtCreateEventWithFlag(&event, ACL_EVENT_DEVICE_USE_ONLY); }},
      {"Ascend910A",
       [&] { return aclrtCreateStreamWithConfig(&created, 0, ACL_STREAM_DEVICE_USE_ONLY); }},
      {"Ascend310B4", [] { return allocateWith(ACL_MEM_MALLOC_HUGE_FIRST_P2P); }},
      {"Ascend310P3", [] { return allocateWith(ACL_MEM_MALLOC_HUGE1G_ONLY); }},
  };
  for (const auto& [chip, call] : rows) {
    EXPECT_TRUE(accepted(call));
    const ScopedSettings settings(chip);
    EXPECT_TRUE(refused(call, 207000, chip));
  }
}

TEST_F(Refusals, AFailureModeIsSetOnceAndNotOnEveryChipsDefaultStream) {
  const auto setOn = [](aclrtStream on) {
    return [on] { return aclrtSetStreamFailureMode(on, ACL_STOP_ON_FAILURE); };
  };
  EXPECT_TRUE(accepted(setOn(stream)));
  EXPECT_TRUE(refused(setOn(stream), 107000, "only once"));
  const ScopedSettings settings("Ascend310B4");
  EXPECT_TRUE(accepted(setOn(other)));
  EXPECT_TRUE(refused(setOn(nullptr), 207000, "default stream"));
}

TEST_F(Refusals, ADeviceHasRoomForSoManyHandles) {
  struct Row {
    const char* chip;
    int room;
    aclError code;
    aclError (*create)(void**);
    aclError (*destroy)(void*);
  };
  const auto syncEvent = [](void** to) { return aclrtCreateEventWithFlag(to, ACL_EVENT_SYNC); };
  const auto notify = [](void** to) { return aclrtCreateNotify(to, 0); };
  // The session has three streams.
  const Row rows[] = {{"Ascend310B4", 512 - 3, 207008, aclrtCreateStream, aclrtDestroyStream},
                      {"Ascend910B1", 1984 - 3, 207008, aclrtCreateStream, aclrtDestroyStream},
                      {"Ascend310P3", 1023, 207007, syncEvent, aclrtDestroyEvent},
                      {"Ascend310B4", 2048, 207009, notify, aclrtDestroyNotify}};
  for (const Row& row : rows) {
    const ScopedSettings settings(row.chip);
    std::vector<void*> handles(row.room + 1);
    for (int index = 0; index < row.room; ++index) EXPECT_OK(row.create(&handles[index]));
    const auto another = [&] { return row.create(&handles.back()); };
    EXPECT_TRUE(refused(another, row.code, "has room for"));
    for (void* handle : handles) EXPECT_OK(row.destroy(handle));
    EXPECT_TRUE(accepted(another));
    EXPECT_OK(row.destroy(handles.back()));
  }
}

TEST_F(Refusals, AStreamIsDestroyedInItsOwnContext) {
  aclrtContext context = nullptr;
  EXPECT_OK(aclrtCreateContext(&context, 0));
  EXPECT_TRUE(refused([&] { return aclrtDestroyStream(stream); }, 107003, "SetCurrentContext"));
  EXPECT_TRUE(refused([&] { return aclrtDestroyStreamForce(other); }, 107003, "SetCurrentContext"));
  EXPECT_TRUE(accepted([] { return aclrtDestroyStream(newStream()); }));
  EXPECT_OK(aclrtDestroyContext(context));
}

TEST_F(Refusals, AStreamFillsOnlyMemoryFromAcl) {
  char ordinary[4];
  void* pinned = nullptr;
  EXPECT_OK(aclrtMallocHost(&pinned, 4));
  EXPECT_TRUE(
      refused([&] { return aclrtMemsetAsync(ordinary, 4, 1, 4, stream); }, 107016, "memset"));
  EXPECT_TRUE(accepted([&] { return aclrtMemsetAsync(pinned, 4, 1, 4, stream); }));
  EXPECT_OK(aclrtFreeHostWithDevSync(pinned));
}

TEST_F(Refusals, PagesOfAGibibyteHaveNoSpareBlockWhenStrict) {
  const auto fillSpareBlock = [](aclrtMemMallocPolicy policy) {
    void* memory = nullptr;
    EXPECT_OK(aclrtMalloc(&memory, 32, policy));
    const aclError code = aclrtMemset(memory, 64, 0, 64);
    EXPECT_OK(aclrtFree(memory));
    return code;
  };
  EXPECT_OK(fillSpareBlock(ACL_MEM_MALLOC_HUGE1G_ONLY));
  const Strict strict;
  EXPECT_EQ(fillSpareBlock(ACL_MEM_MALLOC_HUGE1G_ONLY), 107000);
  EXPECT_OK(fillSpareBlock(ACL_MEM_MALLOC_HUGE_ONLY));
}

TEST_F(Refusals, TheHostCannotWaitForAStreamOfTheDevicesOwn) {
  aclrtStream own = newStream(ACL_STREAM_DEVICE_USE_ONLY);
  EXPECT_TRUE(accepted([&] { return aclrtSynchronizeStream(own); }));
  const FindingClaim claim("refused-call");
  const Gate gate(own);
  EXPECT_EQ(aclrtSynchronizeStreamWithTimeout(own, 1), 507046);
  EXPECT_EQ(claim.count(), 1U);
  const Strict strict;
  EXPECT_OK(aclrtSynchronizeStreamWithTimeout(own, 1));
  EXPECT_EQ(claim.count(), 2U);
  gate.open();
}

TEST_F(Refusals, AKernelNeedsADeviceOfItsFamily) {
  const auto launchBuiltFor = [&](const char* chip) {
    Kernel kernel{"probe", {}, isa::KernelType::Vector, [](const void*) {}};
    kernel.soc = chip;
    return [this, kernel] {
      const aclError code = launchKernel(kernel, {1, stream}, nullptr, 0);
      return code == ACL_SUCCESS ? aclrtSynchronizeStream(stream) : code;
    };
  };
  EXPECT_TRUE(refused(launchBuiltFor("Ascend310B4"), 507008, "built for an Ascend310B4"));
  EXPECT_TRUE(accepted(launchBuiltFor("Ascend910B4")));
}

}  // namespace
}  // namespace foothill::test
