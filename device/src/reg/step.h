// One instruction on registers. It reads and writes their lanes, and carries along which of their
// bytes cannot be trusted.
#pragma once

#include "reg/function.h"
#include "reg/shuffles.h"

namespace foothill::device::reg {

/// The kinds of doubt, as bits of a byte and as planes of `Mask::doubts`.
inline constexpr uint8_t kUndefined = 1;
/// From a load that left its buffer, or that nothing orders after a store.
inline constexpr uint8_t kFaulty = 2;

alignas(64) inline constexpr uint8_t kZeros[2 * kBytes] = {};
inline constexpr auto kAllUndefined = [] {
  std::array<uint8_t, 2 * size_t{kBytes}> doubts{};
  doubts.fill(kUndefined);
  return doubts;
}();

constexpr uint32_t sizeOf(Shape shape) { return shape.parts * kBytes; }
constexpr uint32_t lanesOf(Shape shape) {
  return sizeOf(shape) >> std::countr_zero(shape.laneBytes);
}
/// How many bits of a mask stand for a lane.
constexpr uint32_t maskStepOf(Shape shape) { return shape.laneBytes >> (shape.parts - 1); }

/// An operand's lanes, side by side.
struct View {
  const uint8_t* bytes = kZeros;
  const uint8_t* doubts = nullptr;  ///< null if there are none

  const uint8_t* doubtsOrZeros() const { return doubts != nullptr ? doubts : kZeros; }
  View from(uint32_t offset) const { return {bytes + offset, doubts ? doubts + offset : nullptr}; }
  /// All the doubts of `count` bytes.
  uint8_t doubtOf(uint32_t offset, uint32_t count) const;
};

/// Room for the lanes of up to two registers.
struct Lanes {
  alignas(64) uint8_t bytes[2 * kBytes];
  alignas(64) uint8_t doubts[2 * kBytes];
  bool isDoubtful = false;

  // NOLINTNEXTLINE(modernize-use-equals-default): its users fill what they need
  Lanes() {}
  operator View() const { return {bytes, isDoubtful ? doubts : nullptr}; }

  uint8_t* doubtsToAddTo() {
    if (!std::exchange(isDoubtful, true)) std::memset(doubts, 0, sizeof(doubts));
    return doubts;
  }
  /// A lane is in doubt if any of its bytes is in `source`.
  void inheritDoubts(View source, uint32_t size, uint32_t laneBytes) {
    if (source.doubts != nullptr) addDoubts(source.doubts, size, laneBytes);
  }
  /// Runs `move(target, sources...)` on the data, and on the doubts if there are any.
  template <class Move, class... Views>
  void assign(Move move, const Views&... sources) {
    move(bytes, View(sources).bytes...);
    if ((isDoubtful || ... || (View(sources).doubts != nullptr))) {
      move(doubtsToAddTo(), View(sources).doubtsOrZeros()...);
    }
  }

 private:
  void addDoubts(const uint8_t* source, uint32_t size, uint32_t laneBytes);
};

/// What an instruction does with the lanes of a source, which decides how much of its load counts.
enum class Use : uint8_t {
  InPlace,  ///< they keep their places, so a later mask may yet drop them
  Enabled,  ///< it uses those that its mask enables
  All,
};

class Step : public Call {
 public:
  [[gnu::always_inline]] Step(Opcode opcode, Site at)
      : Step(catalog::register_calls::kAll[static_cast<size_t>(opcode)], at) {
    opcode_ = opcode;
  }
  [[gnu::always_inline]] Step(const Operation& operation, Site at)
      : Call(operation, at), function(core().state<Function>()) {
    if (!function.isOpen()) [[unlikely]]
      openAlone();
    history.state = History::State::Sound;
    history.unusedCount = 0;
    history.fault = 0;
    history.function = function.serial;
    history.streams = 0;
  }
  [[gnu::always_inline]] ~Step() {
    if (isAlone_) [[unlikely]]
      closeAlone();
  }
  Step(const Step&) = delete;
  Step& operator=(const Step&) = delete;

  /// False on the cube core of a mixed kernel, which skips the instruction.
  [[gnu::always_inline]] bool begin(ElementType type) {
    return function.count(opcode_, type) || beginFirst(type);
  }

  /// Each lane has `step` bits of the mask, and follows number `chosen` of them. Without this call,
  /// or with null, all lanes are enabled.
  [[gnu::always_inline]] void obey(const Mask* mask, uint32_t step, uint32_t chosen = 0) {
    if (mask == nullptr) return;
    step_ = step;
    if (step >= mask->fullStep && (chosen & (mask->fullStep - 1U)) == 0) [[likely]]
      return;
    if (mask->state != History::State::Sound) [[unlikely]]
      return obeyDoubtful(*mask, chosen);
    if (mask->function == function.serial) history.streams |= mask->streams;
    enable(Bits::of(mask->bits).filled(step, chosen));
  }
  /// For a result whose lanes are not those that the mask was for.
  void dropMask() {
    enabled = ~Bits{};
    enablesAll = true;
    extent = kBytes;
    maskDoubts = nullptr;
  }
  bool isEnabled(uint32_t lane) const { return enabled.has(lane * step_); }
  /// Of the mask's bit for a lane.
  uint8_t doubtOfMask(uint32_t lane) const {
    return maskDoubts ? maskDoubts[size_t{lane} * step_] : 0;
  }

