#pragma once

#include <cstdint>

// Neither a row nor a block's share of the sums is a multiple of 32 bytes.
constexpr uint32_t kBlocks = 4;
constexpr uint32_t kRowsPerBlock = 13;
constexpr uint32_t kColumns = 150;
