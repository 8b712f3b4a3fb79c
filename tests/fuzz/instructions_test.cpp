// Kernels of random instructions, on every chip, with the checker and the timeline watching.
#include "instructions.h"

#include <gtest/gtest.h>

#include "foothill/analysis/timeline.h"
#include "foothill/device/core.h"
#include "foothill/finding_claim.h"
#include "foothill/launcher/executor.h"
#include "seeds.h"
#include "support/scoped_settings.h"
#include "write_audit.h"

namespace foothill::fuzz {
namespace {

const std::array kFamiliesOfCalls = {vectorCalls(), copyCalls(), cubeCalls(), libraryCalls(),
                                     scalarCalls()};

std::vector<const Generator*> allGenerators() {
  std::vector<const Generator*> all;
  for (const std::span<const Generator> family : kFamiliesOfCalls) {
    for (const Generator& generator : family) all.push_back(&generator);
  }
  for (const Generator& generator : extendedCalls()) all.push_back(&generator);
  return all;
}

struct Step {
  const Generator* generator;
  uint64_t seed;
};

struct Program {
  const GlobalBuffers& buffers;
  std::vector<Step> steps;
  KernelType type = KernelType::Vector;
  uint32_t blocks = 1;
  uint32_t rounds = 1;  ///< the checker has short cuts for loops
  bool autoSync = true;
  mutable size_t latestStep = 0;
};

void runSteps(const void* arguments) {
  const auto& program = *static_cast<const Program*>(arguments);
  Locals locals;
  pipeBarrier(Pipe::All, {});  // a core gets its observers, and so its noise, at its first event
  openPipe(&locals, {});
  for (uint32_t done = 0; done < program.rounds * program.steps.size(); ++done) {
    const uint32_t index = done % program.steps.size();
    const auto [generator, seed] = program.steps[index];
    program.latestStep = index;
    noteStep(generator->name);
    Arguments any(seed, program.buffers, locals, Site(generator->name, index + 1));
    generator->call(any);
  }
}

struct Ending {
  bool stopped;
  std::string problems;
};

Ending launch(const Program& program, WriteAudit& audit) {
  const FindingClaim claim;
  const Kernel kernel{"random", {}, program.type, runSteps, nullptr, nullptr, program.autoSync};
  const auto fault = launcher::execute({kernel, {program.blocks, nullptr}, &program});
  Ending ending{fault.has_value(), audit.verdict()};
  if (showsCrash(claim.text())) ending.problems += claim.text();
  return ending;
}

/// One hundred seeds in seventeen are for the basic calls that only the 950 has.
bool isForExtendedCalls(uint64_t seed) { return seed / 100 % 17 == 15; }
/// As many are for its cube calls in mixed kernels, whose cores write each other's memories.
bool isForSharedMemories(uint64_t seed) { return seed / 100 % 17 == 16; }

/// Neighbouring seeds share a family, which spares mapping its memories anew.
const catalog::Chip& drawChip(Dice& dice, uint64_t seed) {
  if (isForExtendedCalls(seed) || isForSharedMemories(seed)) return *catalog::findChip("dav-3510");
  const catalog::Family& family = catalog::kFamilies[seed / 20 % catalog::kFamilyCount];
  const std::span<const catalog::Chip> chips = catalog::allChips();
  for (;;) {
    if (const catalog::Chip& chip = dice.of(chips); &chip.family == &family) return chip;
  }
}

Program drawProgram(Dice& dice, uint64_t seed, const GlobalBuffers& buffers) {
  Program program{buffers};
  std::span<const Generator> usual =
      isForExtendedCalls(seed) ? extendedCalls() : dice.of(kFamiliesOfCalls);
  if (isForSharedMemories(seed)) usual = cubeCalls();
  for (uint32_t left = dice.in(4, 12); left != 0; --left) {
    const std::span<const Generator> family = dice.oneIn(4) ? dice.of(kFamiliesOfCalls) : usual;
    program.steps.push_back({&dice.of(family), dice.bits()});
  }
  if (dice.oneIn(3)) program.steps.front().generator = &vectorCalls().front();  // the mask
  program.type = usual.data() == cubeCalls().data() ? KernelType::Cube : KernelType::Vector;
  if (isForSharedMemories(seed)) program.type = KernelType::Mix1To2;
  if (dice.oneIn(4)) program.type = dice.upTo(KernelType::Mix1To2);
  program.blocks = dice.oneIn(8) ? 2 : 1;
  program.rounds = dice.oneIn(4) ? dice.in(2, 12) : 1;
  program.autoSync = dice.flag();
  return program;
}

TEST(RandomInstructions, NeverCrashHangOrWriteWhatTheyDoNotAnnounce) {
  const std::vector<const Generator*> generators = allGenerators();
  WriteAudit audit;
  const device::ObserverRegistration profiler([](device::Launch& launch) {
    return timeline::observe(launch, {}, [](const timeline::Profile& profile) {
      if (renderSummary(profile).empty()) failSeed("the profile has no summary");
    });
  });
  forEachSeed(1700, [&](uint64_t seed) {
    Dice dice(seed);
    const test::ScopedSettings settings(drawChip(dice, seed).name, 1);
    device::settings().checkFinite = seed % 4 == 3;
    Program program = drawProgram(dice, seed, audit.buffers());
    // A fault ends the kernel, so it runs again without that step, until the rest is reached.
    while (!program.steps.empty()) {
      const Ending ending = launch(program, audit);
      if (!ending.problems.empty()) failSeed(ending.problems);
      if (!ending.stopped) break;
      program.steps.erase(program.steps.begin() +
                          std::min(program.latestStep, program.steps.size() - 1));
    }
    for (const Step& step : program.steps) {
      countAccepted(std::ranges::find(generators, step.generator) - generators.begin());
    }
  });
  for (size_t index = 0; index < generators.size(); ++index) {
    expectAccepted(index, generators[index]->name);
  }
}

TEST(RandomInstructions, TheAuditSeesEachKindOfStrayWrite) {
  static const GlobalBuffers* buffers = nullptr;
  static const auto flip = [](std::byte* byte) { *byte = ~*byte; };
  static const auto ub = [] { return device::Core::current().memory().base(device::Space::Ub); };
  const Generator strays[] = {
      {"byte 0x40 of UB", [](Arguments&) { flip(ub() + 64); }},
      {"raw pointer touches", [](Arguments&) { flip(ub() + (1 << 20)); }},
      {"of a buffer", [](Arguments&) { flip(buffers->live[1]); }},
      {"the page before a buffer", [](Arguments&) { flip(buffers->live[0] - 1); }},
      {"of host memory", [](Arguments&) { flip(buffers->host); }},
  };
  // In a child, as the other tests must fork before the library has any thread.
  forEachSeed(std::size(strays), [&](uint64_t seed) {
    const test::ScopedSettings settings("Ascend910B1", 1);
    WriteAudit audit;
    buffers = &audit.buffers();
    const Generator& stray = strays[seed % std::size(strays)];
    const Ending ending = launch({audit.buffers(), {{&stray, 0}}}, audit);
    if (ending.problems.find(stray.name) == std::string::npos) failSeed("it went unseen");
  });
}

}  // namespace
}  // namespace foothill::fuzz
