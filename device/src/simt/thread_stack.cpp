#include "simt/thread_stack.h"

#include <boost/context/detail/fcontext.hpp>
#include <cstdint>
#include <cstring>

#include "foothill/device/align.h"

// Weak, so that it follows the user's program and not our own build.
extern "C" [[gnu::weak]] void __asan_unpoison_memory_region(const volatile void* memory,
                                                            size_t bytes);

namespace foothill::device::simt {
namespace {

namespace context = boost::context::detail;

/// Room for the scheduler, for the observers that it calls, and for a signal handler.
constexpr uintptr_t kBytesForScheduler = 64 << 10;
/// Scalar code that runs beside the threads may resume them from deeper calls.
constexpr uintptr_t kGapBytes = 192 << 10;
constexpr uintptr_t kMostStackBytes = 8 << 20;

uintptr_t numberOf(const void* address) { return reinterpret_cast<uintptr_t>(address); }

void allowCopying(std::byte* begin, std::byte* end) {
  if (__asan_unpoison_memory_region != nullptr) __asan_unpoison_memory_region(begin, end - begin);
}

}  // namespace

struct ThreadStack::Entry {
  // It never returns, so a sanitizer would never hear that its frame has gone.
  [[gnu::no_sanitize_address, gnu::no_sanitize_thread]] static void run(context::transfer_t from) {
    ThreadStack& stack = *static_cast<ThreadStack*>(from.data);
    stack.caller_ = from.fctx;
    stack.function_(stack.argument_);
    context::jump_fcontext(stack.caller_, nullptr);
  }
};

void ThreadStack::place() {
  top_ =
      reinterpret_cast<std::byte*>(alignDown(numberOf(__builtin_frame_address(0)) - kGapBytes, 64));
}

bool ThreadStack::isFree() const {
  return numberOf(__builtin_frame_address(0)) >= numberOf(top_) + kBytesForScheduler;
}

bool ThreadStack::isNear(const void* address) const {
  return numberOf(address) - numberOf(top_) + kMostStackBytes < 2 * kMostStackBytes;
}

void ThreadStack::start(Function function, void* argument) {
  function_ = function;
  argument_ = argument;
  switchTo(context::make_fcontext(top_, kMostStackBytes, Entry::run));
}

void ThreadStack::resume(const Frames& frames) {
  switchTo(std::memcpy(top_ - frames.bytes.size(), frames.bytes.data(), frames.bytes.size()));
}

/// A suspended context is the address of the lowest byte that it needs.
void ThreadStack::switchTo(void* context) {
  const context::transfer_t from = context::jump_fcontext(context, this);
  auto* frames = static_cast<Frames*>(from.data);
  if (frames == nullptr) return;
  auto* lowest = static_cast<std::byte*>(from.fctx);
  allowCopying(lowest, top_);
  frames->bytes.assign(lowest, top_);
}

[[gnu::noinline]] void ThreadStack::suspend(Frames& own, const Frames* next) {
  // With every preserved register in this frame, the frames are all that tells two threads apart.
  __builtin_unwind_init();
  leave(own, next);
  asm volatile("" ::: "memory");  // not a tail call
}

/// To trade frames and simply return is quicker than two switches of context, whose returns the
/// processor cannot predict.
[[gnu::noinline, gnu::no_sanitize_address]] void ThreadStack::leave(Frames& own,
                                                                    const Frames* next) {
  auto* bottom = static_cast<std::byte*>(__builtin_dwarf_cfa());
  if (next == nullptr || next->bottom != bottom) {
    own.bottom = bottom;
    caller_ = context::jump_fcontext(caller_, &own).fctx;
    return;
  }
  if (own.bottom != bottom || own.bytes.size() != next->bytes.size()) own = *next;
  const size_t bytes = top_ - bottom;
  const size_t below = own.bytes.size() - bytes;
  allowCopying(bottom, top_);
  std::memcpy(own.bytes.data() + below, bottom, bytes);
  std::memcpy(bottom, next->bytes.data() + below, bytes);
}

}  // namespace foothill::device::simt
