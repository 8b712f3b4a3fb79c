// The registers of a vector function, and the instructions on them.
#pragma once

#include <cstdint>

#include "foothill/isa/element_type.h"

namespace foothill::isa::reg {

inline constexpr uint32_t kBytes = 256;

enum class Opcode : uint8_t {
#define REGISTER_CALL(name, ...) name,
#include "foothill/catalog/calls/registers.def"
};

/// A load whose lanes nothing has used yet. Only those that are used count as read.
class UnusedLoad {
 public:
  UnusedLoad() = default;
  /// `bytes` of UB fill the register in proportion, and `inside` of those lie in the buffer.
  UnusedLoad(uint32_t offset, uint16_t stream, uint32_t bytes, uint32_t inside)
      : word_((uint64_t{offset} << 40) | (uint64_t{stream} << 24) | (bytes << 12) | inside) {}

  uint32_t offset() const { return static_cast<uint32_t>(word_ >> 40); }
  uint16_t stream() const { return static_cast<uint16_t>(word_ >> 24); }
  uint32_t bytes() const { return (word_ >> 12) & 0xFFF; }
  uint32_t inside() const { return word_ & 0xFFF; }

 private:
  // Bit-fields would be stored one by one, which stalls the next load of the whole.
  uint64_t word_;
};

/// Where a register's contents came from. Only the library looks into it.
struct History {
  enum class State : uint8_t { Unwritten, Sound, Doubtful };

  State state = State::Unwritten;
  uint8_t unusedCount;
  uint16_t fault;     ///< which faulty load the doubtful lanes came from
  uint32_t function;  ///< the numbers here mean nothing in another
  uint32_t streams;   ///< a bit for each place in the code whose loads it depends on
  UnusedLoad unused[3];
};

/// Every type has this one layout, since kernels cast a register of one to another.
struct alignas(64) Register {
  uint8_t bytes[kBytes];
  uint8_t doubts[kBytes];  ///< why each byte cannot be trusted, if `history` says that some cannot
  History history;

  // NOLINTNEXTLINE(modernize-use-equals-default): `Register r{}` need not clear every byte
  FOOTHILL_INLINE Register() {}
};

/// A bit for each byte of a register. A lane obeys the bit of its first byte.
struct Mask {
  uint64_t bits[4];
  uint64_t doubts[2][4];  ///< a set of bits for each kind of doubt
  History::State state = History::State::Unwritten;
  uint8_t fullStep = UINT8_MAX;  ///< lanes of at least so many bits are known to be all enabled
  uint16_t fault;
  uint32_t function;
  uint32_t streams;

