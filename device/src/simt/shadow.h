// What the checks keep about the memory that one SIMT function touches on one core.
#pragma once

#include <array>
#include <memory_resource>

#include "foothill/device/global_memory.h"
#include "simt/access_site.h"

namespace foothill::device::simt {

inline constexpr uint32_t kPageBytes = 512;

/// A bit for each byte of a page.
using PageBits = std::array<uint64_t, kPageBytes / 64>;

/// Its cells are as wide as the narrowest access so far, and each plane is made when first needed.
struct Page {
  struct Key {
    const void* address;
    uint64_t unused = 0;
    bool operator==(const Key&) const = default;
  };
  enum Plane : uint8_t {
    Store,    ///< the last store
    Latest,   ///< the last access of another kind
    Earlier,  ///< the other accesses that a store would have to follow
  };

  Key key;
  uint32_t cellShift;
  std::array<uint32_t*, 3> planes;
  /// What the block has stored in global memory, where other cores may overwrite it.
  std::byte* values;
  uintptr_t allocation;  ///< where it begins; zero for UB
  WrittenBytes* written;
  PageBits maybeUndefined;
};

/// The bytes of one page that one site has touched, and that the observers have not yet heard of.
struct Coverage {
  struct Key {
    const AccessSite* site;
    uintptr_t address;
    bool operator==(const Key&) const = default;
  };

  Key key;
  Page* page;
  bool isListed;  ///< in its site's `unissued`
  PageBits bytes;
};

class Shadow {
 public:
  void restart();
  size_t pageCount() const { return pages_.size(); }

  /// `address` is that of a page, and `bytes` the size of the access.
  [[gnu::always_inline]] Coverage& coverageOf(AccessSite& site, uintptr_t address, uint32_t bytes) {
    if (site.coverage != nullptr && site.coverage->key.address == address) return *site.coverage;
    site.coverage = coverages_.find({&site, address});
    if (site.coverage == nullptr) site.coverage = &addCoverage(site, address, bytes);
    if (!std::exchange(site.coverage->isListed, true)) site.unissued.push_back(site.coverage);
    return *site.coverage;
  }

  [[gnu::always_inline]] uint32_t* plane(Page& page, Page::Plane plane) {
    uint32_t*& cells = page.planes[plane];
    return cells != nullptr ? cells : cells = newPlane(page.cellShift);
  }
  std::byte* newValues();
  /// Makes the cells as narrow as `bytes`.
  void split(Page& page, uint32_t bytes);
  /// Empties all planes.
  void forgetAccesses();

 private:
  /// Enough for a usual block, which then asks the host for nothing.
  static constexpr size_t kKeptBytes = 256 << 10;

  Coverage& addCoverage(const AccessSite& site, uintptr_t address, uint32_t bytes);
  Page& addPage(const AccessSite& site, uintptr_t address, uint32_t bytes);
  const Allocation& allocationAt(uintptr_t address, const AccessSite& site);
  uint32_t* newPlane(uint32_t cellShift);

  std::unique_ptr<std::byte[]> kept_{new std::byte[kKeptBytes]};
  std::pmr::monotonic_buffer_resource memory_{kept_.get(), kKeptBytes};
  std::pmr::polymorphic_allocator<> allocator_{&memory_};
  FlatIndex<Page> pages_;
  FlatIndex<Coverage> coverages_;
  std::vector<Allocation> allocations_;
};

}  // namespace foothill::device::simt
