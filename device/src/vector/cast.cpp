#include "foothill/isa/cast.h"

#include <algorithm>

#include "foothill/device/convert.h"
#include "vector/dequant.h"
#include "vector/lanewise.h"

namespace foothill::isa {
namespace {

using namespace device;
using Type = ElementType;

constexpr RoundModes modeBit(RoundMode mode) { return 1U << (static_cast<uint32_t>(mode) % 8); }
static_assert(modeBit(RoundMode::CAST_NONE) == casts::kDefault &&
              modeBit(RoundMode::CAST_RINT) == casts::kRint &&
              modeBit(RoundMode::CAST_ODD) == casts::kOdd);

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
  if (!call.family().isFullyModelled) problem.notes.push_back({{}, kPartlyModelled});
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

void requireWholeBytes(const Call& call, const Walk& walk) {
  constexpr LaneBits kEvenLanes = ~LaneBits{0} / 3;
  if (walk.elements() % 2 != 0 || ((walk.mask() ^ (walk.mask() >> 1)) & kEvenLanes) != 0) {
    call.fault(Kind::BadParameter, "must take both int4b_t elements of a byte or neither");
  }
}

}  // namespace

void runCast(const CastCall& request, RoundMode mode, Site at) {
  const Call call(calls::kCast, at);
  if (!call.runsOn(Unit::Vector)) return;
  requirePair(call, request, mode);
  const Walk walk(call, request.lanes, std::max(bitsOf(request.to), bitsOf(request.from)));
  if (walk.elements() == 0) return;
  if (request.to == Type::Int4 || request.from == Type::Int4) requireWholeBytes(call, walk);
  const bool scaled = request.from == Type::Int32 && request.to == Type::Half &&
                      call.family().castToHalfDequantises;
  const float scale = scaled ? dequantScale(call) : 1;

  const Access operands[] = {walk.bind(request.dst, writing("dst", request.to)),
                             walk.bind(request.src, reading("src", request.from))};
  call.issue(Pipe::V, Flow::InOrder, operands);
  const Conversion conversion{request.to, request.from, mode, walk.wrapsCasts()};
  mapLanes(call, walk, operands, [&](const LaneBatch& batch) {
    if (scaled) {
      dequantise(call, scale, batch.target, batch.sources[0], batch.count);
    } else {
      convert(conversion, batch.target, batch.sources[0], batch.count);
    }
    walk.saturate(request.to, batch.target, batch.count);
  });
}

void setSaturation(ControlField offBit, bool on, Site at) {
  Call(calls::kSetSaturationFlag, at).requireSupport();
  writeControl(offBit, on ? 0 : 1, at);
}

}  // namespace foothill::isa
