// Random descriptors for the entry points of foothill/isa. A field takes any value that a call of
// Ascend C can put there; which tensors are present follows the overloads that exist.
#pragma once

#include <array>
#include <span>

#include "dice.h"
#include "foothill/device/operation.h"
#include "foothill/isa/buffers.h"
#include "foothill/isa/vector.h"

namespace foothill::fuzz {

using namespace isa;
using device::TypeSet;

/// The addresses that a kernel is given.
struct GlobalBuffers {
  static constexpr size_t kBytes = 32 << 10;

  std::array<std::byte*, 2> live;
  std::byte* freed;
  std::byte* host;
};

/// What a kernel keeps from call to call.
struct Locals {
  std::array<Handle, 2> queues{};
  std::array<LocalAddress, 3> tensors;
  std::array<BufferPool, 2> pools{{{Position::VECCALC, 4}, {Position::VECCALC, 4}}};
};

/// The arguments of one call. It owns no heap memory, since a fault abandons the kernel's stack.
class Arguments : public Dice {
 public:
  Arguments(uint64_t seed, const GlobalBuffers& buffers, Locals& kept, Site site);

  ElementType type(TypeSet usual);
  /// One of `types`, where the headers let no other compile.
  ElementType only(TypeSet types);
  Position position(Position usual);
  const LocalAddress* tensor(Position usual = Position::VECCALC);
  /// A tensor in UB that holds small multiples of `unit`, in words of 32 bits.
  const LocalAddress* offsets(uint32_t unit);
  const LocalAddress* optionalTensor() { return flag() ? tensor() : nullptr; }
  std::byte* global();
  /// Some calls have no strides but zero, so that even a huge count stays in bounds.
  uint32_t stride(uint32_t usual) { return staysInPlace_ ? 0 : u32(oneIn(4) ? in(0, 16) : usual); }
  VectorOperand operand() { return {tensor(), stride(1), stride(8)}; }
  Lanes lanes();
  /// Lanes of one of the forms that have repeats.
  Lanes repeats();

  Locals& locals;
  const Site at;

 private:
  const GlobalBuffers& buffers_;
  bool staysInPlace_;
  std::array<LocalAddress, 40> tensors_;
  uint32_t tensorCount_ = 0;
};

struct Generator {
  const char* name;
  void (*call)(Arguments& any);
};

/// Among `cubeCalls`.
void tensorCopy(Arguments& any);
void cubeCallOfCApi(Arguments& any);

std::span<const Generator> vectorCalls();
std::span<const Generator> copyCalls();
std::span<const Generator> cubeCalls();
std::span<const Generator> libraryCalls();
std::span<const Generator> scalarCalls();
std::span<const Generator> extendedCalls();

}  // namespace foothill::fuzz
