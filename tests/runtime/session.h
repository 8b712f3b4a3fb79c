#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <string>
#include <vector>

#include "acl/acl.h"
#include "foothill/finding_claim.h"
#include "foothill/launch.h"

#define EXPECT_OK(call) EXPECT_TRUE(foothill::test::succeeded(call))

namespace foothill::test {

inline std::string recentText() {
  const char* text = aclGetRecentErrMsg();
  return text == nullptr ? "" : text;
}

inline testing::AssertionResult succeeded(aclError code) {
  return code == 0 ? testing::AssertionSuccess() : testing::AssertionFailure() << recentText();
}

/// For EXPECT_TRUE: the call gave the `expected` code, and a text that holds `phrase`.
inline testing::AssertionResult failed(aclError code, aclError expected, const char* phrase) {
  const std::string text = recentText();
  if (code == expected && text.find(phrase) != std::string::npos)
    return testing::AssertionSuccess();
  return testing::AssertionFailure() << "got " << code << ": " << text;
}

/// Launches a lambda as a kernel. Its captures are the kernel's arguments.
template <class Body>
int32_t launch(aclrtStream stream, const Body& body, uint64_t blocks = 1,
               isa::KernelType type = isa::KernelType::Vector, isa::Site at = isa::Site::here()) {
  const KernelEntry entry = [](const void* captures) { (*static_cast<const Body*>(captures))(); };
  return launchKernel({"probe", at, type, entry}, {blocks, stream, 0, at}, &body, sizeof body);
}

/// Holds up a stream until it is opened, in a way that tells the host nothing about the stream.
class Gate {
 public:
  explicit Gate(aclrtStream stream) {
    EXPECT_OK(aclrtCreateNotify(&notify_, 0));
    EXPECT_OK(aclrtWaitAndResetNotify(notify_, stream, 0));
  }
  void open() const { EXPECT_OK(aclrtRecordNotify(notify_, nullptr)); }

 private:
  aclrtNotify notify_ = nullptr;
};

/// Device 0 with two streams. A finding that no test claims fails the test.
class Session : public testing::Test {
 protected:
  static constexpr size_t kWords = 64;
  static constexpr size_t kBytes = kWords * sizeof(int32_t);

  void SetUp() override {
    EXPECT_OK(aclInit(nullptr));
    EXPECT_OK(aclrtSetDevice(0));
    EXPECT_OK(aclrtCreateStream(&stream));
    EXPECT_OK(aclrtCreateStream(&other));
  }

  void TearDown() override {
    aclrtSynchronizeDeviceWithTimeout(10000);
    for (void* memory : owned_) EXPECT_OK(aclrtFree(memory));
    EXPECT_OK(aclrtResetDeviceForce(0));
    EXPECT_OK(aclFinalize());
    EXPECT_STREQ(unclaimed_.text(), "");
  }

  static int32_t* allocate(size_t bytes = kBytes) {
    void* memory = nullptr;
    EXPECT_OK(aclrtMalloc(&memory, bytes, ACL_MEM_MALLOC_HUGE_FIRST));
    return static_cast<int32_t*>(memory);
  }

  /// Zeroed device memory that lasts for the test.
  int32_t* buffer(size_t bytes = kBytes) {
    int32_t* memory = fresh(bytes);
    EXPECT_OK(aclrtMemset(memory, bytes, 0, bytes));
    return memory;
  }
  /// The same, but nothing has written it.
  int32_t* fresh(size_t bytes = kBytes) { return owned_.emplace_back(allocate(bytes)); }

  static int32_t read(const int32_t* word) {
    int32_t value = -1;
    EXPECT_OK(aclrtMemcpy(&value, sizeof value, word, sizeof value, ACL_MEMCPY_DEVICE_TO_HOST));
    return value;
  }

  static aclrtEvent record(aclrtStream on) {
    aclrtEvent event = nullptr;
    EXPECT_OK(aclrtCreateEvent(&event));
    EXPECT_OK(aclrtRecordEvent(event, on));
    return event;
  }

  static bool isComplete(aclrtStream queried) {
    aclrtStreamStatus status = ACL_STREAM_STATUS_RESERVED;
    EXPECT_OK(aclrtStreamQuery(queried, &status));
    return status == ACL_STREAM_STATUS_COMPLETE;
  }

  aclrtStream stream = nullptr;
  aclrtStream other = nullptr;

 private:
  std::vector<int32_t*> owned_;
  FindingClaim unclaimed_;
};

}  // namespace foothill::test
