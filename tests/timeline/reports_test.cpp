// What the summary and the trace tell the reader.
#include <sstream>

#include "foothill/device/core.h"
#include "foothill/device/operation.h"
#include "timeline/profiles.h"

namespace foothill::test {
namespace {

using device::Space;
using timeline::Span;

/// The cube core fills one of `buffers` for each tile, and its vector cores use it up.
Body passingTiles(uint32_t buffers) {
  return [=] {
    constexpr uint32_t kTiles = 16;
    for (uint32_t tile = 0; tile < kTiles; ++tile) {
      if (g_coreType == AIC) {
        if (tile >= buffers) CrossCoreWaitFlag(1);
        for (uint32_t step = 0; step < 8; ++step) {
          Mmad(LocalTensor<float>(TPosition::CO1, 0, 128 * 256),
               LocalTensor<half>(TPosition::A2, 0, 128 * 64),
               LocalTensor<half>(TPosition::B2, 0, 256 * 64),
               MmadParams(128, 256, 64, 0, false, true));
        }
        CrossCoreSetFlag<2, PIPE_M>(0);
      } else {
        CrossCoreWaitFlag(0);
        compute(60);
        if (tile + buffers < kTiles) CrossCoreSetFlag<2, PIPE_V>(1);
      }
    }
  };
}

constexpr Launching kMixed{.type = isa::KernelType::Mix1To2};

TEST(Reports, SayWhenCubeAndVectorCoresTakeTurns) {
  const Profile inTurns = profileOf(passingTiles(1), kMixed);
  const Profile together = profileOf(passingTiles(2), kMixed);
  EXPECT_GT(inTurns.length, 1.5 * together.length);
  EXPECT_TRUE(advises(inTurns, "taking-turns"));
  EXPECT_FALSE(advises(together, "taking-turns"));
}

TEST(Reports, SayWhatPercentagesAreSharesOf) {
  const AddKernel add;
  std::istringstream lines(renderSummary(profileOf(add.with(256, 1), {.blocks = 2})));
  std::string heading;
  uint32_t seen = 0;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with(':')) heading = line;
    for (size_t at = 0; (at = line.find('%', at + 1)) != std::string::npos; ++seen) {
      const bool isBar = at + 1 == line.size();
      EXPECT_TRUE(isBar ? heading.ends_with("shares of their cores' time:")
                        : line.compare(at, 5, "% of ") == 0)
          << line;
    }
  }
  EXPECT_GE(seen, 8);
}

/// The times under a title of the summary.
std::vector<double> listed(const Profile& profile, const std::string& title) {
  const std::string summary = renderSummary(profile);
  std::istringstream rows(summary.substr(summary.find('\n', summary.find(title))));
  std::vector<double> times;
  std::string rest;
  for (double time = 0; rows >> time && std::getline(rows, rest);) times.push_back(time);
  return times;
}

TEST(Reports, SortTheirListsByTheTimesThatTheyShow) {
  // The short block's one line has all of its time, and each of the other's a part.
  const Body kernel = [] {
    if (GetBlockIdx() == 0) return compute(10);
    for (int count = 0; count < 30; ++count) Exp(inUb(0, 4096), inUb(0, 4096), 4096);
    for (int count = 0; count < 40; ++count) Ln(inUb(0, 4096), inUb(0, 4096), 4096);
  };
  const std::vector<double> times = listed(profileOf(kernel, {.blocks = 2}), "cost most");
  EXPECT_EQ(times.size(), 3);
  EXPECT_TRUE(std::ranges::is_sorted(times, std::greater()));
}

TEST(Reports, HaveNoWaitThatIsLongerThanTheKernel) {
  const AddKernel add;
  for (const Profile& profile :
       {profileOf(passingTiles(1), kMixed), profileOf(add.with(512, 1, true), {.blocks = 128})}) {
    const std::vector<double> waits = listed(profile, "wait most");
    ASSERT_FALSE(waits.empty());
    EXPECT_GT(waits[0], 0);
    for (const timeline::Line& line : profile.lines) EXPECT_LE(line.waited, line.coreTime);
  }
}

