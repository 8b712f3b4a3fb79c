// An observer hears of an instruction before its effect. So this check keeps the inputs, which may
// be overwritten, and looks at the results when the next instruction comes.
#include "checker/non_finite.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>

#include "foothill/device/call.h"
#include "foothill/device/convert.h"

namespace foothill::checker {
namespace {

using namespace device;
using catalog::Category;

bool isReal(ElementType type) { return infoOf(type).category == Category::Real; }
bool fitsFloat(ElementType type) {
  return (isReal(type) || infoOf(type).isInteger()) && bitsOf(type) <= 32;
}
bool isFinite(float value) { return std::isfinite(value); }

std::vector<float> valuesOf(const Access& access) {
  std::vector<std::byte> packed(access.footprint.bytes());
  pack(access, packed.data(), 0, packed.size());
  std::vector<float> values(packed.size() * 8 / bitsOf(access.type));
  toFloats(access.type, packed.data(), values.data(), values.size());
  return values;
}

/// The least and the greatest of some values, unless one of them is not finite.
struct Spread {
  float least = std::numeric_limits<float>::max();
  float greatest = std::numeric_limits<float>::lowest();
  bool allFinite = true;

  void add(std::span<const float> values) {
    for (const float value : values) {
      allFinite = allFinite && isFinite(value);
      least = std::min(least, value);
      greatest = std::max(greatest, value);
    }
  }
  std::string describe() const {
    return least == greatest ? fmt::format("only {}", least)
                             : fmt::format("values from {} to {}", least, greatest);
  }
};

struct Input {
  const char* role;
  std::vector<float> values;
  Spread spread;
};

struct Result {
  Access access;
  std::vector<Run> runs;  ///< since the footprint's own pattern is gone with its call
};

/// An instruction whose results have not been looked at.
struct Pending {
  const Operation* operation;
  Site site;
  Flow flow;
  bool reusesLanes = false;  ///< so that one repeat may add to the results of another
  std::optional<float> scalar;
  std::vector<Input> inputs;
  std::vector<Result> results;
};

class FiniteCheck final : public Check {
 public:
  FiniteCheck(Core& core, Definedness* definedness) : core_(core), definedness_(definedness) {}

  void onInstruction(const Instruction& instruction) override {
    // A call may spoil its scratch space or a source before it stores its results.
    const auto spoils = [](const Access& access) { return access.kind == AccessKind::Clobber; };
    if (std::ranges::all_of(instruction.accesses, spoils)) return;
    judge();
    if (!hasReported_) keep(instruction);
  }
  void onSync(const Sync& sync, Site /*at*/) override {
    // Another core may overwrite the results from now on.
    if (std::holds_alternative<SignalSent>(sync)) judge();
  }
  void onKernelEnd() override { judge(); }

 private:
  void keep(const Instruction& instruction) {
    Pending next{&instruction.operation, instruction.site, instruction.flow};
    for (const Access& access : instruction.accesses) {
      if (isJudged(access)) next.results.push_back(resultOf(access));
      next.reusesLanes = next.reusesLanes || access.footprint.extent() < access.footprint.bytes();
    }
    const bool onlyReads = instruction.flow == Flow::Mixed &&
                           std::ranges::none_of(instruction.accesses, writes, &Access::kind);
    if (next.results.empty() && !onlyReads) return;

    for (const Access& access : instruction.accesses) {
      const bool reads = access.kind == AccessKind::Read || access.kind == AccessKind::Update;
      if (!reads || !fitsFloat(access.type) || access.footprint.bytes() == 0) continue;
      Input input{access.role, valuesOf(access), {}};
      input.spread.add(input.values);
      if (onlyReads) (readAhead_ ? *readAhead_ : readAhead_.emplace()).add(input.values);
      next.inputs.push_back(std::move(input));
    }
    if (onlyReads) return;
    if (next.inputs.empty()) {
      if (instruction.flow == Flow::InOrder || !readAhead_) return;  // it writes constants
      next.inputs.push_back({nullptr, {}, *readAhead_});
    }
    if (const Scalar* scalar = instruction.scalar; scalar != nullptr && fitsFloat(scalar->type)) {
      toFloats(scalar->type, &scalar->bits, &next.scalar.emplace(), 1);
      if (!isFinite(*next.scalar)) return;
    }
    pending_ = std::move(next);
  }

