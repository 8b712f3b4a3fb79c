#include "checker/written_values.h"

#include <algorithm>
#include <cstring>

#include "foothill/device/call.h"

namespace foothill::checker {

void WriteSource::gather(const device::Access& target, uint64_t skipped, uint64_t length,
                         std::byte* into) const {
  if (value != nullptr) {
    std::memcpy(into, static_cast<const std::byte*>(value) + skipped, length);
    return;
  }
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

bool WrittenValues::keepParts(const device::Access& target, const Touch& touch,
                              const WriteSource& source) {
  const device::Footprint& footprint = target.footprint;
  const auto keep = [&](uint64_t skipped, uint64_t length) {
    const size_t start = bytes_.size();
    footprint.forEachRun(skipped, length, [&](uint64_t offset, uint64_t bytes) {
      append(
          {touch.origin, touch.epoch, {target.address + offset, target.address + offset + bytes}});
    });
    source.read(target, skipped, length, bytes_.data() + start);
  };

  const uint64_t whole = std::min(wholeBudget_, footprint.bytes());
  if (whole != 0) keep(0, whole);
  wholeBudget_ -= whole;
  if (whole == footprint.bytes()) return false;
  if (!footprint.isContiguous()) {
    keep(0, std::min(kSampleBytes, footprint.bytes()));
    return false;
  }

  const Range range = touch.region.hull;
  for (uint64_t sample = device::alignUp(range.begin, kSampleSpacing); sample < range.end;
       sample += kSampleSpacing) {
    keep(sample - range.begin, std::min(kSampleBytes, range.end - sample));
  }
  return true;
}

void WrittenValues::close() {
  if (!last_.range.empty()) std::memcpy(append(last_), lastBytes_.data(), last_.range.size());
}

std::byte* WrittenValues::append(const Piece& piece) {
  Piece* previous = pieces_.empty() ? nullptr : &pieces_.back();
  if (previous != nullptr && previous->origin == piece.origin && previous->epoch == piece.epoch &&
      previous->range.end == piece.range.begin) {
    previous->range.end = piece.range.end;
  } else {
    pieces_.push_back(piece);
  }
  bytes_.resize(bytes_.size() + piece.range.size());
  return bytes_.data() + bytes_.size() - piece.range.size();
}

const WrittenValues::Index& WrittenValues::indexOf(const Origin* origin, Epoch epoch) {
  uint64_t place = 0;
  for (const Piece& piece : std::exchange(pieces_, {})) {
    indices_[{piece.origin, piece.epoch}].assign(piece.range, place - piece.range.begin);
    place += piece.range.size();
  }
  static const Index kNothing;
  const auto index = indices_.find({origin, epoch});
  return index == indices_.end() ? kNothing : index->second;
}

}  // namespace foothill::checker
