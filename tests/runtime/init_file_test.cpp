// The JSON file of aclInit.
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <thread>

#include "refusals.h"
#include "session.h"

namespace foothill::test {
namespace {

aclError initWithFile(const std::string& text) {
  const std::string path = testing::TempDir() + "acl" + std::to_string(getpid()) + ".json";
  std::ofstream(path) << text;
  const aclError code = aclInit(path.c_str());
  std::remove(path.c_str());
  return code;
}

/// Calls aclInit with a file that holds `text`, and returns what that printed.
std::string initWith(const std::string& text) {
  testing::internal::CaptureStderr();
  EXPECT_OK(initWithFile(text));
  return testing::internal::GetCapturedStderr();
}

template <class Body>
void onNewThread(const Body& body) {
  std::thread(body).join();
}

TEST(InitFile, ADefaultDeviceServesThreadsThatChooseNone) {
  EXPECT_EQ(initWith(R"({"defaultDevice": {"default_device": "3"}})"), "");
  int32_t device = -1;
  onNewThread([&] {
    EXPECT_OK(aclrtGetDevice(&device));
    EXPECT_EQ(device, 3);
    EXPECT_OK(aclrtSynchronizeStream(nullptr));
    EXPECT_OK(aclrtSetDevice(1));
    EXPECT_OK(aclrtGetDevice(&device));
    EXPECT_EQ(device, 1);
  });
  EXPECT_OK(aclrtResetDevice(1));
  EXPECT_OK(aclrtResetDevice(3));
  EXPECT_OK(aclFinalize());
  onNewThread([&] { EXPECT_EQ(aclrtGetDevice(&device), 107002); });
}

TEST(InitFile, ErrorTextsCanBeOfTheWholeProcess) {
  for (const bool shared : {true, false}) {
    EXPECT_EQ(initWith(shared ? R"({"err_msg_mode": "1"})" : R"({"err_msg_mode": 0})"), "");
    recentText();
    onNewThread([] { aclrtFree(nullptr); });
    EXPECT_EQ(recentText().starts_with("aclrtFree"), shared);
    EXPECT_OK(aclFinalize());
  }
}

TEST(InitFile, WhatHasNoEffectDrawsAWarningAndStopsNothing) {
  const std::pair<std::string, const char*> kWarnings[] = {
      {R"({"dump": {"dump_path": "out"}})", "no dump files"},
      {R"({"profiler": {"switch": "on"}})", "FOOTHILL_PROFILE"},
      {R"({"defaultdevice": {}})", "no such key"}};
  for (const auto& [text, phrase] : kWarnings) {
    const std::string printed = initWith(text);
    EXPECT_NE(printed.find(phrase), std::string::npos) << printed;
    EXPECT_OK(aclFinalize());
  }
  for (const char* text : {"", "\n", "{}", R"({"dump": {}, "profiler": {"switch": "off"}})",
                           R"({"StackSize": {"aicore_stack_size": 32768}})"}) {
    EXPECT_EQ(initWith(text), "") << text;
    EXPECT_OK(aclFinalize());
  }
}

TEST(InitFile, WhatIsWrongIsRefused) {
  const auto nested = [](size_t levels) {
    return R"({"StackSize": {"a": )" + std::string(levels, '[') + std::string(levels, ']') + "}}";
  };
  const auto init = [](const std::string& text) {
    return [text] {
      const aclError code = initWithFile(text);
      return code == ACL_SUCCESS ? aclFinalize() : code;
    };
  };
  const std::tuple<std::string, aclError, const char*> kRows[] = {
      {R"({"defaultDevice": 0})", 100007, "'default_device'"},
      {R"({"defaultDevice": {"default_device": "99"}})", 100008, "from 0 to 7"},
      {R"({"err_msg_mode": [1]})", 100008, "from 0 to 1"},
      {R"({"StackSize": {"aicore_stack_size": 196609}})", 100008, "to 196608"},
      {R"({"simd_printf_fifo_size_per_core": 1023})", 100008, "from 1024"},
      {R"({"dump": )", 100006, "parse error"},
      {nested(11), 100006, "ten levels"},
      {std::string(100000, '[') + std::string(100000, ']'), 100006, "no JSON object"}};
  for (const auto& [text, code, phrase] : kRows) EXPECT_TRUE(refused(init(text), code, phrase));
  EXPECT_TRUE(accepted(init(nested(10))));
  EXPECT_TRUE(accepted(init(R"({"StackSize": {"aicore_stack_size": 196608}})")));
}

}  // namespace
}  // namespace foothill::test