  bool isJudged(const Access& access) const {
    // The host's arrays may be gone by the next event of a direct call.
    if (access.space == Space::Global && core_.info().entry == Entry::Direct) return false;
    return (access.kind == AccessKind::Write || access.kind == AccessKind::Update) &&
           isReal(access.type) && fitsFloat(access.type) && access.footprint.bytes() != 0;
  }

  static Result resultOf(const Access& access) {
    Result result{access, {}};
    access.footprint.forEachRun(
        [&](uint64_t offset, uint64_t bytes) { result.runs.push_back({offset, bytes}); });
    return result;
  }

  void judge() {
    if (!pending_) return;
    for (Result& result : pending_->results) {
      result.access.footprint = Footprint::listed(result.runs);
      if (!hasReported_) judge(result.access);
    }
    pending_.reset();
  }

  void judge(const Access& result) {
    const std::vector<float> values = valuesOf(result);
    const std::vector<Input>& inputs = pending_->inputs;
    // The high-level calls on rows have as many results as inputs, and still mix them.
    const bool isLanewise =
        pending_->operation->cost != catalog::Cost::Library &&
        std::ranges::all_of(inputs, [&](const Input& each) { return linesUp(each, values); });
    const auto isAllFinite = [](const Input& each) { return each.spread.allFinite; };
    if (!isLanewise && !std::ranges::all_of(inputs, isAllFinite)) return;

    const uint64_t size = bitsOf(result.type) / 8;
    for (size_t lane = 0; lane < values.size(); ++lane) {
      if (isFinite(values[lane])) continue;
      const auto passesItOn = [&](const Input& each) { return !isFinite(each.values[lane]); };
      if (isLanewise && std::ranges::any_of(inputs, passesItOn)) continue;
      uint64_t offset = 0;
      result.footprint.forEachRun(lane * size, 1, [&](uint64_t at, uint64_t) { offset = at; });
      const Range bytes{result.address + offset, result.address + offset + size};
      if (definedness_ != nullptr && result.space != Space::Global &&
          !definedness_->isDefined(result.space, bytes)) {
        continue;
      }
      return report(result, values, lane, offset / size);
    }
  }

  bool linesUp(const Input& input, const std::vector<float>& results) const {
    return pending_->flow == Flow::InOrder && !pending_->reusesLanes &&
           input.values.size() == results.size();
  }

  void report(const Access& result, const std::vector<float>& values, size_t lane,
              uint64_t element) {
    hasReported_ = true;
    Finding finding{
        Kind::NonFinite, pending_->site,
        fmt::format("'{}' makes {} from finite values, in element {} of '{}' ({})",
                    pending_->operation->name, std::isnan(values[lane]) ? "a NaN" : "an infinity",
                    element, result.role, nameOf(result.type))};
    const auto note = [&](std::string text) { finding.notes.push_back({{}, std::move(text)}); };
    for (const Input& input : pending_->inputs) {
      if (input.role == nullptr) {
        note("its operands held " + input.spread.describe());
      } else if (linesUp(input, values)) {
        note(fmt::format("'{}' held {} there", input.role, input.values[lane]));
      } else {
        note(fmt::format("'{}' held {}", input.role, input.spread.describe()));
      }
    }
    if (pending_->scalar) note(fmt::format("the scalar is {}", *pending_->scalar));
    note("compute in a wider type, or keep the inputs in the range of the function");
    core_.report(std::move(finding));
  }

  Core& core_;
  Definedness* definedness_;
  std::optional<Pending> pending_;
  /// Of instructions that only read. Matmul tells of its operands in those, and of its result
  /// later.
  std::optional<Spread> readAhead_;
  bool hasReported_ = false;
};

}  // namespace

std::unique_ptr<Check> checkFinite(Core& core, Definedness* definedness) {
  return std::make_unique<FiniteCheck>(core, definedness);
}

}  // namespace foothill::checker
