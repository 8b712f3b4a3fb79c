#pragma once

#include <cstddef>
#include <cstdint>

#include "foothill/isa/copy.h"
#include "foothill/isa/site.h"
#include "foothill/isa/tensor_notes.h"

namespace foothill::isa {

/// An argument of printf, widened so that its conversion need not match its type exactly.
struct PrintArgument {
  enum class Type : uint8_t { Signed, Unsigned, Real, Pointer };

  Type type;
  uint8_t bytes;  ///< of the original
  union {
    uint64_t integer;
    double real;
    const void* pointer;
  };
};

/// A format and its arguments.
struct Message {
  const char* format;
  const PrintArgument* arguments;
  size_t count;
};

/// A kernel's text appears when its launch ends, core by core. Returns the length.
int print(const Message& message);

[[noreturn]] void failAssertion(const char* condition, const Message& message, Site at);
/// The text of a SIMT thread's failure also has the function's signature.
[[noreturn]] void failAssertionIn(const char* function, const char* condition,
                                  const Message& message, Site at);
[[noreturn]] void trap(Site at);

struct Dump {
  CopyEnd tensor;
  ElementType type;
  uint32_t label;
  uint32_t count;
  const ShapeInfo* shape = nullptr;
};

void dumpTensor(const Dump& dump, Site at);
/// For a raw pointer into any memory, in place of `dump.tensor`.
void dumpPointer(const void* pointer, Dump dump, Site at);
void dumpRegister(const void* lanes, const Dump& dump, Site at);
void printTimeStamp(uint32_t label, Site at);

/// Stops the kernel when it touches a range of UB. The fields have the names that kernels use.
struct MemoryWatch {
  uint32_t enableBit = 0;  ///< which of the four watches this is
  uint32_t startAddr = 0;  ///< the last 32-byte block before the range
  uint32_t endAddr = 0;    ///< the last block in it
  bool isScalarRead = false;
  bool isScalarWrite = false;
  bool isVectorRead = false;
  bool isVectorWrite = false;
  bool isMteRead = false;
  bool isMteWrite = false;
  bool isEnable = false;
  uint32_t reserved = 0;
};

void watchMemory(const MemoryWatch& watch, Site at);

}  // namespace foothill::isa
