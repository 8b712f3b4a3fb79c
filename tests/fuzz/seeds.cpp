#include "seeds.h"

#include <fmt/core.h>
#include <gtest/gtest.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cinttypes>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <optional>

namespace foothill::fuzz {
namespace {

constexpr int kMostFailures = 20;

struct Range {
  uint64_t first;
  uint64_t end;
};
std::optional<Range> chosenSeeds;
unsigned patienceSeconds = 120;

/// What a child leaves for its parent.
struct Progress {
  uint64_t seed;
  std::array<char, 64> step;
  std::array<uint64_t, 256> accepted;
  bool ranMany;
};

Progress& progress() {
  static void* shared =
      mmap(nullptr, sizeof(Progress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  return *static_cast<Progress*>(shared);
}

/// Returns how the child ended, as `waitpid` gives it.
int runInChild(Range seeds, const std::function<void(uint64_t)>& run) {
  std::fflush(nullptr);
  const pid_t child = fork();
  if (child == 0) {
    // Kernels print.
    if (std::freopen("/dev/null", "w", stdout) == nullptr) failSeed("cannot open /dev/null");
    for (uint64_t seed = seeds.first; seed < seeds.end; ++seed) {
      progress().seed = seed;
      alarm(patienceSeconds);
      run(seed);
    }
    _exit(0);
  }
  int status = -1;
  EXPECT_TRUE(child > 0 && waitpid(child, &status, 0) == child) << std::strerror(errno);
  return status;
}

bool readOption(const char* option) {
  Range seeds{};
  const int given = std::sscanf(option, "--seeds=%" SCNu64 "-%" SCNu64, &seeds.first, &seeds.end);
  if (given < 1) return std::sscanf(option, "--patience=%u", &patienceSeconds) == 1;
  chosenSeeds = {seeds.first, (given == 1 ? seeds.first : seeds.end) + 1};
  return chosenSeeds->first < chosenSeeds->end;
}

}  // namespace

void forEachSeed(uint64_t usualCount, const std::function<void(uint64_t)>& run) {
  Range seeds = chosenSeeds.value_or(Range{0, usualCount});
  progress() = {.ranMany = seeds.end - seeds.first >= usualCount};
  if (seeds.end - seeds.first == 1) return run(seeds.first);
  for (int failures = 0; seeds.first < seeds.end && failures < kMostFailures; ++failures) {
    const int status = runInChild(seeds, run);
    if (status == 0) return;
    const char* end = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "a failure";
    ADD_FAILURE() << fmt::format("--seeds={} ends at '{}' with: {}", progress().seed,
                                 progress().step.data(),
                                 WTERMSIG(status) == SIGALRM ? "a hang" : end);
    seeds.first = progress().seed + 1;
  }
}

void noteStep(std::string_view name) {
  auto& step = progress().step;
  step[name.copy(step.data(), step.size() - 1)] = '\0';
}

void countAccepted(size_t index) { ++progress().accepted.at(index); }

void expectAccepted(size_t index, std::string_view name) {
  testing::Test::RecordProperty(std::string(name), std::to_string(progress().accepted.at(index)));
  if (!progress().ranMany) return;
  EXPECT_NE(progress().accepted.at(index), 0U) << "every '" << name << "' was refused";
}

bool showsCrash(std::string_view findings) {
  constexpr std::array kSigns = {"[crash]", "raw pointer touches", "kernel aborts", "kernel threw"};
  return std::ranges::any_of(kSigns,
                             [&](auto sign) { return findings.find(sign) != findings.npos; });
}

void failSeed(std::string_view problem) {
  fmt::print(stderr, "{}: {}\n", progress().step.data(), problem);
  _exit(1);
}

}  // namespace foothill::fuzz

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  for (int index = 1; index < argc; ++index) {
    if (foothill::fuzz::readOption(argv[index])) continue;
    fmt::print(stderr, "bad option '{}'; there are --seeds=FIRST[-LAST] and --patience=SECONDS\n",
               argv[index]);
    return 2;
  }
  return RUN_ALL_TESTS();
}
