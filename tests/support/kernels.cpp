#include "support/kernels.h"

#include <hwy/targets.h>

#include <algorithm>
#include <cstring>

#include "foothill/device/core.h"
#include "foothill/finding_claim.h"
#include "foothill/launcher/executor.h"
#include "support/scoped_settings.h"

namespace foothill::test {
namespace {

using device::Core;
using device::kLocalSpaceCount;
using device::Space;

struct Written {
  Space space;
  uint64_t offset;
  uint64_t bytes;
};

thread_local std::vector<Written>* audit = nullptr;

struct WriteRecorder : device::CoreObserver, device::LaunchObserver {
  std::unique_ptr<CoreObserver> observe(Core& /*core*/) override {
    return std::make_unique<WriteRecorder>();
  }
  void onSync(const device::Sync& /*sync*/, isa::Site /*at*/) override {}
  void onInstruction(const device::Instruction& instruction) override {
    if (audit == nullptr) return;
    for (const device::Access& access : instruction.accesses) {
      if (access.space == Space::Global || !writes(access.kind)) continue;
      access.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
        audit->push_back({access.space, access.address + offset, bytes});
      });
    }
  }
};

std::span<std::byte> memoryOf(Space space) {
  const Core& core = Core::current();
  return {core.memory().base(space), core.chip().capacity(space)};
}

}  // namespace

Outcome tryKernel(const std::function<void()>& kernel, const Launching& how) {
  const ScopedSettings settings(how.chip, how.threads);
  device::settings().strict = how.strict;
  device::settings().checkFinite = how.checkFinite;
  const device::ObserverRegistration recorder(
      [](device::Launch&) { return std::make_unique<WriteRecorder>(); });
  const FindingClaim claim;
  const KernelEntry entry = [](const void* body) {
    (*static_cast<const std::function<void()>*>(body))();
  };
  const Kernel described{"test",  {},      how.type,     entry,
                         nullptr, nullptr, how.autoSync, how.typeDeclared};
  const bool stopped =
      launcher::execute({described, {how.blocks, nullptr}, &kernel, device::Entry::Cpu})
          .has_value();

  Outcome outcome{{}, claim.text(), stopped};
#define FINDING_KIND(name, id, verdict) \
  if (claim.count(id) != 0) outcome.kinds.emplace_back(id);
#include "foothill/device/finding_kinds.def"
#undef FINDING_KIND
  std::ranges::sort(outcome.kinds);
  return outcome;
}

void runKernel(const std::function<void()>& kernel, const Launching& how) {
  const Outcome outcome = tryKernel(kernel, how);
  EXPECT_TRUE(outcome.kinds.empty()) << outcome.text;
}

testing::AssertionResult found(const Outcome& outcome, const std::string& kind,
                               const std::vector<std::string>& phrases) {
  if (outcome.kinds != std::vector{kind}) {
    return testing::AssertionFailure() << "expected only " << kind << ", and got:\n"
                                       << outcome.text;
  }
  for (const std::string& phrase : phrases) {
    if (outcome.text.find(phrase) == std::string::npos) {
      return testing::AssertionFailure() << "no \"" << phrase << "\" in:\n" << outcome.text;
    }
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult warned(const Outcome& outcome, const std::string& kind,
                                const std::vector<std::string>& phrases) {
  if (outcome.stopped || outcome.text.find("error: ") != std::string::npos) {
    return testing::AssertionFailure() << "expected only a warning, and got:\n" << outcome.text;
  }
  return found(outcome, kind, phrases);
}

testing::AssertionResult wentOn(const Outcome& outcome, const std::string& kind,
                                const std::vector<std::string>& phrases) {
  if (outcome.stopped || outcome.text.find("error: ") == std::string::npos) {
    return testing::AssertionFailure() << "expected an error and no stop, and got:\n"
                                       << outcome.text;
  }
  return found(outcome, kind, phrases);
}

std::span<std::byte> onChip(Space space) {
  const std::span<std::byte> memory = memoryOf(space);
  const auto bytes = static_cast<uint32_t>(memory.size());
  Core::current().memory().markUsed(space, bytes);
  Core::current().emit(device::PointerTaken{space, 0, bytes}, {});
  return memory;
}

void auditFootprints(const std::function<void()>& instructions) {
  // Static, so that a fault, which abandons the kernel's stack, leaks nothing.
  thread_local std::array<std::string, kLocalSpaceCount> expected;
  thread_local std::vector<Written> written;
  const auto contents = [](size_t space) {
    const std::span<std::byte> memory = memoryOf(static_cast<Space>(space));
    return std::string_view(reinterpret_cast<const char*>(memory.data()), memory.size());
  };
  for (size_t space = 0; space < kLocalSpaceCount; ++space) expected[space] = contents(space);
  written.clear();
  audit = &written;
  instructions();
  audit = nullptr;

  for (const auto& [space, offset, bytes] : written) {
    std::memcpy(&expected[static_cast<size_t>(space)][offset], &memoryOf(space)[offset], bytes);
  }
  for (size_t space = 0; space < kLocalSpaceCount; ++space) {
    if (expected[space] == contents(space)) continue;
    const auto first = std::ranges::mismatch(expected[space], contents(space)).in1;
    ADD_FAILURE() << nameOf(static_cast<Space>(space)) << " byte "
                  << first - expected[space].begin() << " changed outside the reported footprint";
  }
}

void forEachSimdTarget(const std::function<void()>& test) {
  hwy::SetSupportedTargetsForTest(0);
  const int64_t targets = hwy::SupportedTargets();
  for (int64_t rest = targets; rest != 0; rest &= rest - 1) {
    const int64_t target = rest & -rest;
    SCOPED_TRACE(hwy::TargetName(target));
    // With the weaker targets too, so that one that was not built falls back to the next.
    hwy::SetSupportedTargetsForTest(rest);
    test();
  }
  hwy::SetSupportedTargetsForTest(0);
}

}  // namespace foothill::test
