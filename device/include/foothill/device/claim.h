// Findings and time estimates as data. The C API and `FindingClaim` are both built on this.
#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "foothill/device/finding_selection.h"
#include "foothill/device/global_use.h"
#include "foothill/device/launch.h"
#include "foothill/device/reporter.h"

namespace foothill::device {

/// The main figures of the timeline's model of one launch.
struct Estimate {
  struct PipeLoad {
    std::string cores;  ///< "cube" or "vector" if the kernel has both kinds
    std::string pipe;
    double share;
  };

  double microseconds;
  double launchMicroseconds;
  uint64_t cycles;
  uint64_t bytesRead;
  uint64_t bytesWritten;
  bool isCalibrated;
  std::vector<PipeLoad> pipes;
  std::string summary;
};

/// Which task of which stream a launch is.
struct StreamTask {
  int32_t device = -1;  ///< -1 for a launch on no stream
  void* stream = nullptr;
  uint64_t number = 0;
};

/// What the host has said of the operator that a launch is for.
struct OperatorLabel {
  struct Tensor {
    std::vector<uint32_t> shape;
    std::string type;  ///< such as FLOAT16
    std::string format;
  };

  std::string name;
  std::string type;
  std::vector<Tensor> inputs;
  std::vector<Tensor> outputs;
};

/// What other parts and `publishAll` exchange about a launch, through `Launch::shared`.
struct LaunchOutcome : SharedState {
  StreamTask task;
  const OperatorLabel* label = nullptr;
  std::optional<Estimate> estimate;
  std::optional<Report> firstUnclaimedError;
  TaskUses uses{{}, false};
};

/// What a claim gets of one launch, or of one call on the host.
struct Result {
  struct Claimed {
    Report report;
    std::string text;
  };

  const Chip* chip = nullptr;  ///< null unless it is of a launch
  std::string kernel;
  uint32_t blocks = 0;
  StreamTask task;
  bool stopped = false;
  std::vector<Claimed> findings;
  std::optional<Estimate> estimate;
};

/// While it lives, the selected findings of all threads come to it, and are neither printed nor
/// counted for the exit status. Where claims overlap, the newest wins.
class Claim {
 public:
  struct Options {
    bool everyLaunch = false;  ///< a result even for a launch with no claimed finding
    bool estimates = false;    ///< the same, with its estimate
    bool onlyCopies = false;   ///< findings also go on, as if this claim did not exist
    bool isShared = false;     ///< see `shared`
  };

  /// A suppressed finding is claimed only if `selection` names its kind.
  Claim(FindingSelection selection, Options options);
  ~Claim();
  Claim(const Claim&) = delete;
  Claim& operator=(const Claim&) = delete;

  /// Removes the oldest result.
  std::optional<Result> take();

  /// The claim that the parts of a host share. From the first call on, it gets the errors that no
  /// other claim takes.
  static const std::shared_ptr<Claim>& shared();
  /// For the end of the process: what nobody took from that claim goes to the `reporter`.
  static void reportUntakenErrors();

  /// Whether any claim asks for them.
  static bool wantsEstimates();

  /// Hands each finding to the claims, or else to the `reporter`. Returns whether all were claimed.
  /// `launch` and `outcome` are null for findings on the host.
  static bool publishAll(std::span<const Finding> findings, const LaunchInfo* launch,
                         LaunchOutcome* outcome);

 private:
  bool wantsEveryLaunch() const { return options_.everyLaunch || options_.estimates; }
  /// Adds the finding to `result` if it is selected. Returns whether it then goes no further.
  bool offer(const Finding& finding, Result& result) const;

  FindingSelection selection_;
  Options options_;
  int process_;  ///< that made it
  std::deque<Result> results_;
};

/// With FOOTHILL_WERROR applied. Empty if FOOTHILL_SUPPRESS hides the finding.
std::optional<Severity> chosenSeverity(const Finding& finding);

}  // namespace foothill::device
