// The trace, and the data of the HTML report. Spans are too many to build a tree of them.
#include <fmt/compile.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "foothill/analysis/timeline.h"
#include "timeline/verdict.h"

namespace foothill::timeline {
namespace {

using nlohmann::json;

constexpr int kFormatVersion = 1;

constexpr std::string_view kPage =
#include "report_page.inc"
    ;

/// Names and source files may be in any encoding.
std::string textOf(const json& value) {
  return value.dump(-1, ' ', false, json::error_handler_t::replace);
}

/// Microseconds to four places, which tell cycles apart. Whole numbers print much faster.
struct TraceClock {
  uint32_t megahertz;

  uint64_t ticks(Cycles cycles) const { return cycles * 10000 / megahertz; }
  static std::string print(uint64_t ticks) {
    return fmt::format(FMT_COMPILE("{}.{:04}"), ticks / 10000, ticks % 10000);
  }
};

/// By Pipe, as the vendor's trace names them.
constexpr const char* kTraceNames[] = {"SCALAR", "VECTOR", "CUBE", "MTE1", "MTE2", "MTE3", "FIXP"};

std::string nameEvent(const char* what, size_t track, size_t pipe, const std::string& name) {
  return fmt::format(R"({{"ph":"M","name":"{}_name","pid":{},"tid":{},"args":{{"name":"{}"}}}})",
                     what, track, pipe, name);
}

/// The lines of each file that the kernel ran, and those around them. A row is [number, text, busy,
/// waited], with the times of its slowest pipe: pipes work and wait at once, so a sum could be
/// longer than the kernel.
json sourcesOf(const Profile& profile) {
  constexpr uint32_t kContext = 12;
  struct Times {
    double busy = 0;
    double waited = 0;
  };
  std::map<std::string, std::map<uint32_t, Times>> used;
  for (const Line& line : profile.lines) {
    Times& times = used[line.file][line.number];
    times.busy = std::max(times.busy, profile.microseconds(line.busy) / line.cores);
    times.waited = std::max(times.waited, profile.microseconds(line.waited) / line.cores);
  }
  json sources = json::array();
  for (const auto& [file, numbers] : used) {
    std::ifstream source(file);
    json rows = json::array();
    std::string text;
    for (uint32_t number = 1; std::getline(source, text); ++number) {
      const auto near = numbers.lower_bound(number > kContext ? number - kContext : 0);
      if (near == numbers.end()) break;
      if (near->first > number + kContext) continue;
      const Times times = numbers.contains(number) ? numbers.at(number) : Times{};
      rows.push_back(json::array({number, text, times.busy, times.waited}));
    }
    // The file may be gone, and the times are still worth showing.
    if (rows.empty()) {
      for (const auto& [number, times] : numbers) {
        rows.push_back(json::array({number, "", times.busy, times.waited}));
      }
    }
    sources.push_back({{"file", file}, {"rows", std::move(rows)}});
  }
  return sources;
}

json memoriesOf(const Profile& profile) {
  json memories = json::array();
  for (size_t index = 0; index < profile.peakBytes.size(); ++index) {
    if (profile.peakBytes[index] == 0) continue;
    const auto space = static_cast<Space>(index);
    json buffers = json::array();
    for (const Buffer& buffer : profile.buffers) {
      if (buffer.space == space) buffers.push_back({buffer.begin, buffer.end, buffer.line});
    }
    memories.push_back({{"name", nameOf(space)},
                        {"capacity", profile.chip->capacity(space)},
                        {"peak", profile.peakBytes[index]},
                        {"buffers", std::move(buffers)}});
  }
  return memories;
}

json reportOf(const Profile& profile) {
  json report{{"version", kFormatVersion},
              {"kernel", profile.kernel},
              {"megahertz", profile.chip->megahertz},
              {"estimate", describeEstimate(profile)},
              {"trust", describeTrust(profile)},
              {"limit", describeLimit(profile)},
              {"traffic", describeTraffic(profile)},
              {"cut", describeCut(profile)},
              {"sources", sourcesOf(profile)},
              {"memories", memoriesOf(profile)}};
  json& loads = report["loads"] = json::array();
  for (const PipeLoad& load : pipeLoads(profile)) {
    loads.push_back({{"cores", load.cores}, {"pipe", load.pipe}, {"share", load.share}});
  }
  json& advice = report["advice"] = json::array();
  for (const auto& [kind, line, text] : advise(profile)) {
    advice.push_back(
        {{"kind", kind}, {"line", line ? line - profile.lines.data() : -1}, {"text", text}});
  }
  json& lines = report["lines"] = json::array();
  for (const Line& line : profile.lines) {
    lines.push_back({{"file", line.file},
                     {"number", line.number},
                     {"call", line.call},
                     {"pipe", line.pipe},
                     {"busy", profile.microseconds(line.busy) / line.cores},
                     {"waited", profile.microseconds(line.waited) / line.cores}});
  }
  return report;
}

/// A span is [line, block, begin, end], and then the pipe and time of a flag that it waited for.
std::string tracksOf(const Profile& profile) {
  std::string text = "[";
  const auto out = std::back_inserter(text);
  for (const Track& track : profile.tracks) {
    fmt::format_to(out, R"({}{{"name":"{}","spans":[)", text.size() == 1 ? "" : ",", track.name);
    for (const Span& span : track.spans) {
      fmt::format_to(out, FMT_COMPILE("[{},{},{},{}"), span.line, span.block, span.begin, span.end);
      if (span.arrow) {
        fmt::format_to(out, FMT_COMPILE(",{},{}"), static_cast<int>(span.arrow->from),
                       span.arrow->setAt);
      }
      text += &span == &track.spans.back() ? "]" : "],";
    }
    text += "]}";
  }
  return text + ']';
}

}  // namespace

std::string renderTrace(const Profile& profile) {
  const json about{{"version", kFormatVersion},
                   {"kernel", profile.kernel},
                   {"estimate", describeEstimate(profile)},
                   {"note", describeTrust(profile)},
                   {"cut", describeCut(profile)}};
  std::string text = R"({"displayTimeUnit":"ns","otherData":)" + textOf(about);
  const auto out = std::back_inserter(text);

  std::vector<std::string> labels;
  labels.reserve(profile.lines.size());
  for (const Line& line : profile.lines) {
    labels.push_back(fmt::format(R"("name":{},"args":{{"code":{})", textOf(line.call),
                                 textOf(fmt::format("{}:{}", line.file, line.number))));
  }
  const TraceClock clock{profile.chip->megahertz};
  uint64_t arrows = 0;
  for (size_t index = 0; index < profile.tracks.size(); ++index) {
    const Track& track = profile.tracks[index];
    text += index == 0 ? ",\"traceEvents\":[\n" : ",\n";
    text += nameEvent("process", index, 0, track.name + " (estimate)");
    ByPipe<bool> isNamed{};
    for (const Span& span : track.spans) {
      const auto pipe = static_cast<size_t>(span.pipe);
      if (!std::exchange(isNamed[pipe], true)) {
        text += ",\n" + nameEvent("thread", index, pipe, kTraceNames[pipe]);
      }
      const uint64_t begin = clock.ticks(span.begin);
      const std::string start = TraceClock::print(begin);
      fmt::format_to(
          out,
          FMT_COMPILE(
              ",\n{{\"ph\":\"X\",\"pid\":{},\"tid\":{},\"ts\":{},\"dur\":{},{},\"block\":{}}}}}"),
          index, pipe, start, TraceClock::print(clock.ticks(span.end) - begin), labels[span.line],
          span.block);
      if (!span.arrow) continue;
      const auto putEnd = [&](char phase, size_t onPipe, const std::string& time) {
        fmt::format_to(
            out,
            FMT_COMPILE(",\n{{\"ph\":\"{}\",\"bp\":\"e\",\"cat\":\"flag\",\"name\":\"flag\","
                        "\"id\":{},\"pid\":{},\"tid\":{},\"ts\":{}}}"),
            phase, arrows, index, onPipe, time);
      };
      ++arrows;
      // Viewers tie an arrow to the span that holds its time.
      putEnd('s', static_cast<size_t>(span.arrow->from),
             TraceClock::print(clock.ticks(span.arrow->setAt - 1)));
      putEnd('f', pipe, start);
    }
  }
  return text + "\n]}\n";
}

std::string renderHtml(const Profile& profile) {
  std::string data = R"({"tracks":)" + tracksOf(profile) + ',';
  // With no '<' in it, nothing can end the script element that holds it.
  for (const char letter : textOf(reportOf(profile)).substr(1)) {
    if (letter == '<') {
      data += "\\u003c";
    } else {
      data += letter;
    }
  }
  constexpr std::string_view kPlace = "PROFILE_DATA";
  return std::string(kPage).replace(kPage.find(kPlace), kPlace.size(), data);
}

}  // namespace foothill::timeline
