#include "foothill/device/call.h"

namespace foothill::device {
namespace {

constexpr const char* kOutOfRange = "got {} = {}, which is outside {} to {}";
constexpr char kUnlistedRule = 0;
constexpr char kLackingRule = 1;

}  // namespace

const std::byte* Call::packed(const Access& access) const {
  if (access.footprint.isContiguous()) return access.data;
  const std::span<std::byte> elements = scratch(access.footprint.bytes());
  pack(access, elements.data(), 0, elements.size());
  return elements.data();
}

Finding Call::formatFinding(Kind kind, fmt::string_view what, fmt::format_args args) const {
  return {kind, at_, fmt::format("'{}' {}", operation_.name, fmt::vformat(what, args))};
}

void Call::requireMixedKernel(Unit unit) const {
  if (core_.info().coresPerBlock() > 1) return;
  const bool vector = unit == Unit::Vector;
  Finding problem =
      finding(Kind::UnsupportedOnSoc, "needs a {} core, but this kernel has only {} cores",
              vector ? "vector" : "cube", vector ? "cube" : "vector");
  problem.notes.push_back(
      {core_.info().kernelSite,
       fmt::format("declare the kernel {} or __mix__(1, 2)", vector ? "__vector__" : "__cube__")});
  core_.fault(std::move(problem));
}

void Call::reportSupport(const Support& form, std::string_view what,
                         std::optional<ElementType> type) const {
  const TypeSet types = form.on(family());
  const TypeSet documented = types.documented();
  const bool isUnlisted = type ? types.has(*type) : !types.empty();
  const auto describe = [&] {
    std::string lack = "does not exist on";
    if (types == kNotModelled) {
      lack = "is not modelled by Foothill for";
    } else if (!documented.empty()) {
      lack = fmt::format("{} take {} on", isUnlisted ? "is not documented to" : "does not",
                         nameOf(*type));
    } else if (isUnlisted) {
      lack = "is not documented for";
    }
    Finding problem = finding(Kind::UnsupportedOnSoc, "{}{}{} {}", what, what.empty() ? "" : " ",
                              lack, core_.chip().name);
    if (documented.empty()) {
      problem.notes.push_back({{}, "`foothill api` lists the calls of each chip"});
    } else {
      problem.notes.push_back({{}, "it takes " + namesOf(documented)});
    }
    return problem;
  };
  if (isUnlisted) return reportMade(&kUnlistedRule, [&] { return tolerated(describe()); });
  if (types == kNotModelled || types == kNoHardware || (type && !form.anywhere().has(*type))) {
    core_.fault(describe());
  }
  reportMade(&kLackingRule, describe);
}

void Call::reportRange(const char* parameter, int64_t value, int64_t least, int64_t most) const {
  report(Kind::BadParameter, kOutOfRange, parameter, value, least, most);
}

void Call::failRange(const char* name, int64_t value, int64_t least, int64_t most) const {
  fault(Kind::BadParameter, kOutOfRange, name, value, least, most);
}

void Call::failUnallocated(const char* role) const {
  Finding problem = finding(Kind::UseAfterFree, "uses '{}', a tensor that has no memory", role);
  problem.notes.push_back(
      {{}, "get it from AllocTensor or DeQue, or from a TBuf after InitBuffer"});
  core_.fault(std::move(problem));
}

void Call::failSpace(const LocalAddress& tensor, const char* role, Space wanted) const {
  fault(Kind::BadParameter, "needs '{}' in {}, but it is in {}", role, nameOf(wanted),
        nameOf(spaceOf(tensor, role)));
}

void Call::failScratch() const {
  fault(Kind::BadParameter, "works on more than {} MiB at once", LocalMemory::kScratchBytes >> 20);
}

}  // namespace foothill::device
