#include "timeline/verdict.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <span>

#include "timeline/rates.h"

namespace foothill::timeline {
namespace {

// Shares of the time. A smaller loss is within the model's error.
constexpr double kWorthAdvice = 0.1;
constexpr double kSaturated = 0.85;

double ratio(uint64_t part, uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::string percent(double share) { return fmt::format("{:.0f}%", 100 * share); }

double memoryShare(const Profile& profile) {
  return std::min(1.0, ratio(profile.memoryBusy, profile.length));
}

/// Then neither more overlap nor more cores can help.
bool isBandwidthBound(const Profile& profile) {
  return std::max(memoryShare(profile), ratio(profile.l2Busy, profile.length)) >= kSaturated;
}

/// The line that loses most in some way, if all lines together lose enough.
template <class Loss>
std::optional<std::pair<const Line*, double>> worstLine(const Profile& profile, Loss loss) {
  const auto share = [&](const Line& line) { return line.share(std::invoke(loss, line)); };
  double total = 0;
  for (const Line& line : profile.lines) total += share(line);
  if (total < kWorthAdvice) return {};
  return std::pair(&*std::ranges::max_element(profile.lines, {}, share), std::min(total, 1.0));
}

std::optional<Advice> singleBuffer(const Profile& profile) {
  const auto worst = worstLine(
      profile, [](const Line& line) { return line.calls > 2 * line.cores ? line.refillWaits : 0; });
  if (!worst || isBandwidthBound(profile)) return {};
  return Advice{
      "single-buffer", worst->first,
      fmt::format("for {} of a core's time no load can start, because the last one's buffer "
                  "is still in use; with a second buffer, loading overlaps the rest",
                  percent(worst->second))};
}

std::optional<Advice> smallTransfers(const Profile& profile) {
  constexpr uint64_t kSmallBytes = 4096;
  const double rate = profile.chip->memory.coreBytes;
  const auto worst = worstLine(profile, [=](const Line& line) -> Cycles {
    const bool isSmall = line.globalBytes != 0 && line.globalBytes < kSmallBytes * line.calls;
    const auto atFullRate = static_cast<Cycles>(static_cast<double>(line.globalBytes) / rate);
    const bool couldMerge = line.calls > 2 * line.cores && line.pieces == 0;
    return isSmall && couldMerge && line.busy > 2 * atFullRate ? line.busy - atFullRate : 0;
  });
  if (!worst || isBandwidthBound(profile)) return {};
  const Line& line = *worst->first;
  return Advice{"small-transfers", &line,
                fmt::format("'{}' moves {} at a time, so most of its time is latency; transfers "
                            "need about 16 KiB to approach the full rate",
                            line.call, describeSize(line.globalBytes / line.calls))};
}

std::optional<Advice> misalignedRows(const Profile& profile) {
  const auto worst = worstLine(profile, &Line::misalignment);
  if (!worst) return {};
  return Advice{
      "misaligned-rows", worst->first,
      fmt::format("rows that straddle {0}-byte lines of global memory take {1} of a core's "
                  "time; start them at multiples of {0} bytes",
                  kCoreTiming.lineBytes, percent(worst->second))};
}

std::optional<Advice> bankConflict(const Profile& profile) {
  const auto worst = worstLine(profile, &Line::bankConflicts);
  const auto hidesThem = [](const PipeLoad& load) {
    return load.pipe != Pipe::V && load.working >= kSaturated;
  };
  if (!worst) return {};
  const char* cure =
      worst->first->pieces != 0
          ? "pad the rows of the array, so that the lanes of a warp reach different banks"
          : "place sources an odd multiple of 256 bytes apart, and keep block strides odd";
  const char* gain = std::ranges::any_of(pipeLoads(profile), hidesThem)
                         ? ", though the gain is small while another pipe is the limit"
                         : "";
  return Advice{"bank-conflict", worst->first,
                fmt::format("operands that meet in UB's banks hold pipe V for {} of a core's time, "
                            "most of all in '{}'; {}{}",
                            percent(worst->second), worst->first->call, cure, gain)};
}

std::optional<Advice> scatteredAccesses(const Profile& profile) {
  // Neighbours that only start in the middle of a line need up to twice as many.
  const auto worst = worstLine(profile, [](const Line& line) {
    return line.pieces > 2 * line.leastPieces ? line.scattering : 0;
  });
  if (!worst) return {};
  const Line& line = *worst->first;
  return Advice{
      "scattered-accesses", &line,
      fmt::format("this {} touches {:.0f} times as many 128-byte lines as its bytes "
                  "need, and scattered accesses take {} of a core's time; give "
                  "neighbouring threads neighbouring addresses, or rearrange the data in UB",
                  line.call, ratio(line.pieces, line.leastPieces), percent(worst->second))};
}

std::optional<Advice> needlessBarrier(const Profile& profile) {
  const auto worst = worstLine(profile, [](const Line& line) {
    return line.pipe == Pipe::All && !line.ordersAccesses ? line.waited : 0;
  });
  if (!worst) return {};
  return Advice{"needless-barrier", worst->first,
                "this barrier stops every pipe, yet in this run flags and queues already order "
                "all accesses around it"};
}

/// Each kind of core has nothing to do while the other works. If one of them is always at work,
/// more overlap cannot help.
std::optional<Advice> takingTurns(const Profile& profile) {
  const size_t perBlock = profile.coresPerBlock;
  Cycles time = 0;
  Cycles cubeIdle = 0;
  Cycles vectorIdle = 0;
  for (size_t first = 0; perBlock > 1 && first < profile.cores.size(); first += perBlock) {
    const std::span block = std::span(profile.cores).subspan(first, perBlock);
    const Cycles end = std::ranges::max(block, {}, &CoreRun::end).end;
    const auto idleOf = [=](const CoreRun& core) { return core.turnWaits + end - core.end; };
    time += end - block[0].begin;
    cubeIdle += idleOf(block[0]);
    vectorIdle += idleOf(std::ranges::min(block.subspan(1), {}, idleOf));
  }
  if (ratio(std::min(cubeIdle, vectorIdle), time) < kWorthAdvice || isBandwidthBound(profile)) {
    return {};
  }
  const auto shareOf = [](const Line& line) { return line.share(line.turnWaits); };
  return Advice{
      "taking-turns", &*std::ranges::max_element(profile.lines, {}, shareOf),
      fmt::format("cube and vector cores take turns: pipe M stands idle for {} of a block's time, "
                  "and pipe V for {} of it, each while the other kind of core works; pass results "
                  "on tile by "
                  "tile through two or more buffers, so that both can work at once",
                  percent(ratio(cubeIdle, time)), percent(ratio(vectorIdle, time)))};
}

std::optional<Advice> idleCores(const Profile& profile) {
  constexpr double kWellUsed = 0.75;
  // More cores take longer to launch.
  constexpr double kLeastMicroseconds = 10;
  Cycles worked = 0;
  for (const CoreRun& core : profile.cores) worked += core.end - core.begin;
  const double used = ratio(worked, profile.length * profile.blocksPerWave * profile.coresPerBlock);
  if (used > kWellUsed || isBandwidthBound(profile) ||
      profile.microseconds(profile.length) < kLeastMicroseconds) {
    return {};
  }
  return Advice{"idle-cores", nullptr,
                fmt::format("the chip's cores are idle for {} of the run; it runs {} blocks at "
                            "once, so share the work evenly among that many",
                            percent(1 - used), profile.blocksPerWave)};
}

}  // namespace

std::vector<PipeLoad> pipeLoads(const Profile& profile) {
  std::vector<PipeLoad> loads;
  for (const bool ofCube : {true, false}) {
    Cycles time = 0;
    ByPipe<Cycles> busy{};
    ByPipe<Cycles> waits{};
    for (const CoreRun& core : profile.cores) {
      if ((core.id.type == isa::AIC) != ofCube) continue;
      time += core.end - core.begin;
      waits.of(Pipe::Fix) += core.unitFlagWaits;
      for (size_t pipe = 0; pipe < busy.size(); ++pipe) busy[pipe] += core.busy[pipe];
    }
    const char* cores = profile.coresPerBlock == 1 ? "" : ofCube ? "cube " : "vector ";
    for (size_t pipe = 0; pipe < busy.size(); ++pipe) {
      if (busy[pipe] == 0) continue;
      loads.push_back(
          {cores, Pipe(pipe), ratio(busy[pipe], time), ratio(busy[pipe] - waits[pipe], time)});
    }
  }
  return loads;
}

std::string describeEstimate(const Profile& profile) {
  return fmt::format("estimated {:.2f} us on {}, with {} block{}", profile.duration(),
                     profile.chip->name, profile.blocks, profile.blocks == 1 ? "" : "s");
}

std::string describeTrust(const Profile& profile) {
  return fmt::format("All times are estimates from a model{}",
                     profile.chip->memory.calibrated ? " that was fitted to published measurements."
                                                     : " that is uncalibrated for this chip.");
}

std::string describeLimit(const Profile& profile) {
  const std::vector<PipeLoad> loads = pipeLoads(profile);
  if (loads.empty()) return "limited by the launch alone";
  const PipeLoad& busiest = *std::ranges::max_element(loads, {}, &PipeLoad::working);
  const std::string pipe = fmt::format("{}pipe {}", busiest.cores, device::nameOf(busiest.pipe));
  if (profile.launchMicroseconds > profile.microseconds(profile.length)) {
    return fmt::format("limited by the launch, which takes {:.2f} us, and then by {}",
                       profile.launchMicroseconds, pipe);
  }
  const bool computes = busiest.pipe == Pipe::M || busiest.pipe == Pipe::V;
  if (isBandwidthBound(profile) && !(computes && busiest.working >= kSaturated)) {
    return fmt::format("limited by the bandwidth of {}; {} is the busiest",
                       profile.memoryBusy > profile.l2Busy ? "global memory" : "L2", pipe);
  }
  return fmt::format("limited by {}{}", pipe, busiest.working < kSaturated ? " and by waits" : "");
}

std::string describeTraffic(const Profile& profile) {
  return fmt::format("{} read ({} of that from L2), {} written; busy for {} of the run",
                     describeSize(profile.bytesRead),
                     percent(ratio(profile.bytesFromL2, profile.bytesRead)),
                     describeSize(profile.bytesWritten), percent(memoryShare(profile)));
}

std::string describeCut(const Profile& profile) {
  Cycles grain = 0;
  for (const Track& track : profile.tracks) grain = std::max(grain, track.grain);
  if (grain == 0 && profile.tracks.size() == profile.coresUsed) return {};
  const std::string merged =
      grain == 0 ? ""
                 : fmt::format(", in slices that each sum up to {:.3g} us of a pipe",
                               profile.microseconds(grain));
  return fmt::format(
      "The trace shows the whole run of {} of the {} core{}{} (FOOTHILL_TRACE_EVENTS sets its "
      "size).",
      profile.tracks.size(), profile.coresUsed, profile.coresUsed == 1 ? "" : "s", merged);
}

std::string describeSize(uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} bytes", bytes);
  auto amount = static_cast<double>(bytes) / 1024;
  const char* prefix = "KMGTPE";
  for (; amount >= 1024; amount /= 1024) ++prefix;
  return fmt::format("{:.4g} {}iB", amount, *prefix);
}

std::vector<Advice> advise(const Profile& profile) {
  std::vector<Advice> all;
  for (const auto rule : {takingTurns, singleBuffer, smallTransfers, misalignedRows, bankConflict,
                          scatteredAccesses, needlessBarrier, idleCores}) {
    if (auto advice = rule(profile)) all.push_back(std::move(*advice));
  }
  return all;
}

}  // namespace foothill::timeline
