#include <fstream>
#include <sstream>

#include "foothill/ascendc/basic/debug.h"
#include "foothill/device/core.h"
#include "foothill/kernel_launch.h"
#include "refusals.h"
#include "session.h"

namespace foothill::test {
namespace {

using device::Kind;
using isa::KernelType;

class Launch : public Session {
 protected:
  static void fault(aclrtStream on, Kind kind = Kind::Misaligned,
                    KernelType type = KernelType::Vector) {
    EXPECT_OK(
        launch(on, [=] { device::Core::current().fault({kind, {}, "on purpose"}); }, 1, type));
  }
};

TEST_F(Launch, CopiesItsArgumentsAtTheCall) {
  struct alignas(64) Wide {
    int32_t value;
  };
  int32_t* words = buffer();
  const Gate gate(stream);
  for (int32_t i = 0; i < 3; ++i) {
    launch(stream, [=, wide = Wide{i + 1}] {
      words[i] = wide.value + static_cast<int32_t>(reinterpret_cast<uintptr_t>(&wide) % 64);
    });
  }
  gate.open();
  EXPECT_OK(aclrtSynchronizeStream(stream));
  for (int32_t i = 0; i < 3; ++i) EXPECT_EQ(read(words + i), i + 1);
}

void storeAndPrint(int32_t* word) {
  *word = 7;
  AscendC::printf("");
}

TEST_F(Launch, TheStubOfAKernelThatPrintsWaitsForIt) {
  int32_t* word = buffer();
  const KernelDescriber describe = [](CompiledKernel* compiled) {
    *compiled = describeKernel<storeAndPrint>("storeAndPrint", {});
  };
  EXPECT_OK(submitFromStub(describe, 1, stream, {static_cast<void*>(&word)}));
  EXPECT_EQ(read(word), 7);
}

TEST_F(Launch, ARefusalIsAFindingAtTheLaunch) {
  const FindingClaim claim("bad-parameter");
  EXPECT_TRUE(failed(launch(stream, [] {}, 0), 107000, "blockDim is 0"));
  EXPECT_TRUE(failed(launch(stream, [] {}, 65536), 107000, "blockDim is 65536"));
  EXPECT_OK(aclrtDestroyStream(other));
  EXPECT_TRUE(failed(launch(other, [] {}), 107017, "was destroyed"));
  EXPECT_EQ(claim.count(), 3U);
  EXPECT_NE(std::string(claim.text()).find("launch_test.cpp:" + std::to_string(__LINE__ - 2)),
            std::string::npos);
}

TEST_F(Launch, AFaultReachesTheNextSynchronizeOnce) {
  const FindingClaim claim;
  const std::tuple<Kind, KernelType, aclError> rows[] = {
      {Kind::Misaligned, KernelType::Vector, 507035}, {Kind::Misaligned, KernelType::Cube, 507015},
      {Kind::Deadlock, KernelType::Vector, 507034},   {Kind::Deadlock, KernelType::Cube, 507014},
      {Kind::Trap, KernelType::Vector, 507036},       {Kind::Trap, KernelType::Cube, 507016}};
  int32_t* later = buffer();
  for (const auto& [kind, type, code] : rows) {
    fault(stream, kind, type);
    launch(stream, [=] { ++*later; });
    EXPECT_OK(aclrtSynchronizeStream(other));
    EXPECT_TRUE(failed(aclrtSynchronizeStream(stream), code, "on purpose"));
    EXPECT_OK(aclrtSynchronizeStream(stream));
  }
  EXPECT_EQ(read(later), 6);
  fault(other);
  EXPECT_EQ(aclrtSynchronizeDevice(), 507035);
}

TEST_F(Launch, StopOnFailureSkipsLaterKernelsButNotHostFunctions) {
  const FindingClaim claim("misaligned");
  int32_t* later = buffer();
  bool called = false;
  EXPECT_OK(aclrtSetStreamFailureMode(stream, ACL_STOP_ON_FAILURE));
  aclrtEvent before = record(stream);
  fault(stream);
  EXPECT_OK(launch(stream, [=] { ++*later; }));
  EXPECT_OK(aclrtLaunchHostFunc(stream, [](void* to) { *static_cast<bool*>(to) = true; }, &called));
  EXPECT_EQ(aclrtSynchronizeEvent(record(stream)), 507035);
  EXPECT_OK(aclrtSynchronizeEvent(before));
  EXPECT_EQ(read(later), 0);
  EXPECT_TRUE(called);
  EXPECT_TRUE(failed(aclrtMemsetAsync(later, 4, 1, 4, stream), 507035, "has stopped"));
  EXPECT_EQ(aclrtSynchronizeStream(stream), 507035);
}

TEST_F(Launch, StopOnFailureHoldsForTheWholeContextButNotAfterAnAbort) {
  const FindingClaim claim("misaligned");
  int32_t* later = buffer();
  EXPECT_OK(aclrtSetStreamFailureMode(stream, ACL_STOP_ON_FAILURE));
  const Gate gate(other);
  EXPECT_OK(aclrtStreamAbort(other));
  EXPECT_EQ(aclrtSynchronizeStream(other), 107023);
  launch(other, [=] { *later += 1; });
  fault(other);
  launch(other, [=] { *later += 10; });
  EXPECT_EQ(aclrtSynchronizeStream(other), 507035);
  EXPECT_EQ(read(later), 1);
}

TEST_F(Launch, AnExceptionCallbackLearnsWhichTaskFailed) {
  const FindingClaim claim("misaligned");
  static std::vector<uint32_t> seen;
  const aclrtExceptionInfoCallback note = [](aclrtExceptionInfo* info) {
    seen = {aclrtGetTaskIdFromExceptionInfo(info), aclrtGetStreamIdFromExceptionInfo(info),
            aclrtGetErrorCodeFromExceptionInfo(info)};
  };
  EXPECT_OK(aclrtExceptionInfoCallbackRegister(note));
  launch(other, [] {});
  fault(other);
  uint32_t task = 0;
  int32_t id = 0;
  EXPECT_OK(aclrtGetThreadLastTaskId(&task));
  EXPECT_OK(aclrtStreamGetId(other, &id));
  EXPECT_EQ(aclrtSynchronizeStream(other), 507035);
  EXPECT_OK(aclrtExceptionInfoCallbackUnregister(note));
  EXPECT_EQ(task, 2U);
  EXPECT_EQ(seen, (std::vector<uint32_t>{2, static_cast<uint32_t>(id), 507035}));
  aclrtErrorInfo details = {};
  EXPECT_OK(aclrtGetErrorVerbose(0, &details));
  EXPECT_EQ(details.errorType, ACL_RT_ERROR_AICORE);
}

class Binary : public Session {
 protected:
  struct Packed {
    int32_t* sum;
    int32_t addend;
    int32_t* more;
    int32_t data;
  };

