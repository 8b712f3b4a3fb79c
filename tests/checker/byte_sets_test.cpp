// The checker's compact sets of bytes, each against a plain array, on random steps.
#include <random>

#include "checker/cached_lines.h"
#include "checker/sweep_folding.h"
#include "checker/undefined_map.h"
#include "foothill/device/call.h"
#include "foothill/device/undefined_bytes.h"
#include "support/kernels.h"

namespace foothill::checker {
namespace {

using device::Access;
using device::AccessKind;
using device::Footprint;

constexpr device::Operation kRandom{"Random", device::Cost::Simple,
                                    device::calls::kDataCopy.support};
constexpr uint64_t kBytes = 3 * kPageBytes;
const std::array<Origin, 3> kOrigins = [] {
  std::array<Origin, 3> origins{};
  for (Origin& origin : origins) origin.cached = true;
  return origins;
}();

class ByteSets : public testing::Test {
 protected:
  uint64_t below(uint64_t limit) { return random_() % limit; }
  const Origin* anyOrigin() { return &kOrigins[below(kOrigins.size())]; }
  Range anyRange(uint64_t mostBytes) {
    const uint64_t begin = below(kBytes - mostBytes);
    return {begin, begin + 1 + below(mostBytes)};
  }

  /// Whole elements of `unit` bytes, within 2 KiB. It lasts until the next call.
  Footprint anyFootprint(uint64_t unit) {
    pattern_.clear();
    places_.resize(1 + below(40));
    for (uint32_t& place : places_) place = unit * below(100);
    uint64_t rowBytes = 0;
    for (uint64_t runs = 1 + below(9); runs != 0; --runs) {
      rowBytes += pattern_.emplace_back(device::Run{unit * below(30), unit * (1 + below(2))}).bytes;
    }
    switch (below(4)) {
      case 0: return Footprint::contiguous(unit * (1 + below(200)));
      case 1: return Footprint::rows(3 * unit, 8 * unit, unit * (1 + below(60)));
      case 2: return Footprint::scattered(places_, unit, std::ranges::max(places_));
      default:
        return Footprint::patterned(pattern_, unit * below(40), (rowBytes * below(5)) + unit);
    }
  }
  static Access accessTo(uint64_t address, const Footprint& footprint,
                         AccessKind kind = AccessKind::Read, uint16_t elementBits = 8) {
    return {device::Space::Ub, kind, elementBits, 0, address, nullptr, footprint, "operand"};
  }
  /// In element order.
  static std::vector<uint64_t> addressesOf(const Access& access) {
    std::vector<uint64_t> addresses;
    access.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
      while (bytes-- != 0) addresses.push_back(access.address + offset++);
    });
    return addresses;
  }

 private:
  std::mt19937 random_{1};
  std::vector<device::Run> pattern_;
  std::vector<uint32_t> places_;
};

TEST_F(ByteSets, AnUndefinedMapKeepsTheCauseOfEachByte) {
  UndefinedMap map;
  std::vector<std::optional<Cause>> model(kBytes, nullptr);
  ShapeTable shapes;
  for (uint32_t step = 0; step < 1500; ++step) {
    const Access access = accessTo(below(1024), anyFootprint(1 << below(3)));
    const Region region = shapes.regionOf(access);
    const std::vector<uint64_t> addresses = addressesOf(access);
    ASSERT_EQ(map.meets(region),
              std::ranges::any_of(addresses, [&](uint64_t at) { return model[at].has_value(); }));
    std::optional<Cause> cause;
    if (below(3) == 0) cause = anyOrigin();
    for (const uint64_t at : addresses) model[at] = cause;
    if (!cause) {
      map.define(region);
    } else if (region.isFine()) {
      map.undefine(region.hull, region.view(), *cause);
    } else {
      region.forEachRange([&](Range range) { map.undefine(range, *cause); });
    }
    if (step % 10 != 0) continue;
    std::vector<std::optional<Cause>> held(kBytes);
    map.forEach({0, kBytes}, [&](Range part, Cause each) {
      EXPECT_TRUE(part.begin == 0 || held[part.begin - 1] != each) << "a run is in pieces";
      std::fill_n(&held[part.begin], part.size(), each);
    });
    ASSERT_TRUE(held == model) << step;
  }
}