TEST(Reports, TraceTheWholeRunOfAFewCores) {
  const AddKernel add;
  const Profile whole = profileOf(add.with(4096, 2), {.blocks = 8});
  EXPECT_EQ(whole.tracks.size(), 8);
  const Profile fewer = profileOf(add.with(4096, 2), {.blocks = 8}, {.spans = 1000});
  ASSERT_EQ(fewer.tracks.size(), 3);
  EXPECT_EQ(fewer.tracks[2].spans.size(), whole.tracks[2].spans.size());

  const Profile merged = profileOf(add.with(4096, 2), {.blocks = 8}, {.spans = 100});
  EXPECT_EQ(renderPipeUtilization(merged), renderPipeUtilization(whole));
  ASSERT_EQ(merged.tracks.size(), 2);
  EXPECT_LE(merged.tracks[0].spans.size(), 50);
  Cycles loading = 0;
  Cycles end = 0;
  for (const Span& span : merged.tracks[0].spans) {
    if (span.pipe != Pipe::Mte2) continue;
    EXPECT_GE(span.begin, end);
    end = span.end;
    loading += span.end - span.begin;
  }
  EXPECT_EQ(loading, busy(whole, Pipe::Mte2));
  EXPECT_GT(end, 0.9 * whole.cores[0].end);
  for (const auto render : {timeline::renderSummary, timeline::renderTrace, timeline::renderHtml}) {
    EXPECT_NE(render(merged).find("2 of the 8 cores, in slices"), std::string::npos);
    EXPECT_NE(render(fewer).find("3 of the 8 cores ("), std::string::npos);
    EXPECT_EQ(render(whole).find("of the 8 cores"), std::string::npos);
  }
}

/// As a SIMT function would tell it: 1,024 warps read a float for each lane, and write it.
Profile profileOfThreads(Space target, uint64_t piecesOfEachWrite) {
  constexpr uint64_t kRequests = 1024;
  const auto traffic = [](uint32_t line, Space space, device::AccessKind kind, uint64_t pieces) {
    return device::ThreadTraffic{.site = isa::Site("kernel.asc", line),
                                 .space = space,
                                 .kind = kind,
                                 .accesses = 32 * kRequests,
                                 .bytes = 128 * kRequests,
                                 .requests = kRequests,
                                 .pieces = pieces * kRequests,
                                 .distinctBytes = 128 * kRequests};
  };
  const Body kernel = [&] {
    const device::ThreadTraffic places[] = {
        traffic(11, Space::Global, device::AccessKind::Read, 1),
        traffic(12, target, device::AccessKind::Write, piecesOfEachWrite)};
    const device::ThreadWork work{.threads = 2048, .traffic = places};
    device::Instruction function{catalog::calls::kCopy, Pipe::V, device::Flow::Mixed,
                                 isa::Site("kernel.asc", 30)};
    function.threadWork = &work;
    device::Core::current().emit(function);
  };
  return profileOf(kernel, {.chip = "Ascend950PR_9599"});
}

TEST(Reports, NameTheLineWhoseThreadsAreScattered) {
  const Profile together = profileOfThreads(Space::Global, 1);
  const Profile scattered = profileOfThreads(Space::Global, 32);
  EXPECT_GT(scattered.length, 5 * together.length);
  EXPECT_NE(
      renderSummary(scattered).find("kernel.asc:12: advice: this SIMT store to GM touches 32"),
      std::string::npos);
  EXPECT_FALSE(advises(together, "scattered-accesses"));
  EXPECT_FALSE(advises(profileOfThreads(Space::Global, 2), "scattered-accesses"));
  EXPECT_TRUE(advises(profileOfThreads(Space::Ub, 16), "bank-conflict"));
  EXPECT_EQ(together.bytesRead, 128 * KiB);
  EXPECT_NE(renderTrace(together).find("SIMT load from GM"), std::string::npos);
}

}  // namespace
}  // namespace foothill::test
