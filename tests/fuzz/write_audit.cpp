#include "write_audit.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstring>

#include "foothill/catalog/calls.h"
#include "foothill/device/core.h"
#include "foothill/device/global_memory.h"

namespace foothill::fuzz {
namespace {

using device::GlobalMemory;
using device::Space;

constexpr auto kDeviceMemory = device::MemoryKind::Device;
/// With this much padding, a buffer starts in the middle of a page.
constexpr size_t kUsableBytes = GlobalBuffers::kBytes + 64;

std::byte* allocateBuffer() {
  return static_cast<std::byte*>(
      GlobalMemory::instance().allocate(GlobalBuffers::kBytes, kUsableBytes, kDeviceMemory, 0));
}

void noteWritten(std::vector<device::Run>& written, uint64_t offset, uint64_t bytes) {
  if (!written.empty() && offset - written.back().offset <= written.back().bytes) {
    written.back().bytes = std::max(written.back().bytes, offset + bytes - written.back().offset);
  } else {
    written.push_back({offset, bytes});
  }
}

}  // namespace

class WriteAudit::OfCore : public device::CoreObserver {
 public:
  OfCore(WriteAudit& audit, const device::Core& core) : audit_(audit) {
    for (size_t index = 0; index < local_.size(); ++index) {
      const auto space = static_cast<Space>(index);
      local_[index] = {nameOf(space), {core.memory().base(space), core.chip().capacity(space)}};
      std::memcpy(local_[index].memory.data(), audit.noise_.data(), local_[index].memory.size());
    }
    live().push_back(this);
  }
  /// Unlike `onKernelEnd`, this runs after a fault too.
  ~OfCore() override {
    for (Watched& watched : local_) audit_.compareAndRestore(watched);
    std::erase(live(), this);
  }

  void onSync(const device::Sync& sync, Site /*at*/) override {
    if (const auto* taken = std::get_if<device::PointerTaken>(&sync)) {
      note(local_.at(static_cast<size_t>(taken->space)), taken->offset, taken->bytes, true);
    }
    if (const auto* handed = std::get_if<device::HandedOver>(&sync)) noteInOwner(*handed);
  }

  void onInstruction(const device::Instruction& instruction) override {
    if (instruction.pipe == isa::Pipe::V && instruction.operation.cost == catalog::Cost::None) {
      audit_.problems_ =
          fmt::format("'{}' runs on pipe V, but states no cost\n", instruction.operation.name);
    }
    for (const device::Access& access : instruction.accesses) {
      Watched& watched = access.space == Space::Global
                             ? audit_.global_[access.data >= audit_.buffers_.live[1] ? 1 : 0]
                             : local_.at(static_cast<size_t>(access.space));
      const uint64_t start = reinterpret_cast<uintptr_t>(access.data) -
                             reinterpret_cast<uintptr_t>(watched.memory.data());
      // A read may go a little past an allocation, with a finding.
      constexpr uint64_t kMostBytesReadPast = 68 << 10;
      if (access.space == Space::Global && !writes(access.kind) &&
          start <= watched.memory.size() + kMostBytesReadPast &&
          access.footprint.extent() <= watched.memory.size() + kMostBytesReadPast - start) {
        continue;
      }
      access.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
        note(watched, start + offset, bytes, writes(access.kind));
      });
    }
  }

 private:
  /// The cores of a block run on one thread.
  static std::vector<OfCore*>& live() {
    thread_local std::vector<OfCore*> all;
    return all;
  }

  void noteInOwner(const device::HandedOver& handed) {
    for (OfCore* core : live()) {
      for (Watched& watched : core->local_) {
        if (watched.memory.data() != handed.memory) continue;
        handed.written->footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
          note(watched, handed.written->address + offset, bytes, true);
        });
      }
    }
  }

  void note(Watched& watched, uint64_t offset, uint64_t bytes, bool isWrite) {
    if (offset <= watched.memory.size() && bytes <= watched.memory.size() - offset) {
      if (isWrite) noteWritten(watched.written, offset, bytes);
    } else if (audit_.problems_.empty()) {
      audit_.problems_ =
          fmt::format("{} bytes at {:#x} are outside {}\n", bytes, offset, watched.name);
    }
  }

  WriteAudit& audit_;
  std::array<Watched, device::kLocalSpaceCount> local_;
};

class WriteAudit::OfLaunch : public device::LaunchObserver {
 public:
  explicit OfLaunch(WriteAudit& audit) : audit_(audit) {}
  std::unique_ptr<device::CoreObserver> observe(device::Core& core) override {
    return std::make_unique<OfCore>(audit_, core);
  }

 private:
  WriteAudit& audit_;
};

WriteAudit::WriteAudit()
    : noise_(size_t{1} << 20),
      host_(GlobalBuffers::kBytes),
      registration_([this](device::Launch&) { return std::make_unique<OfLaunch>(*this); }) {
  Dice dice(0);
  for (std::byte& byte : noise_) byte = static_cast<std::byte>(dice.bits());
  buffers_ = {{allocateBuffer(), allocateBuffer()}, allocateBuffer(), host_.data()};
  GlobalMemory::instance().release(buffers_.freed, kDeviceMemory);
  for (std::byte* buffer : buffers_.live) global_.push_back({"a buffer", {buffer, kUsableBytes}});
  for (std::byte* buffer : buffers_.live) {
    const size_t before = reinterpret_cast<uintptr_t>(buffer) % sysconf(_SC_PAGESIZE);
    global_.push_back({"the page before a buffer", {buffer - before, before}});
  }
  global_.push_back({"host memory", host_});
  for (const Watched& watched : global_) {
    std::memcpy(watched.memory.data(), noise_.data(), watched.memory.size());
  }
}

WriteAudit::~WriteAudit() {
  for (std::byte* buffer : buffers_.live) GlobalMemory::instance().release(buffer, kDeviceMemory);
}

void WriteAudit::compareAndRestore(Watched& watched) {
  const std::span<std::byte> memory = watched.memory;
  for (const auto [offset, bytes] : std::exchange(watched.written, {})) {
    std::memcpy(memory.data() + offset, noise_.data() + offset, bytes);
  }
  if (std::memcmp(memory.data(), noise_.data(), memory.size()) == 0) return;
  problems_ +=
      fmt::format("byte {:#x} of {} changed unannounced\n",
                  std::ranges::mismatch(memory, noise_).in1 - memory.begin(), watched.name);
  std::memcpy(memory.data(), noise_.data(), memory.size());
}

std::string WriteAudit::verdict() {
  for (Watched& watched : global_) compareAndRestore(watched);
  return std::exchange(problems_, {});
}

}  // namespace foothill::fuzz