TEST_F(ByteSets, UndefinedElementsPassOnLaneByLane) {
  constexpr uint64_t kUsed = 4096;
  std::vector<bool> model(kUsed, true);
  const auto perform = [&] {
    const uint64_t unit = 1 << below(4);
    const Footprint footprint = anyFootprint(unit);
    const AccessKind kind = below(6) == 0 ? AccessKind::Clobber : AccessKind::Write;
    std::vector<Access> accesses = {accessTo(8 * below(64), footprint, kind, 8 * unit)};
    for (uint64_t sources = below(3); sources != 0; --sources) {
      accesses.push_back(accessTo(
          below(2) == 0 ? below(512) : 32 * below(16),
          below(4) == 0 ? Footprint::contiguous(footprint.bytes() << below(2)) : footprint));
    }
    const std::vector<uint64_t> target = addressesOf(accesses[0]);
    std::vector<bool> elements(target.size() / unit, kind == AccessKind::Clobber);
    for (const Access& access : std::span(accesses).subspan(1)) {
      const std::vector<uint64_t> source = addressesOf(access);
      for (size_t at = 0; at < source.size(); ++at) {
        if (model[source[at]]) elements[at * elements.size() / source.size()] = true;
      }
    }
    for (const uint64_t at : target) model[at] = false;
    for (size_t at = 0; at < target.size(); ++at) {
      if (elements[at / unit]) model[target[at]] = true;
    }
    device::Call(kRandom, {}).issue(Pipe::V, device::Flow::InOrder, accesses);
  };
  const auto kernel = [&] {
    for (uint32_t step = 0; step < 1500 && !HasFailure(); ++step) {
      perform();
      std::vector<bool> held(kUsed);
      device::Core::current().state<device::UndefinedBytes>().forEachIn(
          {0, kUsed},
          [&](device::Run run) { std::fill_n(held.begin() + run.offset, run.bytes, true); });
      EXPECT_TRUE(held == model) << step;
    }
  };
  EXPECT_EQ(test::tryKernel(kernel, {.chip = "Ascend950PR_9599"}).text, "");
}

// The checker destroys the shapes that it no longer needs, several times over in this kernel.
TEST_F(ByteSets, AnEarlyShapeOutlastsThousandsOfOthers) {
  for (const uint64_t offset : {0, 4}) {
    const auto issue = [](uint64_t line, Pipe pipe, const Access& access) {
      device::Call(kRandom, isa::Site("shapes", line))
          .issue(pipe, device::Flow::InOrder, {&access, 1});
    };
    const auto kernel = [&] {
      issue(1, Pipe::V, accessTo(kBytes, Footprint::rows(4, 8, 400), AccessKind::Write));
      for (uint32_t step = 0; step < 12000; ++step) {
        issue(2, Pipe::V, accessTo(below(1024), anyFootprint(4), AccessKind::Write));
      }
      issue(3, Pipe::Mte2,
            accessTo(kBytes + offset, Footprint::rows(4, 8, 400), AccessKind::Write));
    };
    const std::string text = test::tryKernel(kernel, {}).text;
    EXPECT_EQ(text.empty(), offset == 4) << text;
    EXPECT_EQ(text.find("shapes:1") == std::string::npos, offset == 4) << text;
  }
}