  [[gnu::always_inline]] View read(const Register* source, Shape shape, Use use) {
    if (shape.parts != 1 || source->history.state != History::State::Sound) [[unlikely]]
      return readUnusual(source, shape, use);
    absorb(source->history, use);
    return {source->bytes, nullptr};
  }
  /// Disabled lanes become zero, or stay if the instruction `merges`.
  [[gnu::always_inline]] void write(Register* target, Shape shape, View result,
                                    bool merges = false) {
    if (!isPlain(shape) || result.doubts != nullptr)
      return writeUnusual(target, shape, result, merges);
    // The C library copies in the widest vectors, which the next instruction can load with no
    // stall. The compiler would expand memcpy into narrow ones.
    std::memmove(target->bytes, result.bytes, kBytes);
    stamp(*target);
  }
  /// Whether a result with no doubts fills its register as it is. It can then be made in place.
  bool isPlain(Shape shape) const {
    return shape.parts == 1 && enablesAll && maskDoubts == nullptr;
  }
  /// Gives the target this instruction's history. Field by field, since a copy of the whole would
  /// stall on the stores that made it.
  [[gnu::always_inline]] void stamp(Register& target) const {
    History& own = target.history;
    own.state = History::State::Sound;
    own.fault = 0;
    own.function = function.serial;
    own.streams = history.streams;
    own.unusedCount = history.unusedCount;
#pragma GCC unroll 3
    for (size_t index = 0; index < std::size(own.unused); ++index) {
      if (index < history.unusedCount) own.unused[index] = history.unused[index];
    }
  }

  /// A mask as bytes of 1 or 0, and the reverse.
  View read(const Mask& source);
  void write(Mask& target, View result);
  /// The same as bits. `doubts` has a set for each kind.
  struct MaskBits {
    Bits bits;
    std::array<Bits, 2> doubts;
  };
  MaskBits readBits(const Mask& source);
  void write(Mask& target, const MaskBits& result) const;

  /// Runs a lane function over the registers of `form.source`.
  [[gnu::always_inline]] void apply(Lane lane, const Form& form, uint8_t* target,
                                    const uint8_t* first, const uint8_t* second,
                                    const uint8_t* old = kZeros) const {
    if (form.source.type != ElementType::Float || lane > Lane::Equal) {
      return applyToAny(lane, form, target, first, second, old);
    }
    function.reals->back()[form.keepsSubnormals ? 1 : 0][static_cast<size_t>(lane)](target, first,
                                                                                    second, old);
  }

  Function& function;
  /// Of the result, from those of the sources read so far.
  History history;
  /// A bit for each byte of each register of the operand.
  Bits enabled = ~Bits{};
  bool enablesAll = true;
  uint32_t extent = kBytes;
  const uint8_t* maskDoubts = nullptr;

 private:
  [[gnu::always_inline]] void enable(const Bits& bytes) {
    enablesAll = bytes.all();
    if (enablesAll) return;
    enabled = bytes;
    extent = bytes.extent();
  }
  [[gnu::always_inline]] void absorb(const History& source, Use use) {
    if (source.function != function.serial) return;
    history.streams |= source.streams;
    for (size_t index = 0; index < source.unusedCount; ++index) {
      if (use != Use::InPlace || extent != kBytes || !carry(source.unused[index])) {
        function.noteUse(source.unused[index], use == Use::All ? kBytes : extent);
      }
    }
  }
  /// False if the history has no room.
  [[gnu::always_inline]] bool carry(const UnusedLoad& load) {
    for (size_t index = 0; index < history.unusedCount; ++index) {
      UnusedLoad& known = history.unused[index];
      if (known.stream() != load.stream()) continue;
      // Two rounds of a loop meet, as in a running sum. Only the later can be a tail.
      if (known.offset() > load.offset()) return false;
      if (known.offset() != load.offset()) function.noteUse(std::exchange(known, load), kBytes);
      return true;
    }
    if (history.unusedCount == std::size(history.unused)) return false;
    history.unused[history.unusedCount++] = load;
    return true;
  }

  void applyToAny(Lane lane, const Form& form, uint8_t* target, const uint8_t* first,
                  const uint8_t* second, const uint8_t* old) const;
  bool beginFirst(ElementType type);
  void openAlone();
  void closeAlone();
  void obeyDoubtful(const Mask& mask, uint32_t chosen);
  View readPart(const Register& source, Use use);
  View readUnusual(const Register* source, Shape shape, Use use);
  void writePart(Register& target, View result, bool merges);
  void writeUnusual(Register* target, Shape shape, View result, bool merges);

  Opcode opcode_{};
  uint32_t step_ = 1;
  bool isAlone_ = false;
};

}  // namespace foothill::device::reg
