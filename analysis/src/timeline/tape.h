// Bytes that are written once and read once, in order, with a bound on the memory that they take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <memory>
#include <mutex>
#include <vector>

namespace foothill::timeline {

/// Holds the chunks of all tapes of a launch. Any thread may call it.
class TapeStore {
 public:
  struct Chunk {
    std::vector<std::byte> bytes;  ///< empty if they are in the file
    uint64_t offset;
    size_t size;
  };

  explicit TapeStore(uint64_t memoryBytes) : memoryLeft_(memoryBytes) {}

  Chunk keep(const std::byte* bytes, size_t size);
  std::vector<std::byte> take(Chunk& chunk);

 private:
  struct Closer {
    void operator()(std::FILE* file) const { std::fclose(file); }
  };

  std::mutex mutex_;
  uint64_t memoryLeft_;
  std::unique_ptr<std::FILE, Closer> file_;
  uint64_t fileBytes_ = 0;
};

class Tape {
 public:
  explicit Tape(TapeStore& store) : store_(store) {}

  template <class T>
  void put(const T& value) {
    if (position_ + sizeof value > buffer_.size()) makeRoom();
    std::memcpy(buffer_.data() + position_, &value, sizeof value);
    position_ += sizeof value;
  }

  /// Ends the writing.
  void rewind();

  /// The types must come as they were put.
  template <class T>
  T get() {
    if (position_ == buffer_.size()) {
      buffer_ = store_.take(chunks_[nextChunk_++]);
      position_ = 0;
    }
    T value;
    std::memcpy(&value, buffer_.data() + position_, sizeof value);
    position_ += sizeof value;
    return value;
  }

 private:
  void makeRoom();

  TapeStore& store_;
  std::vector<TapeStore::Chunk> chunks_;
  size_t nextChunk_ = 0;
  std::vector<std::byte> buffer_;
  size_t position_ = 0;
};

}  // namespace foothill::timeline
