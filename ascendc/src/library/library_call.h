// A high-level call that runs as one instruction on pipe V.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "foothill/device/call.h"
#include "foothill/device/vector/start.h"
#include "library/scratch_size.h"

namespace foothill::library {

/// A tensor in UB, as a call uses it.
struct LibraryOperand {
  Access access;
  ElementType type;

  size_t count() const { return access.footprint.bytes() * 8 / bitsOf(type); }
  template <class T>
  T* as() const {
    return reinterpret_cast<T*>(access.data);
  }
};

struct ScratchClaim {
  Access access;  ///< the bytes that the call uses, if any
  bool isClear;   ///< of every operand
};

/// Bind each operand, then `run`, then compute:
///
///     LibraryCall call(kSin, at);
///     if (!runsOnVector(call, type)) return;
///     const LibraryOperand src = call.read(*request.src, "src", type, count);
///     const LibraryOperand dst = call.write(*request.dst, "dst", type, count);
///     call.run(Flow::InOrder, request.scratch, sinScratch(type, count));
///     const std::span<float> values = call.load(src);
///     ...
///     call.store(dst, values);
class LibraryCall : public Call {
 public:
  using Call::Call;

  /// Each binds the first `count` elements of `tensor`.
  LibraryOperand read(const LocalAddress& tensor, const char* name, ElementType type,
                      uint64_t count) {
    return bind(tensor, {name, AccessKind::Read}, type, firstElements(type, count));
  }
  LibraryOperand write(const LocalAddress& tensor, const char* name, ElementType type,
                       uint64_t count) {
    return bind(tensor, {name, AccessKind::Write}, type, firstElements(type, count));
  }
  /// The general form, for padded rows, an update in place, filler or another alignment.
  LibraryOperand bind(const LocalAddress& tensor, Role role, ElementType type,
                      const Footprint& footprint);

  /// Each reports operands that share a byte; the second lets them start at the same address.
  void checkApart(const LibraryOperand& target, const LibraryOperand& source) const;
  void checkSameOrApart(const LibraryOperand& target, const LibraryOperand& source) const;

  /// Checks the scratch space: `given`, or the free rest of UB if that is null. `run` does this; a
  /// call that is written on the basic API does it instead of `run`.
  ScratchClaim claimScratch(const LocalAddress* given, ScratchSize size) const {
    return claim(given, size, true);
  }

  /// Before `run`: the call has this scalar operand.
  void takeScalar(Scalar scalar) { scalar_ = scalar; }
  /// Before `run`: the call computes no new values, though it may mix in indices or constants.
  void onlyMoves() {
    for (Access& access : accesses_) access.type = ElementType::Other;
  }

  /// Tells the observers, overwrites the scratch space, and resets the mask. The call waits for
  /// earlier vector work, and later vector work waits for it.
  void run(Flow flow, const LocalAddress* given = nullptr, ScratchSize size = {});

  /// A copy of the operand's elements, side by side, that lasts as long as the call.
  std::span<float> load(const LibraryOperand& source) const;
  /// Rounds to nearest even, or toward zero for an integer type, and follows the saturation mode.
  void store(const LibraryOperand& target, std::span<const float> values) const;

  /// Afterwards, overwrites a source that the kernel gave up with `isReuseSource`.
  void overwriteSource(const LibraryOperand& source) const;

 protected:
  static constexpr size_t kMostOperands = 12;

 private:
  static Footprint firstElements(ElementType type, uint64_t count) {
    return Footprint::contiguous(divideUp(count * bitsOf(type), 8));
  }

  std::span<const Access> operands() const { return {accesses_.data(), bound_}; }
  /// Too little space stops only a call that computes in it, and not on the host.
  ScratchClaim claim(const LocalAddress* given, ScratchSize size, bool worksInIt) const;
  /// Reports an operand that shares a byte with `scratch`.
  bool isClear(const Access& scratch) const;

  std::array<Access, kMostOperands + 1> accesses_;
  size_t bound_ = 0;
  std::optional<Scalar> scalar_;
};

}  // namespace foothill::library
