// The C API's copies between global memory and UB on the 950. Lengths are in bytes, and a pitch
// runs from the start of one row to that of the next.
#pragma once

#include <cstdint>

#include "foothill/ascendc/c_api/common.h"
#include "foothill/ascendc/library/held_settings.h"
#include "foothill/isa/extended_copy.h"

namespace AscendC::detail {

/// Tells the copy unit, after a setter has changed part of a path's loops.
inline void applyLoops(LoopPath path, const CopyLoop (&loops)[2], Site at) {
  if (loops[0].count == 1 && loops[1].count == 1) return resetLoopMode(path, at);
  setLoopMode(path, loops[0], loops[1], at);
}

}  // namespace AscendC::detail

// clang-format off
#define FOOTHILL_FOR_T (template <class T>)
#define FOOTHILL_WITH_HINT (template <class T, class L2Hint>)

#define FOOTHILL_WHOLE_COPY(name, to, from)                                                         \
  FOOTHILL_ASC_TWINS((), name, (void* dst, const void* src, uint32_t bytes),                        \
      copyPitchedRows(FOOTHILL_ASC_TRANSFER(uint8_t, to, from), {1, bytes, 0, 0}, {}, at))          \
  FOOTHILL_ASC_TWINS((template <class T, class U>), name##_align,                                   \
      (T* dst, const U* src, uint32_t bytes),                                                       \
      copyPitchedRows(FOOTHILL_ASC_TRANSFER(T, to, from), {1, bytes, 0, 0}, {}, at))
FOOTHILL_WHOLE_COPY(copy_gm2ub, VECCALC, GM)
FOOTHILL_WHOLE_COPY(copy_ub2gm, GM, VECCALC)

FOOTHILL_ASC((), copy_gm2ub,
    (void* dst, const void* src, uint16_t rows, uint16_t bytes, uint16_t srcPitch, uint16_t dstPitch),
    copyPitchedRows(FOOTHILL_ASC_TRANSFER(uint8_t, VECCALC, GM), {rows, bytes, srcPitch, dstPitch}, {}, at))
FOOTHILL_ASC((), copy_ub2gm,
    (void* dst, const void* src, uint16_t rows, uint16_t bytes, uint16_t dstPitch, uint16_t srcPitch),
    copyPitchedRows(FOOTHILL_ASC_TRANSFER(uint8_t, GM, VECCALC), {rows, bytes, srcPitch, dstPitch}, {}, at))

FOOTHILL_ASC(FOOTHILL_WITH_HINT, copy_gm2ub_align,
    (T* dst, const void* src, uint16_t rows, uint32_t bytes, uint8_t left, uint8_t right,
     bool padsWithValue, L2Hint, int64_t srcPitch, uint32_t dstPitch),
    copyPitchedRows(FOOTHILL_ASC_TRANSFER(T, VECCALC, GM), {rows, bytes, srcPitch, dstPitch},
                    {padsWithValue, left, right, heldSettings().padValue}, at))
FOOTHILL_ASC(FOOTHILL_WITH_HINT, copy_ub2gm_align,
    (void* dst, const T* src, uint16_t rows, uint32_t bytes, L2Hint, int64_t dstPitch, uint32_t srcPitch),
    copyPitchedRows(FOOTHILL_ASC_TRANSFER(T, GM, VECCALC), {rows, bytes, srcPitch, dstPitch}, {}, at))

FOOTHILL_ASC(FOOTHILL_FOR_T, set_copy_pad_val, (T value),
    heldSettings().padValue = scalarBits(value); setPadValue(scalarBits(value), at))
FOOTHILL_ASC((), set_gm2ub_pad, (uint32_t bits), heldSettings().padValue = bits; setPadValue(bits, at))

// Two loops around each copy on a path. Loop 1 is the inner one.

#define FOOTHILL_LOOP_STRIDE(name, number, held, path)                                      \
  FOOTHILL_ASC((), set_##name##_loop##number##_stride, (uint64_t source, uint64_t target),  \
      CopyLoop (&loops)[2] = heldSettings().held;                                           \
      loops[number - 1] = {loops[number - 1].count, source, target};                        \
      applyLoops(LoopPath::path, loops, at))
#define FOOTHILL_LOOPS(name, held, path)                                      \
  FOOTHILL_ASC((), set_##name##_loop_size, (uint64_t inner, uint64_t outer),  \
      CopyLoop (&loops)[2] = heldSettings().held;                             \
      loops[0].count = inner;                                                 \
      loops[1].count = outer;                                                 \
      applyLoops(LoopPath::path, loops, at))                                  \
  FOOTHILL_LOOP_STRIDE(name, 1, held, path)                                   \
  FOOTHILL_LOOP_STRIDE(name, 2, held, path)
FOOTHILL_LOOPS(gm2ub, loadLoops, GlobalToUb)
FOOTHILL_LOOPS(ub2gm, storeLoops, UbToGlobal)

// The copy along five axes, of which axis 0 is the innermost.

FOOTHILL_ASC(FOOTHILL_WITH_HINT, ndim_copy_gm2ub,
    (T* dst, const void* src, uint32_t size0, uint32_t size1, uint32_t size2, uint32_t size3,
     uint32_t size4, uint8_t left0, uint8_t right0, bool padsWithValue, L2Hint),
    AxisCopy shape = heldSettings().axisCopy;
    CopyAxis* axis = shape.axes;
    for (const uint32_t size : {size0, size1, size2, size3, size4}) axis++->size = size;
    shape.axes[0].left = left0;
    shape.axes[0].right = right0;
    shape.axisCount = kMostCopyAxes;
    shape.padsWithNearest = !padsWithValue;
    copyAlongAxes(FOOTHILL_ASC_TRANSFER(T, VECCALC, GM), shape, at))

#define FOOTHILL_AXIS_STRIDE(number)                                                    \
  inline void asc_set_ndim_loop##number##_stride(uint64_t target, uint64_t source) {    \
    foothill::isa::CopyAxis& axis = foothill::isa::heldSettings().axisCopy.axes[number]; \
    axis.sourceStride = source;                                                         \
    axis.targetStride = target > UINT32_MAX ? UINT32_MAX : static_cast<uint32_t>(target); \
  }
FOOTHILL_AXIS_STRIDE(0)
FOOTHILL_AXIS_STRIDE(1)
FOOTHILL_AXIS_STRIDE(2)
FOOTHILL_AXIS_STRIDE(3)
FOOTHILL_AXIS_STRIDE(4)
// clang-format on

inline void asc_set_ndim_pad_count(const asc_ndim_pad_count_config& counts) {
  foothill::isa::CopyAxis* axes = foothill::isa::heldSettings().axisCopy.axes;
  for (uint32_t axis = 1; axis < foothill::isa::kMostCopyAxes; ++axis) {
    const uint64_t sides = counts.config >> (16 * (axis - 1));
    axes[axis].left = sides & UINT8_MAX;
    axes[axis].right = (sides >> 8) & UINT8_MAX;
  }
}

template <class T>
void asc_set_ndim_pad_value(T value) {
  foothill::isa::heldSettings().axisCopy.padValue = foothill::isa::scalarBits(value);
}

#undef FOOTHILL_AXIS_STRIDE
#undef FOOTHILL_LOOPS
#undef FOOTHILL_LOOP_STRIDE
#undef FOOTHILL_WHOLE_COPY
#undef FOOTHILL_WITH_HINT
#undef FOOTHILL_FOR_T
