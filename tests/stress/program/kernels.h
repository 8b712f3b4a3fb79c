#pragma once

#include <cstdint>

constexpr uint32_t kTile = 256;
constexpr uint32_t kSlot = 8;
constexpr uint32_t kWrongBlock = 2;

struct Work {
  uint32_t blocks;
  void* stream;
  int32_t* x;
  int32_t* y;
  uint64_t count;  ///< a multiple of `blocks` times `kTile`
};

/// y = x + 1, from the element `first` on.
void increment(const Work& work, uint64_t first = 0);
/// The same, but each tile passes through another core, between barriers. It spoils x.
/// The kernel is mixed, and `blocks` counts its vector cores.
void incrementThroughBarriers(const Work& work);
/// Block `kWrongBlock` does the named thing, while the others wait for it at a barrier.
void misbehave(const char* how, const Work& work);
/// Each block waits for a number in its slot of x, and puts the next number in the next slot.
void relay(const Work& work);
/// Keeps all cores of a mixed kernel alive for a second.
void linger(const Work& work);
/// Prints `count`.
void say(const Work& work);
