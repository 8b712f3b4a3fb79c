// Which launches are modelled, and where their results go: to files, or to claims.
#include <fmt/core.h>
#include <fnmatch.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cerrno>
#include <cstdio>
#include <ctime>
#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <sstream>
#include <system_error>

#include "foothill/analysis/timeline.h"
#include "foothill/base/fork.h"
#include "foothill/device/claim.h"
#include "foothill/device/settings.h"
#include "foothill/isa/run_mode.h"
#include "timeline/task_tables.h"
#include "timeline/verdict.h"

namespace foothill::timeline {
namespace {

namespace fs = std::filesystem;

void writeFile(const fs::path& path, const std::string& text) {
  fs::create_directories(path.parent_path());
  std::ofstream file(path, std::ios::binary);
  file << text;
  file.close();
  if (!file) throw std::system_error(errno, std::generic_category(), path.string());
}

void writeProfile(const Profile& profile, const fs::path& folder) {
  std::fputs(renderSummary(profile).c_str(), stderr);
  writeFile(folder / "OpBasicInfo.csv", renderOpBasicInfo(profile));
  writeFile(folder / "PipeUtilization.csv", renderPipeUtilization(profile));
  writeFile(folder / "simulator/trace.json", renderTrace(profile));
  writeFile(folder / "report.html", renderHtml(profile));
  fmt::print(stderr, "  report: {}\n", (folder / "report.html").string());
}

std::string timeStamp() {
  const std::time_t now = std::time(nullptr);
  std::tm local{};
  std::array<char, 16> stamp{};
  std::strftime(stamp.data(), stamp.size(), "%Y%m%d%H%M%S", localtime_r(&now, &local));
  return stamp.data();
}

device::Estimate estimateOf(const Profile& profile) {
  device::Estimate estimate{.microseconds = profile.duration(),
                            .launchMicroseconds = profile.launchMicroseconds,
                            .cycles = profile.length,
                            .bytesRead = profile.bytesRead,
                            .bytesWritten = profile.bytesWritten,
                            .isCalibrated = profile.chip->memory.calibrated,
                            .summary = renderSummary(profile)};
  for (const auto& [cores, pipe, share, working] : pipeLoads(profile)) {
    estimate.pipes.push_back(
        {std::string(cores.substr(0, cores.find(' '))), std::string(device::nameOf(pipe)), share});
  }
  return estimate;
}

bool isChosen(const std::string& kernel, std::string_view choice) {
  std::istringstream patterns{std::string(choice)};
  for (std::string pattern; std::getline(patterns, pattern, '|');) {
    if (fnmatch((pattern + '*').c_str(), kernel.c_str(), 0) == 0) return true;
  }
  return choice.empty();
}

/// As FOOTHILL_PROFILE_LAUNCHES, it asks for a profile of the whole program, as plain msprof makes:
/// a row for each launch, and a report only for the first few.
constexpr uint64_t kAllLaunches = UINT32_MAX;
constexpr uint64_t kReportsOfAllLaunches = 5;

/// Where the results of one launch go.
struct Destination {
  std::shared_ptr<TaskTables> tables;  ///< null if the launch is not to be profiled
  std::optional<fs::path> reportFolder;
};

/// The profiles that one process writes for one value of FOOTHILL_PROFILE.
class ProfileRun {
 public:
  explicit ProfileRun(std::string_view output) : output_(output) {}

  std::string_view output() const { return output_; }

  Destination next(const char* kernelName) {
    const bool isOn = output_.empty() ? isa::runMode() == isa::RunMode::Sim : output_ != "off";
    if (!isOn) return {};
    const device::Settings& settings = device::settings();
    const std::string kernel = kernelName == nullptr ? "" : kernelName;
    if (!isChosen(kernel, settings.profileKernels) || ++seen_ <= settings.profileSkip) {
      return {};
    }
    const uint64_t last = settings.profileSkip + settings.profileLaunches;
    if (seen_ <= last) {
      const bool isWhole = settings.profileLaunches == kAllLaunches;
      if (tables_ == nullptr) start(isWhole);
      if (isWhole && seen_ > settings.profileSkip + kReportsOfAllLaunches) return {tables_, {}};
      return {tables_, folderOf(kernel)};
    }
    if (seen_ == last + 1) {
      fmt::print(stderr,
                 "foothill: note: later launches are not modelled; FOOTHILL_PROFILE_LAUNCHES, or "
                 "msprof's --launch-count, is {}\n",
                 settings.profileLaunches);
    }
    return {};
  }

 private:
  void start(bool isWhole) {
    const std::string stamp = timeStamp();
    root_ = fs::path(output_) / fmt::format("OPPROF_{}_{}", stamp, getpid());
    const fs::path whole = fs::path(output_) / fmt::format("PROF_000001_{}_{}", stamp, getpid());
    tables_ =
        std::make_shared<TaskTables>(isWhole ? whole / "mindstudio_profiler_output" : root_, stamp);
  }

  fs::path folderOf(std::string kernel) {
    constexpr size_t kLongestName = 100;
    std::ranges::replace_if(
        kernel, [](unsigned char letter) { return !std::isalnum(letter); }, '_');
    kernel.resize(std::min(kernel.size(), kLongestName));
    const bool isFirst = launchesOf_.empty();
    const std::string number = std::to_string(launchesOf_[kernel]++);
    return isFirst ? root_ : root_ / kernel / number;
  }

  std::string_view output_;
  uint64_t seen_ = 0;
  fs::path root_;
  std::shared_ptr<TaskTables> tables_;
  std::map<std::string, uint32_t> launchesOf_;
};

/// Observers' factories run one at a time. Never destroyed: streams may still launch kernels while
/// the process exits.
ProfileRun& currentRun() {
  static auto* run = new ProfileRun("");
  return *run;
}

// A child writes to a folder that is named after its own process.
const base::AfterFork kNewRun([] { currentRun() = ProfileRun(""); });

std::unique_ptr<device::LaunchObserver> observeIfWanted(device::Launch& launch) {
  // Nothing tells where a direct call ends.
  if (launch.info().entry == device::Entry::Direct) return nullptr;
  const device::Settings& settings = device::settings();
  ProfileRun& run = currentRun();
  if (run.output() != settings.profileFolder) run = ProfileRun(settings.profileFolder);
  const Destination to = run.next(launch.info().kernelName);
  const bool isClaimed = device::Claim::wantsEstimates();
  if (to.tables == nullptr && !isClaimed) return nullptr;

  const auto deliver = [&launch, to, isClaimed](const Profile& profile) {
    if (isClaimed) launch.shared<device::LaunchOutcome>().estimate = estimateOf(profile);
    if (to.reportFolder) writeProfile(profile, *to.reportFolder);
    if (to.tables != nullptr) to.tables->add(profile, launch.shared<device::LaunchOutcome>().label);
  };
  return observe(launch, {.spans = settings.traceEvents}, deliver);
}

const device::ObserverRegistration kRegistration(observeIfWanted);

}  // namespace
}  // namespace foothill::timeline
