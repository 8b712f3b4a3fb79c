#include "foothill/device/block_cores.h"

#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <new>

#include "foothill/isa/cube_tiles.h"
#include "memory/local_access.h"

namespace foothill::device {
namespace {

constexpr uint32_t kMostCoresPerBlock = 3;

/// Memory that ends at a guard page, since raw accesses to it are not checked.
class GuardedMemory {
 public:
  explicit GuardedMemory(size_t bytes)
      : pageBytes_(sysconf(_SC_PAGESIZE)), bytes_(bytes), openBytes_(alignUp(bytes, pageBytes_)) {
    void* start = mmap(nullptr, openBytes_ + pageBytes_, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    mapping_ = static_cast<std::byte*>(start);
    mprotect(mapping_ + openBytes_, pageBytes_, PROT_NONE);
  }
  ~GuardedMemory() { munmap(mapping_, openBytes_ + pageBytes_); }
  GuardedMemory(const GuardedMemory&) = delete;
  GuardedMemory& operator=(const GuardedMemory&) = delete;

  std::byte* data() const { return mapping_ + openBytes_ - bytes_; }

 private:
  size_t pageBytes_;
  size_t bytes_;
  size_t openBytes_;
  std::byte* mapping_;
};

struct Block {
  std::array<Core*, kMostCoresPerBlock> cores{};  ///< the cube core first; null once it has ended
  std::optional<GuardedMemory> scalarBuffer;
};

/// The blocks that some cores have yet to join.
struct StartingBlocks : SharedState {
  std::mutex mutex;
  std::map<uint32_t, std::shared_ptr<Block>> byIndex;
};

struct Membership : CoreState {
  std::shared_ptr<Block> block;
  uint32_t place = 0;

  ~Membership() override {
    if (block) block->cores.at(place) = nullptr;
  }
};

}  // namespace

void joinBlock(Core& core) {
  if (!sharesMemories(core.info())) return;
  auto& starting = core.launch().shared<StartingBlocks>();
  const std::lock_guard lock(starting.mutex);
  std::shared_ptr<Block>& block = starting.byIndex[core.id().block];
  if (!block) block = std::make_shared<Block>();
  auto& membership = core.state<Membership>();
  membership.block = block;
  membership.place = core.id().index % core.info().coresPerBlock();
  block->cores.at(membership.place) = &core;
  if (membership.place + 1 == core.info().coresPerBlock()) starting.byIndex.erase(core.id().block);
}

void handOver(const Call& call, Pipe pipe, const Access& written) {
  Core& core = call.core();
  const bool toCubeCore = written.space == Space::L1 && core.id().type == isa::AIV;
  const bool toVectorCore = (written.space == Space::Ub || written.space == Space::SecondUb) &&
                            core.id().type == isa::AIC;
  if ((!toCubeCore && !toVectorCore) || !sharesMemories(core.info())) return;
  const uint32_t place = toCubeCore ? 0 : 1 + static_cast<uint32_t>(written.space != Space::Ub);
  const Space space = toCubeCore ? Space::L1 : Space::Ub;

  Core* owner = core.state<Membership>().block->cores.at(place);
  std::byte* const target = owner == nullptr ? nullptr : owner->memory().base(space);
  // The owner may not have begun, and its observers must know of this write when it does.
  if (owner != nullptr) owner->isObservedIn(Detail::Operands);
  core.emit(HandedOver{&call.operation(), pipe, &written, place, target}, call.site());
  if (owner == nullptr) return;
  owner->memory().markUsed(space, written.address + written.footprint.extent());
  written.footprint.forEachRun([&](uint64_t offset, uint64_t bytes) {
    std::memcpy(target + written.address + offset, written.data + offset, bytes);
  });
}

Access bindInVectorCore(const Call& call, const LocalAddress& tensor, uint32_t vectorCore,
                        Role role, const Footprint& footprint) {
  call.requireSpace(tensor, role.name, Space::Ub);
  call.requireRange("subBlockId", vectorCore, 0, 1);
  const LaunchInfo& launch = call.core().info();
  if (launch.hasSplitCores() && vectorCore >= launch.vectorCores()) {
    Finding finding = call.finding(
        Kind::UnsupportedOnSoc, "writes the UB of vector core {}, which this kernel's blocks lack",
        vectorCore);
    finding.notes.push_back({launch.kernelSite, "declare the kernel __mix__(1, 2)"});
    call.core().fault(std::move(finding));
  }
  return bindLocal(call, tensor, vectorCore == 0 ? Space::Ub : Space::SecondUb, role, footprint);
}

}  // namespace foothill::device

namespace foothill::isa {

void* scalarBuffer(Site at) {
  using namespace device;
  const Call call(calls::kGetSsbufBaseAddr, at);
  call.requireSupport();
  std::shared_ptr<Block>& block = call.core().state<Membership>().block;
  // A core that is alone in its block has a third of the buffer.
  const uint32_t shares = sharesMemories(call.core().info()) ? 1 : kMostCoresPerBlock;
  if (!block) block = std::make_shared<Block>();
  if (!block->scalarBuffer) block->scalarBuffer.emplace(call.family().scalarBufferBytes / shares);
  return block->scalarBuffer->data();
}

}  // namespace foothill::isa
