#include "foothill/isa/cast.h"

#include <algorithm>

#include "foothill/device/convert.h"
#include "vector/dequant.h"
#include "vector/lanewise.h"

namespace foothill::isa {
namespace {

using namespace device;
using Type = ElementType;

/// A bit for each RoundMode.
using Modes = uint8_t;

constexpr Modes modeBit(RoundMode mode) { return 1U << (static_cast<uint32_t>(mode) % 8); }

constexpr Modes kNone = modeBit(RoundMode::CAST_NONE);
constexpr Modes kRint = modeBit(RoundMode::CAST_RINT);
constexpr Modes kOdd = modeBit(RoundMode::CAST_ODD);
constexpr Modes kFour = modeBit(RoundMode::CAST_FLOOR) | modeBit(RoundMode::CAST_CEIL) |
                        modeBit(RoundMode::CAST_ROUND) | modeBit(RoundMode::CAST_TRUNC);
constexpr Modes kFive = kRint | kFour;
constexpr Modes kSix = kNone | kFive;
constexpr Modes kAll = kSix | kOdd;

constexpr const char* kModeNames[] = {"CAST_NONE",  "CAST_RINT",  "CAST_FLOOR", "CAST_CEIL",
                                      "CAST_ROUND", "CAST_TRUNC", "CAST_ODD",   "CAST_HYBRID"};

struct Pair {
  Type from;
  Type to;
  Modes modes[4];  ///< by Arch

  constexpr Modes on(Arch arch) const {
    return modes[static_cast<size_t>(std::min(arch, Arch::Dav2201))];
  }
};

// The most used pairs come first.
// clang-format off
constexpr Pair kPairs[] = {
  // from          to               910            310P           310B   910B
  {Type::Half,     Type::Float,    {kNone,         kNone,         kNone, kNone}},
  {Type::Float,    Type::Half,     {kNone | kOdd,  kNone | kOdd,  kAll,  kAll}},
  {Type::BFloat16, Type::Float,    {0,             0,             kNone, kNone}},
  {Type::Float,    Type::BFloat16, {0,             0,             kFive, kFive}},
  {Type::Float,    Type::Float,    {0,             0,             kFive, kFive}},
  {Type::Float,    Type::Int16,    {0,             0,             kFive, kFive}},
  {Type::Float,    Type::Int32,    {kFive,         kFive,         kFive, kFive}},
  {Type::Float,    Type::Int64,    {kFive,         kFive,         kFive, kFive}},
  {Type::Half,     Type::Int4,     {0,             kNone,         0,     kSix}},
  {Type::Half,     Type::Int8,     {kNone | kFour, kNone | kFour, kSix,  kSix}},
  {Type::Half,     Type::UInt8,    {kNone | kFour, kNone | kFour, kSix,  kSix}},
  {Type::Half,     Type::Int16,    {0,             kRint,         kFive, kFive}},
  {Type::Half,     Type::Int32,    {kSix,          kSix,          kSix,  kSix}},
  {Type::BFloat16, Type::Int32,    {0,             0,             kFive, kFive}},
  {Type::Int4,     Type::Half,     {0,             0,             0,     kNone}},
  {Type::Int8,     Type::Half,     {kNone,         kNone,         kNone, kNone}},
  {Type::UInt8,    Type::Half,     {kNone,         kNone,         kNone, kNone}},
  {Type::Int16,    Type::Half,     {kNone,         kNone,         kSix,  kSix}},
  {Type::Int16,    Type::Float,    {0,             0,             kNone, kNone}},
  {Type::Int32,    Type::Half,     {0,             kAll,          kNone, kAll}},
  {Type::Int32,    Type::Float,    {kNone,         kNone,         kSix,  kSix}},
  {Type::Int32,    Type::Int16,    {0,             kNone,         kNone, kNone}},
  {Type::Int32,    Type::Int64,    {0,             0,             kNone, kNone}},
  {Type::Int64,    Type::Int32,    {0,             0,             kNone, kNone}},
  {Type::Int64,    Type::Float,    {0,             0,             kFive, kFive}},
};
// clang-format on

/// The types at one end of those pairs of `arch` that start from one of `sources`.
constexpr TypeSet typesOn(Arch arch, Type Pair::* end = &Pair::from, TypeSet sources = kAnyType) {
  TypeSet types;
  for (const Pair& pair : kPairs) {
    if (pair.on(arch) != 0 && sources.has(pair.from)) types = types | only(pair.*end);
  }
  return types;
}

const Operation kCast("Cast", {typesOn(Arch::Dav1001), typesOn(Arch::Dav2002),
                               typesOn(Arch::Dav3002), typesOn(Arch::Dav2201)});

const Operation kSetSaturationFlag("SetSaturationFlag", only910B());

[[noreturn, gnu::cold]] void failPair(const Call& call, const CastCall& request, RoundMode mode,
                                      Modes modes) {
  std::string choices;
  for (size_t index = 0; index < std::size(kModeNames); ++index) {
    if (((modes >> index) & 1) == 0) continue;
    choices.append(choices.empty() ? "this pair takes " : ", ").append(kModeNames[index]);
  }
  if (modes == 0) {
    choices = fmt::format("{} converts to {}", nameOf(request.from),
                          namesOf(typesOn(call.arch(), &Pair::to, only(request.from))));
  }
  Finding problem = call.finding(Kind::UnsupportedOnSoc, "cannot turn {} into {} with {} on {}",
                                 nameOf(request.from), nameOf(request.to),
                                 kModeNames[static_cast<size_t>(mode)], call.core().chip().name);
  problem.notes.push_back({{}, std::move(choices)});
  call.core().fault(std::move(problem));
}

void requirePair(const Call& call, const CastCall& request, RoundMode mode) {
  call.requireRange("roundMode", static_cast<int64_t>(mode), 0, std::ssize(kModeNames) - 1);
  const Pair* pair = std::ranges::find_if(
      kPairs, [&](const Pair& row) { return row.from == request.from && row.to == request.to; });
  const Modes modes = pair == std::end(kPairs) ? 0 : pair->on(call.arch());
  if ((modes & modeBit(mode)) == 0) failPair(call, request, mode, modes);
}

void requireWholeBytes(const Call& call, const Walk& walk) {
  constexpr LaneBits kEvenLanes = ~LaneBits{0} / 3;
  if (walk.elements() % 2 != 0 || ((walk.mask() ^ (walk.mask() >> 1)) & kEvenLanes) != 0) {
    call.fault(Kind::BadParameter, "must take both int4b_t elements of a byte or neither");
  }
}

}  // namespace

void runCast(const CastCall& request, RoundMode mode, Site at) {
  const Call call(kCast, at);
  if (!runsOnVector(call, request.from)) return;
  requirePair(call, request, mode);
  const Walk walk(call, request.lanes, std::max(bitsOf(request.to), bitsOf(request.from)));
  if (walk.elements() == 0) return;
  if (request.to == Type::Int4 || request.from == Type::Int4) requireWholeBytes(call, walk);
  const bool scaled =
      request.from == Type::Int32 && request.to == Type::Half && call.arch() != Arch::Dav3002;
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
    walk.settle(request.to, batch.target, batch.count);
  });
}

void setSaturation(ControlField offBit, bool on, Site at) {
  Call(kSetSaturationFlag, at).requireSupport();
  writeControl(offBit, on ? 0 : 1, at);
}

}  // namespace foothill::isa
