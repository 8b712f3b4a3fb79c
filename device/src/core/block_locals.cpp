#include "foothill/device/block_locals.h"

#include <algorithm>
#include <atomic>
#include <map>
#include <string>

#include "foothill/isa/block_local.h"

namespace foothill::device {
namespace {

struct Sections {
  std::mutex mutex;
  std::map<char*, const char*> ends;  ///< by beginning
  std::atomic<bool> hasAny = false;
};

Sections& sections() {
  static auto* all = new Sections;  // programs unregister theirs as they exit
  return *all;
}

/// The core's values between its turns, and the host's during them. It starts with the host's.
struct SetAside : CoreState {
  std::map<char*, std::string> values;

  void exchange() {
    for (const auto& [begin, end] : sections().ends) {
      std::string& other = values[begin];
      if (other.size() != static_cast<size_t>(end - begin)) other.assign(begin, end - begin);
      std::swap_ranges(other.begin(), other.end(), begin);
    }
  }
};

}  // namespace

BlockLocalScope::BlockLocalScope(Core& core) : core_(core) {
  if (!sections().hasAny.load(std::memory_order_relaxed)) return;
  lock_ = std::unique_lock(sections().mutex);
  core_.state<SetAside>().exchange();
}

BlockLocalScope::~BlockLocalScope() {
  if (lock_.owns_lock()) core_.state<SetAside>().exchange();
}

}  // namespace foothill::device

namespace foothill::isa {

using device::sections;

BlockLocalSection::BlockLocalSection(char* begin, const char* end)
    : begin_(begin == end ? nullptr : begin) {
  if (begin_ == nullptr) return;
  const std::lock_guard lock(sections().mutex);
  sections().ends[begin] = end;
  sections().hasAny = true;
}

BlockLocalSection::~BlockLocalSection() {
  // A kernel that calls exit holds the lock, and then nothing need be undone.
  if (begin_ == nullptr || insideKernel()) return;
  const std::lock_guard lock(sections().mutex);
  sections().ends.erase(begin_);
  sections().hasAny = !sections().ends.empty();
}

}  // namespace foothill::isa
