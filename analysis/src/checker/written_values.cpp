#include "checker/written_values.h"

#include <algorithm>
#include <cstring>

#include "foothill/device/call.h"

namespace foothill::checker {

void WriteSource::gather(const device::Access& target, uint64_t skipped, uint64_t length,
                         std::byte* into) const {
  const uint64_t sourceBytes = operand->footprint.bytes();
  const uint64_t targetBytes = target.footprint.bytes();
  if (sourceBytes == targetBytes) return device::pack(*operand, into, skipped, length);

  const auto sourceOf = [&](uint64_t index) {
    return (((index + 1) * sourceBytes) - 1) / targetBytes;
  };
  const uint64_t first = sourceOf(skipped);
  std::vector<std::byte> packed(sourceOf(skipped + length - 1) + 1 - first);
  device::pack(*operand, packed.data(), first, packed.size());
  for (uint64_t done = 0; done < length; ++done) {
    into[done] = packed[sourceOf(skipped + done) - first];
  }
}

WrittenValues::WrittenValues(uint32_t cores)
    : wholeBudget_(std::clamp((256U << 10) / cores, 256U, 32U << 10)) {}

void WrittenValues::addToTotal(const device::Access& target, const Origin* origin,
                               const WriteSource& source) {
  using device::simd::checksum;
  auto total = std::ranges::find(totals_, origin, &Total::origin);
  if (total == totals_.end()) total = totals_.insert(total, {origin});
  const device::Footprint& footprint = target.footprint;
  const device::Access* operand = source.value != nullptr ? nullptr : source.operand;
  const auto* data =
      operand != nullptr ? operand->data : static_cast<const std::byte*>(source.value);
  uint64_t sum = 0;
  if (operand != nullptr && !source.isInOrder) {
    total->isOfSources = true;
    uint64_t place = target.address;
    operand->footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
      sum += checksum(std::exchange(place, place + bytes), data + offset, bytes);
    });
  } else if (operand == nullptr || operand->footprint.isContiguous()) {
    footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
      sum += checksum(target.address + offset, std::exchange(data, data + bytes), bytes);
    });
  } else {
    // Both may have gaps, so each run of the source is cut along those of the target.
    uint64_t position = 0;
    operand->footprint.forEachRun([&](uint64_t sourceOffset, uint64_t length) {
      const std::byte* next = data + sourceOffset;
      footprint.forEachRun(position, length, [&](uint64_t offset, uint64_t bytes) {
        sum += checksum(target.address + offset, std::exchange(next, next + bytes), bytes);
      });
      position += length;
    });
  }
  total->add(sum, footprint.bytes());
  latest_ = &*total;
}

const WrittenValues::Total* WrittenValues::totalOf(const Origin* origin) const {
  const auto total = std::ranges::find(totals_, origin, &Total::origin);
  return total == totals_.end() ? nullptr : &*total;
}

bool WrittenValues::keepParts(const device::Access& target, const Touch& touch,
                              const WriteSource& source) {
  const device::Footprint& footprint = target.footprint;
  const uint64_t whole = std::min(wholeBudget_, footprint.bytes());
  if (whole != 0) keepWhole(target, touch, source, whole);
  wholeBudget_ -= whole;
  if (whole == footprint.bytes()) return false;
  if (!footprint.isContiguous()) {
    keepWhole(target, touch, source, std::min(kSampleBytes, footprint.bytes()));
    return false;
  }
  keepSamples(target, touch, source);
  return true;
}

void WrittenValues::keepWhole(const device::Access& target, const Touch& touch,
                              const WriteSource& source, uint64_t length) {
  std::byte* bytes = allocate(length);
  source.read(target, 0, length, bytes);
  target.footprint.forEachRun(0, length, [&](uint64_t offset, uint64_t size) {
    const uint64_t address = target.address + offset;
    Piece* last = pieces_.empty() ? nullptr : &pieces_.back();
    if (last != nullptr && last->origin == touch.origin && last->epoch == touch.epoch &&
        !last->sampled && last->range.end == address && last->bytes + last->range.size() == bytes) {
      last->range.end += size;
    } else {
      pieces_.push_back({touch.origin, touch.epoch, {address, address + size}, bytes, false});
    }
    bytes += size;
  });
}

void WrittenValues::keepSamples(const device::Access& target, const Touch& touch,
                                const WriteSource& source) {
  const Range written = touch.region.hull;
  const Range range{device::alignUp(written.begin, kSampleSpacing), written.end};
  if (range.empty()) return;
  std::byte* bytes = allocate(kSampleBytes * device::divideUp(range.size(), kSampleSpacing));
  pieces_.push_back({touch.origin, touch.epoch, range, bytes, true});
  for (uint64_t at = range.begin; at < range.end; at += kSampleSpacing, bytes += kSampleBytes) {
    source.read(target, at - written.begin, std::min(kSampleBytes, range.end - at), bytes);
  }
}

std::byte* WrittenValues::allocate(size_t bytes) {
  constexpr size_t kMostDoublings = 8;
  if (bytes > unused_.size()) {
    const size_t size =
        std::max(bytes, (2 * kSampleBytes) << std::min(blocks_.size(), kMostDoublings));
    unused_ = {blocks_.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get(), size};
  }
  return std::exchange(unused_, unused_.subspan(bytes)).data();
}

void WrittenValues::close() {
  if (last_.range.empty()) return;
  last_.bytes = lastBytes_.data();
  pieces_.push_back(last_);
}

const WrittenValues::Index& WrittenValues::indexOf(const Origin* origin, Epoch epoch) {
  for (const Piece& piece : std::exchange(pieces_, {})) {
    Index& index = indices_[{piece.origin, piece.epoch}];
    const uint64_t spacing = piece.sampled ? kSampleSpacing : piece.range.size();
    const uint64_t length = piece.sampled ? kSampleBytes : piece.range.size();
    auto place = reinterpret_cast<uintptr_t>(piece.bytes);
    for (uint64_t at = piece.range.begin; at < piece.range.end; at += spacing, place += length) {
      index.assign({at, std::min(at + length, piece.range.end)}, place - at);
    }
  }
  static const Index kNothing;
  const auto index = indices_.find({origin, epoch});
  return index == indices_.end() ? kNothing : index->second;
}

}  // namespace foothill::checker
