#include "timeline/task_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <fstream>
#include <span>
#include <system_error>

#include "timeline/tables.h"

namespace foothill::timeline {
namespace {

namespace fs = std::filesystem;

// clang-format off
constexpr Column kCubeColumns[] = {{"mac", Pipe::M}, {"scalar", Pipe::S}, {"mte1", Pipe::Mte1},
                                   {"mte2", Pipe::Mte2}, {"fixpipe", Pipe::Fix}};
// clang-format on

struct TaskUnit {
  const char* timeColumn;
  Unit unit;
};

constexpr TaskUnit kUnits[] = {{"aicore_time(us)", {"aic", kCubeColumns, isa::AIV}},
                               {"aiv_time(us)", {"aiv", kVectorColumns, isa::AIC}}};

void write(const fs::path& path, const std::string& text, std::ios::openmode mode) {
  fs::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary | mode);
  file << text;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), path.string());
}

/// A launch knows only its kernel, which an operator names after its type: `add_custom` gives
/// `AddCustom`.
std::string operatorTypeOf(std::string_view kernel) {
  std::string type;
  bool startsWord = true;
  for (const unsigned char letter : kernel) {
    if (letter != '_') type += static_cast<char>(startsWord ? std::toupper(letter) : letter);
    startsWord = letter == '_';
  }
  return type;
}

const char* taskTypeOf(const Profile& profile) {
  if (profile.coresPerBlock > 1) return "MIX_AIC";
  return profile.cores.front().id.type == isa::AIV ? "AI_VECTOR_CORE" : "AI_CORE";
}

std::string summaryHeading() {
  std::string text =
      "Device_id,Model ID,Task ID,Stream ID,Op Name,OP Type,OP State,Task Type,"
      "Task Start Time(us),Task Duration(us),Task Wait Time(us),Block Dim,Mix Block Dim,"
      "HF32 Eligible,Input Shapes,Input Data Types,Input Formats,Output Shapes,Output Data Types,"
      "Output Formats,Context ID,";
  for (const auto& [timeColumn, unit] : kUnits) {
    text += fmt::format("{},{}_total_cycles,", timeColumn, unit.prefix);
    for (const Column& column : unit.columns) {
      text += fmt::format("{0}_{1}_time(us),{0}_{1}_ratio,", unit.prefix, column.name);
    }
    text += fmt::format("{}_icache_miss_rate,", unit.prefix);
  }
  return text + "cube_utilization(%),Source\n";
}

/// Times are those of an average core of the chip that took part.
std::string unitFields(const Profile& profile, const Unit& unit) {
  Cycles total = 0;
  uint64_t runs = 0;
  ByPipe<Cycles> busy{};
  for (const CoreRun& core : profile.cores) {
    if (core.id.type == unit.lacking) continue;
    ++runs;
    total += core.end - core.begin;
    for (const Column& column : unit.columns) busy.of(column.pipe) += core.busy.of(column.pipe);
  }
  const uint64_t blocksAtOnce = std::min(profile.blocks, profile.blocksPerWave);
  const double cores = std::max<uint64_t>(1, runs / profile.blocks * blocksAtOnce);
  std::string text = fmt::format("{:.3f},{},", profile.microseconds(total) / cores, total);
  for (const Column& column : unit.columns) {
    const Cycles cycles = busy.of(column.pipe);
    text += fmt::format("{:.3f},{:.3f},", profile.microseconds(cycles) / cores,
                        static_cast<double>(cycles) / std::max<Cycles>(1, total));
  }
  return text + "N/A,";
}

/// Their shapes, types and formats.
std::string tensorFields(const std::vector<device::OperatorLabel::Tensor>& tensors) {
  if (tensors.empty()) return "N/A,N/A,N/A";
  std::vector<std::string> shapes, types, formats;
  for (const auto& [shape, type, format] : tensors) {
    shapes.push_back(fmt::format("{}", fmt::join(shape, ",")));
    types.push_back(type);
    formats.push_back(format);
  }
  return fmt::format("\"{}\",{},{}", fmt::join(shapes, ";"), fmt::join(types, ";"),
                     fmt::join(formats, ";"));
}

std::string summaryRow(const Profile& profile, const device::OperatorLabel& label, uint64_t task,
                       double start) {
  std::string text =
      fmt::format("0,4294967295,{},0,{},{},N/A,{},{:.3f},{:.3f},0,{},{},N/A,{},{},N/A,", task,
                  csvField(label.name), csvField(label.type), taskTypeOf(profile), start,
                  profile.duration(), profile.blocks, profile.blocks * (profile.coresPerBlock - 1),
                  tensorFields(label.inputs), tensorFields(label.outputs));
  for (const TaskUnit& each : kUnits) text += unitFields(profile, each.unit);
  return text + fmt::format("N/A,{}\n", sourceOf(profile));
}

}  // namespace

void TaskTables::add(const Profile& profile, const device::OperatorLabel* given) {
  const device::OperatorLabel label =
      given != nullptr ? *given
                       : device::OperatorLabel{profile.kernel, operatorTypeOf(profile.kernel)};
  const std::lock_guard lock(mutex_);
  const std::string heading = tasks_ == 0 ? summaryHeading() : "";
  write(folder_ / fmt::format("op_summary_{}.csv", stamp_),
        heading + summaryRow(profile, label, tasks_, microseconds_),
        tasks_ == 0 ? std::ios::trunc : std::ios::app);

  const double time = profile.duration();
  ++tasks_;
  microseconds_ += time;
  Total& total = totals_[{label.type, taskTypeOf(profile)}];
  total = {total.count + 1, total.sum + time, total.count == 0 ? time : std::min(total.least, time),
           std::max(total.most, time)};
  write(folder_ / fmt::format("op_statistic_{}.csv", stamp_), statistics(sourceOf(profile)),
        std::ios::trunc);
}

std::string TaskTables::statistics(const char* source) const {
  std::string text =
      "Device_id,OP Type,Core Type,Count,Total Time(us),Min Time(us),Avg Time(us),Max Time(us),"
      "Ratio(%),Source\n";
  for (const auto& [kind, total] : totals_) {
    text += fmt::format("0,{},{},{},{:.3f},{:.3f},{:.3f},{:.3f},{:.3f},{}\n", csvField(kind.first),
                        kind.second, total.count, total.sum, total.least, total.sum / total.count,
                        total.most, 100 * total.sum / microseconds_, source);
  }
  return text;
}

}  // namespace foothill::timeline
