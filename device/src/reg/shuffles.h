// Ways to move the bytes of registers about. Each serves their data and their doubts alike.
#pragma once

#include <cstdint>

#include "reg/bits.h"

namespace foothill::device::reg {

/// Keeps element `slot`, of `narrow` bytes, of each lane of `wide` bytes in `size` bytes of source.
/// The size is a whole number of registers. No target here may overlap its source.
void pick(uint8_t* target, const uint8_t* source, uint32_t size, uint32_t wide, uint32_t narrow,
          uint32_t slot);
/// The reverse, which fills `size` bytes. The rest of each lane is zero.
void place(uint8_t* target, const uint8_t* source, uint32_t size, uint32_t wide, uint32_t narrow,
           uint32_t slot);
/// Fills `size` bytes with elements of `bytes`, from the two sources in turn.
void alternate(uint8_t* target, const uint8_t* first, const uint8_t* second, uint32_t size,
               uint32_t bytes);
/// `bytes` is a power of two, and `size` at least 8.
void repeat(uint8_t* target, const void* element, uint32_t size, uint32_t bytes);
/// One register's bytes, from `chosen` where their bits are set. The target may be either source.
void choose(uint8_t* target, const Bits& bits, const uint8_t* chosen, const uint8_t* others);

}  // namespace foothill::device::reg
