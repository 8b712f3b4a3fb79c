// The calls of the C API for the 950's cube unit that read registers, or that no call of the C++
// API matches.
#pragma once

#include <cstdint>

#include "foothill/isa/cube_tiles.h"
#include "foothill/isa/extended_copy.h"
#include "foothill/isa/fixpipe.h"

namespace foothill::isa {

enum class CubeRegister : uint8_t {
  NzShape,
  InnerLoopCount,
  InnerLoopSourceStride,
  InnerLoopTargetStride,
  OuterLoopCount,
  OuterLoopSourceStride,
  OuterLoopTargetStride,
  PadValue,
  WindowRepeat,
  SecondWindowRepeat,
  WindowPadding,
  SecondWindowPadding,
  StoreChannels,
};

void setCubeRegister(CubeRegister which, uint64_t value);

/// `rows` is in blocks of 32 bytes. Modes 1 to 5 widen pieces to blocks, and 6 to 8 narrow blocks.
void loadBlocksToL1(const Transfer& transfer, const PitchedRows& rows, uint32_t mode, Site at);

/// `rows` is in bytes, and the loop registers repeat it. `left` and `right` count elements.
void loadPaddedToL1(const Transfer& transfer, const PitchedRows& rows, uint32_t left,
                    uint32_t right, bool fillsFromRegister, Site at);

void loadTileToL1(const Transfer& transfer, const TileLoad& load, uint32_t decompression, Site at);

/// The source's strides are in bytes. The register `NzShape` describes the target.
struct NzSource {
  uint64_t rows;
  uint64_t columns;
  uint64_t lineStride;
  uint64_t matrixStride;
  bool isColumnMajor;
  bool narrowRows;
};

void loadAsNz(const Transfer& transfer, const NzSource& source, Site at);

/// `loadWindows`, after the registers for its repeats and its padding.
void loadWindowsByRegisters(TypedAddress target, const LocalAddress& source, const WindowLoad& load,
                            Site at);

/// `target` is an offset in the bias table, or an array's address, as it is or divided by 16.
void loadBias(uint64_t target, TypedAddress source, const CopyRows& rows, bool widens, Site at);
/// The same for one row, which is widened if its elements have 16 bits.
void loadBias(uint64_t target, TypedAddress source, uint32_t bytes, Site at);

/// The arguments of a store out of L0C, as the C API gives them.
struct SumStoreFields {
  uint32_t n;
  uint32_t m;
  uint32_t targetStride;
  uint32_t sourceStride;
  uint32_t clip;
  uint32_t unitFlag;
  uint64_t quantization;
  uint32_t relu;
  bool splitChannels;
  bool rowMajor;
  uint64_t secondQuantization;
  uint32_t secondRelu;
  bool secondClip;
  uint32_t elementwise;
  bool padChannels;
  bool broadcast;
  bool columnMajor;
};

/// `name` is the call's, for findings.
void storeByRegisters(const char* name, const Transfer& transfer, ElementType sumType,
                      const SumStoreFields& fields, SumRoute route, Site at);

}  // namespace foothill::isa
