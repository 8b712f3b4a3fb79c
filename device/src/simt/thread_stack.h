#pragma once

#include <cstddef>
#include <vector>

namespace foothill::device::simt {

/// All threads of a block take turns on one stretch of their core's stack. One that waits has its
/// frames copied away, and copied back before it goes on. So a thread that never waits costs no
/// stack, and the core's guard pages and crash handling serve the threads too.
class ThreadStack {
 public:
  using Function = void (*)(void* argument) noexcept;

  /// What a suspended function had on the stack.
  struct Frames {
    std::vector<std::byte> bytes;
    /// Where the frame of its `suspend` ended. What lies below is the same for any function.
    const void* bottom = nullptr;
  };

  /// Picks the stretch, some way below the caller's frame.
  void place();
  /// False if the caller's own frames have come too close to it.
  bool isFree() const;
  std::byte* top() const { return top_; }
  /// Whether the address is in the core's stack, be it a thread's part or the scalar code's.
  bool isNear(const void* address) const;

  /// Each returns when the function ends or suspends itself.
  void start(Function function, void* argument);
  void resume(const Frames& frames);

  /// For the function itself. If `next` is suspended just as deep, as the lanes at one barrier are,
  /// that goes on at once, and `start` or `resume` does not return yet.
  void suspend(Frames& own, const Frames* next);

 private:
  struct Entry;

  void leave(Frames& own, const Frames* next);
  void switchTo(void* context);

  std::byte* top_ = nullptr;
  void* caller_ = nullptr;
  Function function_ = nullptr;
  void* argument_ = nullptr;
};

}  // namespace foothill::device::simt
