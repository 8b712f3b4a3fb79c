// Preloaded into a program, it hashes the bytes that each instruction reads and writes. At exit the
// file that DIGEST_FILE names gets a row for each call in the source: its place, its name, how
// often it ran, and the two hashes. Where only the last column differs between two machines, the
// same inputs gave different results. Where others do, the test may draw several random numbers in
// one list of arguments, whose order is the compiler's choice.
#include <fmt/core.h>
#include <hwy/targets.h>

#include <cstdio>
#include <cstdlib>
#include <functional>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

#include "foothill/device/observer.h"
#include "foothill/device/operation.h"

namespace foothill::test {
namespace {

using namespace device;

using Place = std::tuple<std::string, uint64_t, std::string>;

/// Sums, so that the order of cores does not matter.
struct Row {
  uint64_t calls = 0;
  uint64_t read = 0;
  uint64_t written = 0;
};

class Table {
 public:
  /// Tests draw new inputs for each SIMD target, and CPUs differ in how many they have.
  Table() {
    const int64_t targets = hwy::SupportedTargets() & HWY_TARGETS;
    hwy::DisableTargets(~(targets & -targets));
  }

  ~Table() {
    const char* path = std::getenv("DIGEST_FILE");
    std::FILE* file = path == nullptr || rows_.empty() ? nullptr : std::fopen(path, "ae");
    if (file == nullptr) return;
    for (const auto& [place, row] : rows_) {
      const auto& [source, line, name] = place;
      fmt::print(file, "{}:{} {} {} {:016x} {:016x}\n", source, line, name, row.calls, row.read,
                 row.written);
    }
    std::fclose(file);
  }

  void add(const Place& place, uint64_t read, uint64_t written) {
    const std::lock_guard lock(mutex_);
    Row& row = rows_[place];
    row = {row.calls + 1, row.read + read, row.written + written};
  }

 private:
  std::mutex mutex_;
  std::map<Place, Row> rows_;
};

Table table;

using Runs = std::vector<std::string_view>;

void appendRuns(const Access& access, Runs& runs) {
  access.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    runs.emplace_back(reinterpret_cast<const char*>(access.data) + offset, bytes);
  });
}

uint64_t hashOf(const Runs& runs) {
  uint64_t hash = 0;
  for (const std::string_view run : runs) hash = (hash * 31) + std::hash<std::string_view>()(run);
  return hash;
}

/// An event comes before its effect, so what an instruction wrote is hashed at the next one.
class CoreDigest final : public CoreObserver {
 public:
  void onInstruction(const Instruction& instruction) override {
    finishPrevious();
    Runs read;
    for (const Access& access : instruction.accesses) {
      if (access.kind == AccessKind::Read) appendRuns(access, read);
      if (access.kind == AccessKind::Write || access.kind == AccessKind::Update) {
        appendRuns(access, written_);
      }
    }
    const std::string_view file = instruction.site.file == nullptr ? "" : instruction.site.file;
    place_ = {std::string(file.substr(file.rfind('/') + 1)), instruction.site.line,
              std::string(instruction.operation.name)};
    read_ = hashOf(read);
  }
  /// After a barrier, a test may free its global memory.
  void onSync(const Sync& sync, Site /*at*/) override {
    const auto* drained = std::get_if<PipeDrained>(&sync);
    if (drained != nullptr && drained->pipe == Pipe::All) finishPrevious();
  }
  void onKernelEnd() override { finishPrevious(); }

 private:
  void finishPrevious() {
    if (!written_.empty()) table.add(place_, read_, hashOf(written_));
    written_.clear();
  }

  Place place_;
  uint64_t read_ = 0;
  Runs written_;
};

struct LaunchDigest final : LaunchObserver {
  std::unique_ptr<CoreObserver> observe(Core& /*core*/) override {
    return std::make_unique<CoreDigest>();
  }
};

const ObserverRegistration kRegistration([](Launch&) { return std::make_unique<LaunchDigest>(); });

}  // namespace
}  // namespace foothill::test
