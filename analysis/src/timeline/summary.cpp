#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "foothill/analysis/timeline.h"
#include "timeline/verdict.h"

namespace foothill::timeline {
namespace {

std::string renderPipes(const Profile& profile) {
  constexpr size_t kBarLength = 40;
  const std::vector<PipeLoad> loads = pipeLoads(profile);
  std::string text = loads.empty() ? "" : "  pipes at work, as shares of their cores' time:\n";
  for (const PipeLoad& load : loads) {
    const std::string bar(std::lround(load.share * kBarLength), '#');
    text += fmt::format("  {:>{}}{:<4} {:.<{}} {:3.0f}%\n", load.cores, load.cores.empty() ? 0 : 7,
                        device::nameOf(load.pipe), bar, kBarLength, 100 * load.share);
  }
  return text;
}

std::string renderPeaks(const Profile& profile) {
  std::string text;
  for (size_t index = 0; index < profile.peakBytes.size(); ++index) {
    if (profile.peakBytes[index] == 0) continue;
    const auto space = static_cast<Space>(index);
    text += fmt::format("{}{} {} of {}", text.empty() ? "  peak use: " : ", ", nameOf(space),
                        describeSize(profile.peakBytes[index]),
                        describeSize(profile.chip->capacity(space)));
  }
  return text.empty() ? text : text + '\n';
}

std::string renderTopLines(const Profile& profile, std::string_view title, Cycles Line::* figure) {
  constexpr size_t kMostLines = 3;
  std::vector<const Line*> lines;
  for (const Line& line : profile.lines) {
    if (line.*figure != 0) lines.push_back(&line);
  }
  if (lines.empty()) return {};
  const auto timeOf = [&](const Line* line) {
    return profile.microseconds(line->*figure) / line->cores;
  };
  std::ranges::sort(lines, {}, [&](const Line* line) { return std::pair(-timeOf(line), line); });
  lines.resize(std::min(lines.size(), kMostLines));
  std::string text = fmt::format("  {}, for one core:\n", title);
  for (const Line* line : lines) {
    const char* wait = line->pipe == Pipe::All ? "barrier" : "wait";
    text += fmt::format("  {:10.2f} us  {}:{}  {} on {}\n", timeOf(line), line->file, line->number,
                        line->call.empty() ? wait : line->call, device::nameOf(line->pipe));
  }
  return text;
}

}  // namespace

std::string renderSummary(const Profile& profile) {
  std::string text = fmt::format("foothill: kernel '{}': {}\n  {}\n", profile.kernel,
                                 describeEstimate(profile), describeTrust(profile));
  text += renderPipes(profile);
  text +=
      fmt::format("  {}\n  global memory: {}\n", describeLimit(profile), describeTraffic(profile));
  text += renderPeaks(profile);
  text += renderTopLines(profile, "lines that cost most", &Line::busy);
  text += renderTopLines(profile, "lines that wait most", &Line::waited);
  for (const auto& [kind, line, advice] : advise(profile)) {
    const std::string where = line ? fmt::format("{}:{}", line->file, line->number) : "foothill";
    text += fmt::format("{}: advice: {} [{}]\n", where, advice, kind);
  }
  if (const std::string cut = describeCut(profile); !cut.empty()) text += "  " + cut + '\n';
  return text;
}

}  // namespace foothill::timeline
