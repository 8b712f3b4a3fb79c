#include "reg/shuffles.h"

#include <algorithm>

namespace foothill::device::reg {
namespace {

__extension__ using Unsigned128 = unsigned __int128;

/// Calls `visit` with a value of each size. The loops then have a fixed length, and become SIMD.
template <class Visit>
void withSizes(uint32_t wide, uint32_t narrow, Visit visit) {
  if (wide == 2) return visit(uint16_t{}, uint8_t{});
  if (wide == 4) return narrow == 1 ? visit(uint32_t{}, uint8_t{}) : visit(uint32_t{}, uint16_t{});
  return wide == 8 ? visit(uint64_t{}, uint32_t{}) : visit(Unsigned128{}, uint64_t{});
}

template <class To, class From>
void resizeLanes(uint8_t* target, const uint8_t* source, uint32_t size, uint32_t slot) {
  constexpr size_t kWide = std::max(sizeof(To), sizeof(From));
  constexpr size_t kLanes = kBytes / kWide;
  const uint32_t shift = 8 * slot * std::min(sizeof(To), sizeof(From));
  for (size_t done = 0; done < size / kWide; done += kLanes) {
    From in[kLanes];
    To out[kLanes];
    std::memcpy(in, source + (done * sizeof(From)), sizeof(in));
    for (size_t lane = 0; lane < kLanes; ++lane) {
      out[lane] = sizeof(To) == kWide ? To(in[lane]) << shift : in[lane] >> shift;
    }
    std::memcpy(target + (done * sizeof(To)), out, sizeof(out));
  }
}

}  // namespace

void pick(uint8_t* target, const uint8_t* source, uint32_t size, uint32_t wide, uint32_t narrow,
          uint32_t slot) {
  withSizes(wide, narrow, [=]<class Wide, class Narrow>(Wide, Narrow) {
    resizeLanes<Narrow, Wide>(target, source, size, slot);
  });
}

void place(uint8_t* target, const uint8_t* source, uint32_t size, uint32_t wide, uint32_t narrow,
           uint32_t slot) {
  withSizes(wide, narrow, [=]<class Wide, class Narrow>(Wide, Narrow) {
    resizeLanes<Wide, Narrow>(target, source, size, slot);
  });
}

void alternate(uint8_t* target, const uint8_t* first, const uint8_t* second, uint32_t size,
               uint32_t bytes) {
  for (uint32_t done = 0; done < size; done += kBytes) {
    uint8_t even[kBytes];
    uint8_t odd[kBytes];
    place(even, first + (done / 2), kBytes, 2 * bytes, bytes, 0);
    place(odd, second + (done / 2), kBytes, 2 * bytes, bytes, 1);
    for (size_t at = 0; at < kBytes; ++at) target[size_t{done} + at] = even[at] | odd[at];
  }
}

void repeat(uint8_t* target, const void* element, uint32_t size, uint32_t bytes) {
  if (bytes > 8) {
    for (uint32_t at = 0; at < size; at += bytes) std::memcpy(target + at, element, bytes);
    return;
  }
  uint64_t word = 0;
  std::memcpy(&word, element, bytes);
  for (uint32_t bits = 8 * bytes; bits < 64; bits *= 2) word |= word << bits;
  for (uint32_t at = 0; at < size; at += 8) std::memcpy(target + at, &word, 8);
}

void choose(uint8_t* target, const Bits& bits, const uint8_t* chosen, const uint8_t* others) {
  for (size_t quarter = 0; quarter < 4; ++quarter) {
    const uint64_t word = bits.words[quarter];
    if (word == 0 || word == UINT64_MAX) {
      std::memmove(target + (64 * quarter), (word == 0 ? others : chosen) + (64 * quarter), 64);
      continue;
    }
    for (size_t group = 8 * quarter; group < 8 * (quarter + 1); ++group) {
      uint64_t sources[2];
      std::memcpy(&sources[0], chosen + (8 * group), 8);
      std::memcpy(&sources[1], others + (8 * group), 8);
      const uint64_t eight = sources[1] ^ ((sources[0] ^ sources[1]) & bits.byteMask(group));
      std::memcpy(target + (8 * group), &eight, 8);
    }
  }
}

}  // namespace foothill::device::reg
