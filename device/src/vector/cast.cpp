#include "foothill/isa/cast.h"

#include <algorithm>

#include "vector/dequant.h"
#include "vector/lanewise.h"
#include "vector/wide_conversion.h"

namespace foothill::isa {
namespace {

using namespace device;
using Type = ElementType;

constexpr RoundModes modeBit(RoundMode mode) { return 1U << (static_cast<uint32_t>(mode) % 8); }
static_assert(modeBit(RoundMode::CAST_NONE) == casts::kDefault &&
              modeBit(RoundMode::CAST_RINT) == casts::kRint &&
              modeBit(RoundMode::CAST_ODD) == casts::kOdd &&
              modeBit(RoundMode::CAST_HYBRID) == casts::kHybrid);

constexpr const char* kModeNames[] = {"CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
                                      "CAST_ROUND", "CAST_TRUNC", "CAST_ODD",   "CAST_HYBRID"};

Finding describePair(const Call& call, const CastCall& request, RoundMode mode, RoundModes modes,
                     const char* lack) {
  std::string choices;
  for (size_t index = 0; index < std::size(kModeNames); ++index) {
    if (((modes >> index) & 1) == 0) continue;
    choices.append(choices.empty() ? "this pair takes " : ", ").append(kModeNames[index]);
  }
  if (modes == 0) {
    const TypeSet targets = casts::typesAt(&CastPair::to, call.family().column, only(request.from));
    choices = fmt::format("{} converts to {}", nameOf(request.from),
                          targets.empty() ? "nothing there" : namesOf(targets));
  }
  Finding problem = call.finding(Kind::UnsupportedOnSoc, "{} turn {} into {} with {} on {}", lack,
                                 nameOf(request.from), nameOf(request.to),
                                 kModeNames[static_cast<size_t>(mode)], call.core().chip().name);
  problem.notes.push_back({{}, std::move(choices)});
  return problem;
}

void requirePair(const Call& call, const CastCall& request, RoundMode mode) {
  call.requireRange("roundMode", static_cast<int64_t>(mode), 0, std::ssize(kModeNames) - 1);
  const CastPair* pair = std::ranges::find_if(casts::kPairs, [&](const CastPair& row) {
    return row.from == request.from && row.to == request.to;
  });
  const RoundModes modes = pair == std::end(casts::kPairs) ? 0 : pair->modes[call.family().column];
  if ((modes & modeBit(mode)) != 0) return;
  if (pair == std::end(casts::kPairs) || mode == RoundMode::CAST_HYBRID) {
    call.core().fault(describePair(call, request, mode, modes, "cannot"));
  }
  const bool isUnlisted = (modes & casts::unlisted(modeBit(mode))) != 0;
  const char* lack = isUnlisted ? "is not documented to" : "cannot";
  call.reportMade(lack, [&] {
    const Finding problem = describePair(call, request, mode, modes, lack);
    return isUnlisted ? tolerated(problem) : problem;
  });
}

}  // namespace

void runCast(const CastCall& request, RoundMode mode, Site at) {
  const Call call(calls::kCast, at);
  if (!call.runsOn(Unit::Vector)) return;
  requirePair(call, request, mode);
  const Type widest = bitsOf(request.to) > bitsOf(request.from) ? request.to : request.from;
  checkTypeByMask(call, request.lanes, request.to == Type::Double ? request.to : widest,
                  kComplex | kDouble);
  const Walk walk(call, request.lanes, bitsOf(widest));
  if (walk.elements() == 0) return;
  for (const Type type : {request.to, request.from}) requireWholeBytes(call, walk, type);
  const bool scaled = request.from == Type::Int32 && request.to == Type::Half &&
                      call.family().castToHalfDequantises;
  const float scale = scaled ? dequantScale(call) : 1;

  const Access operands[] = {walk.bind(request.dst, writing("dst", request.to)),
                             walk.bind(request.src, reading("src", request.from))};
  call.issue(Pipe::V, Flow::InOrder, operands);
  const auto& control = call.core().state<ControlRegister>();
  const Conversion conversion{
      request.to,           request.from, mode, walk.wrapsCasts(), control.saturatesReals(),
      control.keepsFp8Nan()};
  mapLanes(call, walk, operands, [&](const LaneBatch& batch) {
    if (scaled) {
      dequantise(call, scale, batch.target, batch.sources[0], batch.count);
      walk.saturate(request.to, batch.target, batch.count);
    } else {
      convertAnyPair(conversion, batch.target, batch.sources[0], batch.count);
    }
  });
}

void setSaturation(ControlField offBit, bool on, Site at) {
  Call(calls::kSetSaturationFlag, at).requireSupport();
  writeControl(offBit, on ? 0 : 1, at);
}

}  // namespace foothill::isa