  // NOLINTNEXTLINE(modernize-use-equals-default): as above
  FOOTHILL_INLINE Mask() {}
};

/// How an operand's registers are divided into lanes.
struct Shape {
  ElementType type;
  uint8_t laneBytes;  ///< two elements of 4 bits count as one lane
  /// With two, the first register has the low half of each lane, and the second the high half.
  uint8_t parts;
};

/// What an instruction's template arguments say.
struct Form {
  Opcode opcode;
  Shape target;
  Shape source;
  uint8_t mode = 0;  ///< each entry point says what it means
  uint8_t slot = 0;  ///< which narrow element of each wide lane
  bool merges = false;
  bool keepsSubnormals = false;
  bool saturates = false;
};

// The most common instructions with many parameters take their site first. On the stack, where it
// would otherwise go, copying it stalls the processor.

/// Functions nest. Outside any, each instruction is one by itself.
void openFunction(Site at);
void closeFunction();

/// A row of LANEWISE, or Move or Select. A null mask enables every lane.
void compute(Site at, const Form& form, Register* target, const Register* first,
             const Register* second, const Mask* mask);
/// The same with a scalar for `second`; or Duplicate; or Arange, which counts down if `mode` is 1.
void computeWithScalar(Site at, const Form& form, Register* target, const Register* first,
                       uint64_t scalar, const Mask* mask);
/// Add, Sub, AddC or SubC. Only the last two have `carryIn`.
void addWithCarry(const Form& form, Mask& carry, Register& target, const Register& first,
                  const Register& second, const Mask* carryIn, const Mask& mask, Site at);
void multiplyLong(const Form& form, Register& low, Register& high, const Register& first,
                  const Register& second, const Mask& mask, Site at);
/// `mode` is a CMPMODE. A null `second` stands for `scalar`.
void compare(Site at, const Form& form, Mask& target, const Register* first, const Register* second,
             uint64_t scalar, const Mask& mask);
/// Cast or Truncate. `mode` is a RoundMode.
void convert(const Form& form, Register* target, const Register* source, const Mask& mask, Site at);
void exponentiateDifference(Site at, const Form& form, Register& target, const Register& first,
                            const Register& second, const Mask& mask);
void scaleAndConvert(const Form& form, Register& target, const Register& source, float scale,
                     const Mask& mask, Site at);
/// Reduce, ReduceDataBlock or PairReduceElem. `mode` is a ReduceType.
void reduce(const Form& form, Register* target, const Register* source, const Mask& mask, Site at);
/// `mode` is 1 for running totals, and `slot` 1 for the values from 128.
void countValues(const Form& form, Register& target, const Register& source, const Mask& mask,
                 Site at);

/// Interleave or DeInterleave.
void interleave(const Form& form, Register* low, Register* high, const Register* first,
                const Register* second, Site at);
/// Pack or UnPack. `slot` is 1 for the upper half.
void resize(const Form& form, Register* target, const Register* source, Site at);
/// Duplicate of the first lane, or of the last if `slot` is 1; Squeeze, with `mode` 1 to count its
/// bytes; or Unsqueeze.
void spread(const Form& form, Register* target, const Register* source, const Mask& mask, Site at);
void permute(const Form& form, Register& target, const Register& source, const Register& indices,
             Site at);

/// The AR register: the bytes that Squeeze has counted.
int64_t squeezedBytes();
void clearSqueezedBytes();

/// Enables every `step`th lane of the first `count`.
void makeMask(Site at, const Form& form, Mask& target, uint32_t count, uint32_t step);
/// From the register that SetVectorMask fills, or from part `slot` of `source` if there is one.
void expandMask(const Form& form, Mask& target, const Register* source, Site at);
/// And, Or, Xor, Not, Move or Select.
void combineMasks(Opcode opcode, Mask& target, const Mask& first, const Mask& second,
                  const Mask& mask, Site at);
/// Interleave or DeInterleave; or Pack or UnPack, which have no `high` and no `second`.
void rearrangeMasks(const Form& form, Mask& low, Mask* high, const Mask& first, const Mask* second,
                    Site at);

/// How the elements in UB and the lanes correspond: the `mode` of a load or a store, whose
/// `source.laneBytes` is the size of those elements.
enum class Spread : uint8_t {
  Whole,
  One,       ///< one element, which a load repeats
  Block,     ///< a load repeats one block
  ToBlocks,  ///< a load repeats each of eight elements over a block
  Twice,     ///< a load repeats each element
  Halved,    ///< a load drops every other element, and so does a mask's store
  Wide,      ///< each element is the low end of a lane of twice its size
  Wider,     ///< of four times its size
  Paired,    ///< the elements alternate between two registers
};

/// Where a stream of unaligned accesses stands.
struct Unaligned {
  bool isPrimed = false;
  uint32_t next = 0;
};

void load(const Form& form, Register* target, Register* other, const void* address, Site at);
void store(Site at, const Form& form, const void* address, const Register* source,
           const Register* other, const Mask* mask);
void loadMask(const Form& form, Mask& target, const void* address, Site at);
/// With `stream`, it stores one bit for each lane, at any address.
void storeMask(const Form& form, const void* address, const Mask& source, Unaligned* stream,
               Site at);
/// `stride` is in blocks.
void loadBlocks(const Form& form, Register& target, const void* address, uint32_t stride,
                const Mask& mask, Site at);
void storeBlocks(const Form& form, const void* address, const Register& source, uint32_t stride,
                 const Mask& mask, Site at);
/// Gather or GatherB. `source` is the shape of the indices, and `mode` the bytes of an element.
void gather(const Form& form, Register* target, const void* base, const Register* indices,
            const Mask& mask, Site at);
void scatter(const Form& form, const void* base, const Register* source, const Register* indices,
             const Mask& mask, Site at);

void primeLoads(Unaligned& stream, const void* address, Site at);
/// The stream goes on `advance` bytes later. Load and Store have no stream.
void loadUnaligned(const Form& form, Register* target, Unaligned* stream, const void* address,
                   uint32_t advance, Site at);
void storeUnaligned(const Form& form, const void* address, const Register* source,
                    Unaligned* stream, uint64_t bytes, Site at);
/// Stores what the last Squeeze kept, after what the earlier ones did. `mode` is 1 to stay there.
void storeSqueezed(const Form& form, const void* base, const Register& source, Unaligned& stream,
                   Site at);
/// `end` is where the kernel says that the stream stands, or null if it does not say.
void finishStores(Unaligned& stream, const void* end, Site at);

/// Sets of the accesses that a barrier orders.
inline constexpr uint8_t kVectorStores = 1;
inline constexpr uint8_t kScalarStores = 2;
inline constexpr uint8_t kVectorLoads = 4;
inline constexpr uint8_t kScalarLoads = 8;

void orderAccesses(uint8_t earlier, uint8_t later, Site at);

void dump(const Shape& shape, const Register* source, uint32_t label, uint32_t count, Site at);

}  // namespace foothill::isa::reg
