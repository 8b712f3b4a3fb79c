#include "simt/traffic.h"

#include <algorithm>
#include <array>

#include "simt/thread.h"

namespace foothill::device::simt {
namespace {

constexpr Operation kWholeFunction = threadOperation("SIMT threads");

/// Of each site, the first requests of the first warps to reach it stand for all.
constexpr size_t kSampledWarps = 4;
constexpr size_t kSampledRequests = 32;

constexpr uint64_t kLineBytes = 128;
// A pass over UB serves one word of each of its subbanks.
constexpr uint64_t kSubbankBytes = 8;
constexpr size_t kSubbanks = 32;

/// The units of `unitBytes` that accesses of `bytes` at these addresses touch, each once.
std::vector<uint64_t> unitsOf(const std::vector<uintptr_t>& addresses, uint64_t bytes,
                              uint64_t unitBytes) {
  std::vector<uint64_t> units;
  for (const uintptr_t address : addresses) {
    for (uint64_t unit = address / unitBytes; unit * unitBytes < address + bytes; ++unit) {
      units.push_back(unit);
    }
  }
  std::ranges::sort(units);
  units.erase(std::unique(units.begin(), units.end()), units.end());
  return units;
}

uint64_t piecesOf(Space space, const std::vector<uintptr_t>& addresses, uint64_t bytes) {
  if (space == Space::Global) return unitsOf(addresses, bytes, kLineBytes).size();
  std::array<uint64_t, kSubbanks> words{};
  for (const uint64_t word : unitsOf(addresses, bytes, kSubbankBytes)) ++words[word % kSubbanks];
  return std::ranges::max(words);
}

/// Each lane's n-th access is taken to be part of its warp's n-th request.
ThreadTraffic trafficOf(const AccessSite& site) {
  const uint64_t width = site.accessedBytes / site.accesses;
  ThreadTraffic traffic{site.at, site.space, site.kind, site.accesses, site.accessedBytes};
  uint64_t sampled = 0;
  for (const AccessSite::WarpSample& warp : site.samples) {
    for (size_t request = 0; request < kSampledRequests; ++request) {
      std::vector<uintptr_t> addresses;
      for (const std::vector<uintptr_t>& lane : warp.lanes) {
        if (request < lane.size()) addresses.push_back(lane[request]);
      }
      if (addresses.empty()) break;
      sampled += addresses.size();
      ++traffic.requests;
      traffic.pieces += piecesOf(site.space, addresses, width);
      traffic.distinctBytes += unitsOf(addresses, 1, 1).size() * width;
    }
  }
  for (uint64_t* count : {&traffic.requests, &traffic.pieces, &traffic.distinctBytes}) {
    *count = divideUp(*count * site.accesses, sampled);
  }
  return traffic;
}

}  // namespace

void countTraffic(AccessSite& site, uint32_t rank, const void* address, uint64_t bytes) {
  ++site.accesses;
  site.accessedBytes += bytes;
  auto warp = std::ranges::find(site.samples, rank / kWarpLanes, &AccessSite::WarpSample::warp);
  if (warp == site.samples.end()) {
    if (site.samples.size() == kSampledWarps) return;
    warp = site.samples.insert(warp, {rank / kWarpLanes});
  }
  std::vector<uintptr_t>& lane = warp->lanes[rank % kWarpLanes];
  if (lane.size() < kSampledRequests) lane.push_back(reinterpret_cast<uintptr_t>(address));
}

void issueWork(Core& core, AccessSites& sites, ThreadWork work, Site at) {
  std::vector<ThreadTraffic> traffic;
  for (const AccessSite& site : sites.all()) {
    if (site.accesses != 0) traffic.push_back(trafficOf(site));
  }
  work.traffic = traffic;
  Instruction whole{kWholeFunction, Pipe::V, Flow::Mixed, at, {}};
  whole.threadWork = &work;
  core.emit(whole);
}

}  // namespace foothill::device::simt
