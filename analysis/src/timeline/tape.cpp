#include "timeline/tape.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <utility>

namespace foothill::timeline {

TapeStore::Chunk TapeStore::keep(const std::byte* bytes, size_t size) {
  const std::lock_guard lock(mutex_);
  if (size > memoryLeft_) {
    if (file_ == nullptr) file_.reset(std::tmpfile());
    // With no room on disk, exact totals matter more than the bound.
    if (file_ != nullptr &&
        std::cmp_equal(pwrite(fileno(file_.get()), bytes, size, fileBytes_), size)) {
      fileBytes_ += size;
      return {{}, fileBytes_ - size, size};
    }
  }
  memoryLeft_ -= std::min<uint64_t>(memoryLeft_, size);
  return {{bytes, bytes + size}, 0, size};
}

std::vector<std::byte> TapeStore::take(Chunk& chunk) {
  if (!chunk.bytes.empty()) return std::move(chunk.bytes);
  std::vector<std::byte> bytes(chunk.size);
  if (!std::cmp_equal(pread(fileno(file_.get()), bytes.data(), chunk.size, chunk.offset),
                      chunk.size)) {
    throw std::system_error(errno, std::generic_category(), "cannot read its temporary file");
  }
  return bytes;
}

void Tape::makeRoom() {
  constexpr size_t kFirstBytes = 1 << 10;
  constexpr size_t kChunkBytes = 64 << 10;
  if (buffer_.size() < kChunkBytes)
    return buffer_.resize(std::max(kFirstBytes, 4 * buffer_.size()));
  chunks_.push_back(store_.keep(buffer_.data(), std::exchange(position_, 0)));
}

void Tape::rewind() {
  chunks_.push_back(store_.keep(buffer_.data(), std::exchange(position_, 0)));
  buffer_ = std::vector<std::byte>();
}

}  // namespace foothill::timeline
