#include "foothill/device/freed_ub.h"

#include <algorithm>
#include <atomic>

namespace foothill::device {
namespace {

/// A list that only grows, and so needs no lock. The newest entry comes first.
template <class Node>
void prepend(std::atomic<const Node*>& list, Node* node) {
  node->next = list;
  while (!list.compare_exchange_weak(node->next, node)) {
  }
}

struct NotedKernel {
  void (*entry)(const void*);
  uint32_t bytes;
  const NotedKernel* next;
};

struct Twin {
  Twin(const Chip& of, uint32_t moreBytes)
      : original(of),
        bytes(moreBytes),
        family(of.family),
        chip{of.name, of.series, of.cubeCores, of.vectorCores, of.megahertz, of.memory, family} {
    family.ubBytes += bytes;
  }

  const Chip& original;
  uint32_t bytes;
  Family family;
  Chip chip;
  const Twin* next = nullptr;
};

std::atomic<const NotedKernel*> notedKernels;
std::atomic<const Twin*> twins;

}  // namespace

const Chip* withFreedUb(const Chip& chip, void (*entry)(const void*)) {
  const NotedKernel* kernel = notedKernels;
  while (kernel != nullptr && kernel->entry != entry) kernel = kernel->next;
  if (kernel == nullptr) return nullptr;
  const uint32_t bytes =
      std::min(kernel->bytes, chip.family.vectorStackBytes + chip.family.freeableLibraryBytes);
  for (const Twin* twin = twins; twin != nullptr; twin = twin->next) {
    if (&twin->original == &chip && twin->bytes == bytes) return &twin->chip;
  }
  auto* twin = new Twin(chip, bytes);
  prepend(twins, twin);
  return &twin->chip;
}

}  // namespace foothill::device

bool foothill::isa::noteFreedUb(void (*entry)(const void*), uint32_t bytes) {
  device::prepend(device::notedKernels, new device::NotedKernel{entry, bytes, nullptr});
  return true;
}