TEST_F(ByteSets, CachedLinesKeepTheirPhasesAndStores) {
  CachedLines cache;
  std::vector<std::optional<Phase>> phases(kBytes / kLineBytes);
  std::vector<const Origin*> stores(kBytes);
  for (Phase step = 0; step < 4000; ++step) {
    const Range bytes = anyRange(below(8) == 0 ? 300 : 4);
    const Range lines{device::alignDown(bytes.begin, kLineBytes),
                      device::alignUp(bytes.end, kLineBytes)};
    const std::span own =
        std::span(phases).subspan(lines.begin / kLineBytes, lines.size() / kLineBytes);
    const auto held = std::ranges::find_if(own, [](auto phase) { return phase.has_value(); });
    ASSERT_EQ(cache.holdsAnyOf(bytes), held != own.end());
    if (below(4) == 0) {
      const Range dropped = below(100) == 0 ? kEveryAddress : lines;
      bool anyStore = false;
      for (uint64_t at = dropped.begin; at < std::min(dropped.end, kBytes); ++at) {
        anyStore |= std::exchange(stores[at], nullptr) != nullptr;
        phases[at / kLineBytes].reset();
      }
      ASSERT_EQ(cache.drop(dropped), anyStore);
      continue;
    }
    const Phase expected = held == own.end() ? step / 50 : **held;
    Phase phase = step / 50;
    ASSERT_EQ(cache.fetch(lines, phase), std::ranges::count(own, expected) != std::ssize(own));
    ASSERT_EQ(phase, expected);
    std::ranges::fill(own, expected);
    const Origin* origin = step < 1000 ? kOrigins.data() : anyOrigin();
    cache.store(bytes, origin);
    std::fill_n(&stores[bytes.begin], bytes.size(), origin);

    const Range asked = anyRange(400);
    Range run{asked.begin, asked.begin};
    while (run.begin < asked.end && stores[run.begin] == nullptr) run.end = ++run.begin;
    while (run.end < asked.end && stores[run.end] == stores[run.begin]) ++run.end;
    const std::optional<CachedLines::Store> first = cache.firstStoreIn(asked);
    ASSERT_EQ(first.has_value(), !run.empty());
    ASSERT_TRUE(!first || (first->range == run && first->value == stores[run.begin])) << step;
  }
}

/// The latest epoch in which each origin touched each byte, or for `everyEpoch` a bit for each.
std::vector<uint64_t> epochsOf(std::span<const Sweep> sweeps, bool everyEpoch) {
  std::vector<uint64_t> epochs(kOrigins.size() * kBytes);
  for (const Sweep& sweep : sweeps) {
    uint64_t* own = &epochs[(sweep.first.origin - kOrigins.data()) * kBytes];
    for (uint32_t index = 0; index < sweep.count; ++index) {
      const Epoch epoch = sweep.epochAt(index);
      sweep.regionAt(index).forEachRange([&](Range range) {
        for (uint64_t& each : std::span(own + range.begin, range.size())) {
          each = everyEpoch ? each | (uint64_t{1} << epoch) : std::max(each, epoch);
        }
      });
    }
  }
  return epochs;
}

TEST_F(ByteSets, AFoldedLogKnowsTheLatestTouchOfEachByte) {
  for (uint32_t round = 0; round < 8; ++round) {
    const bool keepsEachWrite = round % 2 == 0;
    const uint64_t touchesOfEpoch = round < 4 ? 12000 : 500;
    uint64_t rearrangements = 0;
    AccessLog log(Pipe::S, Use::Write, false, rearrangements);
    log.allowFolding(keepsEachWrite);
    std::vector<Sweep> all;
    for (uint64_t step = 0; step < 30000; ++step) {
      const uint64_t address = 8 * below(round % 4 < 2 ? 64 : kBytes / 8);
      const Touch touch{
          {{address, address + (4 << below(2))}}, anyOrigin(), 1 + (step / touchesOfEpoch)};
      all.push_back({touch});
      log.record(touch);
      if (step % 7001 != 7000) continue;
      ASSERT_TRUE(log.findAfter(touch.epoch - 1, touch.region));
      ASSERT_FALSE(log.findAfter(touch.epoch, touch.region));
    }
    ShapeTable shapes;
    const std::vector<Sweep> folded = log.takeSweeps(shapes);
    ASSERT_TRUE(epochsOf(folded, keepsEachWrite) == epochsOf(all, keepsEachWrite)) << round;
    EXPECT_TRUE(keepsEachWrite || folded.size() < all.size() / 4) << round;
  }
}

TEST_F(ByteSets, SupersededSweepsLeaveTheLatestTouchOfEachByte) {
  ShapeTable shapes;
  std::vector<Sweep> sweeps;
  for (Epoch epoch = 1; epoch < 2000; ++epoch) {
    const Region region = shapes.regionOf(accessTo(below(4096), anyFootprint(1 << below(4))));
    sweeps.push_back(
        {{region, kOrigins.data(), epoch + below(20)}, 40, 0, 1 + (epoch % 3 == 0 ? 4U : 0U)});
  }
  const std::vector<uint64_t> before = epochsOf(sweeps, false);
  sweeps.resize(removeSuperseded(sweeps));
  EXPECT_TRUE(epochsOf(sweeps, false) == before);
  EXPECT_LT(sweeps.size(), 500U);
}

}  // namespace
}  // namespace foothill::checker
