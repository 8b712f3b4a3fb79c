#include "simt/shadow.h"

#include <algorithm>
#include <bit>

namespace foothill::device::simt {

void Shadow::restart() {
  memory_.release();
  pages_.clear();
  coverages_.clear();
  allocations_.clear();
}

Coverage& Shadow::addCoverage(const AccessSite& site, uintptr_t address, uint32_t bytes) {
  Page* page = pages_.find({reinterpret_cast<const void*>(address)});
  if (page == nullptr) page = &addPage(site, address, bytes);
  return coverages_.add(*allocator_.new_object<Coverage>(Coverage{{&site, address}, page}));
}

Page& Shadow::addPage(const AccessSite& site, uintptr_t address, uint32_t bytes) {
  Page& page = *allocator_.new_object<Page>();
  page.key = {reinterpret_cast<const void*>(address)};
  page.cellShift = std::countr_zero(bytes);
  if (site.space == Space::Global) {
    const Allocation& allocation = allocationAt(std::max(address, site.begin), site);
    page.allocation = allocation.begin;
    page.written = allocation.written.get();
  }
  if (site.space != Space::Global || page.written != nullptr) page.maybeUndefined.fill(UINT64_MAX);
  return pages_.add(page);
}

const Allocation& Shadow::allocationAt(uintptr_t address, const AccessSite& site) {
  const auto known = std::ranges::find_if(
      allocations_, [=](const Allocation& each) { return each.contains(address); });
  if (known != allocations_.end()) return *known;
  // Static data, and what lies just past an allocation, belong to none.
  const Allocation ownRange{site.bytes != 0 ? site.begin : address, site.bytes, site.bytes};
  Allocation found = GlobalMemory::instance().find(address).value_or(ownRange);
  if (found.written && found.written->isComplete()) found.written = nullptr;
  return allocations_.emplace_back(std::move(found));
}

uint32_t* Shadow::newPlane(uint32_t cellShift) {
  const size_t count = kPageBytes >> cellShift;
  uint32_t* cells = allocator_.allocate_object<uint32_t>(count);
  std::fill_n(cells, count, 0);
  return cells;
}

std::byte* Shadow::newValues() { return allocator_.allocate_object<std::byte>(kPageBytes); }

void Shadow::split(Page& page, uint32_t bytes) {
  const uint32_t shift = std::countr_zero(bytes);
  for (uint32_t*& cells : page.planes) {
    if (cells == nullptr) continue;
    const uint32_t* wide = std::exchange(cells, newPlane(shift));
    for (uint32_t cell = 0; cell < kPageBytes >> shift; ++cell) {
      cells[cell] = wide[cell >> (page.cellShift - shift)];
    }
  }
  page.cellShift = shift;
}

void Shadow::forgetAccesses() {
  pages_.forEach([](Page& page) {
    for (uint32_t* cells : page.planes) {
      if (cells != nullptr) std::fill_n(cells, kPageBytes >> page.cellShift, 0);
    }
  });
}

}  // namespace foothill::device::simt