  void SetUp() override {
    Session::SetUp();
    EXPECT_OK(aclrtBinaryLoadFromFile(KERNEL_BINARY, nullptr, &binary));
    EXPECT_OK(aclrtBinaryGetFunction(binary, "add", &function));
  }

  aclrtBinHandle binary = nullptr;
  aclrtFuncHandle function = nullptr;
};

TEST_F(Binary, RefusesNegativeSizesOfArguments) {
  constexpr size_t kNegative = SIZE_MAX - 7;
  uint64_t word = 0;
  aclrtArgsHandle list = nullptr;
  aclrtParamHandle parameter = nullptr;
  void* data = nullptr;
  EXPECT_OK(aclrtKernelArgsInit(function, &list));
  EXPECT_OK(aclrtKernelArgsAppendPlaceHolder(list, &parameter));
  EXPECT_TRUE(failed(aclrtKernelArgsAppend(list, &word, kNegative, &data), 107000, "paramSize"));
  EXPECT_TRUE(failed(aclrtKernelArgsGetPlaceHolderBuffer(list, parameter, kNegative, &data), 107000,
                     "dataSize"));
  EXPECT_TRUE(failed(
      aclrtLaunchKernelWithHostArgs(function, 1, stream, nullptr, &word, kNegative, nullptr, 0),
      107000, "argsSize"));
}

TEST_F(Binary, EachLaunchCopiesItsArgumentsAndPlaceholders) {
  int32_t* sums = buffer();
  int32_t addend = 40;
  aclrtArgsHandle list = nullptr;
  aclrtParamHandle first = nullptr;
  aclrtParamHandle last = nullptr;
  void* more = nullptr;
  const auto start = [&] {
    return aclrtLaunchKernelWithConfig(function, 1, stream, nullptr, list, nullptr);
  };
  EXPECT_OK(aclrtKernelArgsInit(function, &list));
  EXPECT_OK(aclrtKernelArgsAppend(list, static_cast<void*>(&sums), sizeof(void*), &first));
  EXPECT_OK(aclrtKernelArgsAppend(list, &addend, sizeof addend, &last));
  EXPECT_OK(aclrtKernelArgsFinalize(list));
  EXPECT_TRUE(failed(start(), 107000, "takes 24 bytes"));
  EXPECT_OK(aclrtKernelArgsAppendPlaceHolder(list, &last));
  EXPECT_OK(aclrtKernelArgsGetPlaceHolderBuffer(list, last, sizeof(int32_t), &more));
  EXPECT_TRUE(failed(start(), 107000, "aclrtKernelArgsFinalize"));
  EXPECT_OK(aclrtKernelArgsFinalize(list));

  const Gate gate(stream);
  for (const int32_t index : {0, 1}) {
    int32_t* sum = sums + index;
    EXPECT_OK(aclrtKernelArgsParaUpdate(list, first, static_cast<void*>(&sum), sizeof(void*)));
    *static_cast<int32_t*>(more) = 2 + index;
    EXPECT_OK(start());
  }
  EXPECT_OK(aclrtBinaryUnLoad(binary));
  EXPECT_TRUE(failed(start(), 107017, "was destroyed"));
  gate.open();
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_EQ(read(sums), 42);
  EXPECT_EQ(read(sums + 1), 43);
}

TEST_F(Binary, TakesPackedArgumentsFromTheHostOrTheDevice) {
  int32_t* sums = buffer();
  Packed packed{sums, 30, nullptr, 3};
  aclrtPlaceHolderInfo placeholder{offsetof(Packed, more), offsetof(Packed, data)};
  const auto fromHost = [&] {
    return aclrtLaunchKernelWithHostArgs(function, 1, stream, nullptr, &packed, sizeof packed,
                                         &placeholder, 1);
  };
  EXPECT_OK(fromHost());
  placeholder.addrOffset = 28;
  EXPECT_TRUE(failed(fromHost(), 107000, "outside"));

  packed = {sums + 1, 100, sums, 0};
  int32_t* onDevice = buffer();
  EXPECT_OK(aclrtMemcpy(onDevice, kBytes, &packed, sizeof packed, ACL_MEMCPY_HOST_TO_DEVICE));
  EXPECT_EQ(aclrtLaunchKernel(function, 1, &packed, sizeof packed, stream), 107016);
  EXPECT_OK(aclrtLaunchKernel(function, 1, onDevice, sizeof packed, stream));
  EXPECT_OK(aclrtSynchronizeStream(stream));
  EXPECT_EQ(read(sums + 1), 133);
}

TEST_F(Binary, AWrongLoadOptionIsRefused) {
  const auto loadWith = [&](aclrtBinaryLoadOption option, bool isListed = true) {
    return [this, option, isListed]() mutable {
      aclrtBinaryLoadOptions options{isListed ? &option : nullptr, 1};
      return aclrtBinaryLoadFromFile(KERNEL_BINARY, &options, &binary);
    };
  };
  constexpr auto kLazy = ACL_RT_BINARY_LOAD_OPT_LAZY_LOAD;
  constexpr auto kMagic = ACL_RT_BINARY_LOAD_OPT_MAGIC;
  EXPECT_TRUE(accepted(loadWith({kLazy, {1}})));
  EXPECT_TRUE(accepted(loadWith({kMagic, {ACL_RT_BINARY_MAGIC_ELF_VECTOR_CORE}})));
  EXPECT_TRUE(refused(loadWith({kLazy, {2}}), 107000, "isLazyLoad is 2"));
  EXPECT_TRUE(refused(loadWith({kMagic, {5}}), 107000, "magic 0x5"));
  EXPECT_TRUE(refused(loadWith({ACL_RT_BINARY_LOAD_OPT_CPU_KERNEL_MODE}), 107000, "AI CPU"));
  EXPECT_TRUE(refused(loadWith({}), 107000, "type 0"));
  EXPECT_TRUE(refused(loadWith({}, false), 100000, "options is null"));
}

TEST_F(Binary, EachAttributeOfALaunchIsTakenOrRefusedByName) {
  Packed packed{buffer(), 1, buffer(), 0};
  const auto launchWith = [&](const std::vector<aclrtLaunchKernelAttr>& attributes) {
    return [&, list = attributes]() mutable {
      aclrtLaunchKernelCfg config{list.data(), list.size()};
      const aclError code = aclrtLaunchKernelWithHostArgs(function, 1, stream, &config, &packed,
                                                          sizeof packed, nullptr, 0);
      return code == ACL_SUCCESS ? aclrtSynchronizeStream(stream) : code;
    };
  };
  const aclrtLaunchKernelAttr seconds{ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT, {.timeout = 1}};
  const aclrtLaunchKernelAttr microseconds{ACL_RT_LAUNCH_KERNEL_ATTR_TIMEOUT_US,
                                           {.timeoutUs = {1, 0}}};
  const auto engine = [](aclrtEngineType type) {
    return aclrtLaunchKernelAttr{ACL_RT_LAUNCH_KERNEL_ATTR_ENGINE_TYPE, {.engineType = type}};
  };
  EXPECT_TRUE(accepted(launchWith({microseconds, {ACL_RT_LAUNCH_KERNEL_ATTR_DATA_DUMP, {1}}})));
  EXPECT_TRUE(failed(launchWith({seconds, microseconds})(), 107000, "two timeouts"));
  EXPECT_TRUE(
      refused(launchWith({{ACL_RT_LAUNCH_KERNEL_ATTR_SCHEM_MODE, {2}}}), 107000, "schemMode"));
  EXPECT_TRUE(refused(launchWith({engine(ACL_RT_ENGINE_TYPE_AIC)}), 207000, "engine type"));
  EXPECT_TRUE(failed(launchWith({engine(ACL_RT_ENGINE_TYPE_AIV)})(), 207000, "not modelled"));

  const FindingClaim claim("runaway");
  EXPECT_OK(aclrtBinaryGetFunction(binary, "spin", &function));
  EXPECT_TRUE(failed(launchWith({microseconds})(), 507034, "passed its timeout"));
}

TEST_F(Binary, AnythingElseIsRefusedByName) {
  EXPECT_TRUE(failed(aclrtBinaryGetFunction(binary, "sub", &function), 507027, "it has add"));
  EXPECT_TRUE(
      failed(aclrtBinaryLoadFromFile("/no/such.o", nullptr, &binary), 100003, "/no/such.o"));
  EXPECT_TRUE(failed(aclrtBinaryLoadFromFile("/dev/null", nullptr, &binary), 100003, "ELF"));
  EXPECT_TRUE(failed(aclrtBinaryLoadFromFile(OTHER_LIBRARY, nullptr, &binary), 100003,
                     "not a kernel binary"));
  std::ostringstream file;
  file << std::ifstream(KERNEL_BINARY).rdbuf();
  const std::string image = file.str();
  EXPECT_EQ(aclrtBinaryLoadFromData(image.data(), image.size() / 2, nullptr, &binary), 100003);
  EXPECT_OK(aclrtBinaryLoadFromData(image.data(), image.size(), nullptr, &binary));
}

}  // namespace
}  // namespace foothill::test
