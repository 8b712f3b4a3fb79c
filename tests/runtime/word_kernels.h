// Pieces of kernels whose accesses the checker sees, for tests of what happens between launches.
#pragma once

#include <string>

#include "foothill/finding_claim.h"
#include "kernel_operator.h"

namespace foothill::test {

inline AscendC::GlobalTensor<int32_t> tensorAt(int32_t* words) {
  AscendC::GlobalTensor<int32_t> tensor;
  tensor.SetGlobalBuffer(words);
  return tensor;
}

inline AscendC::LocalTensor<int32_t> tile() { return {AscendC::TPosition::VECCALC, 0, 4096}; }

inline void loadWords(int32_t* from, uint32_t count) {
  AscendC::DataCopy(tile(), tensorAt(from), count);
  AscendC::PipeBarrier<PIPE_ALL>();
}

inline void storeWords(int32_t* to, uint32_t count) {
  AscendC::DataCopy(tensorAt(to), tile(), count);
  AscendC::PipeBarrier<PIPE_ALL>();
}

inline void copyWords(int32_t* to, int32_t* from, uint32_t count) {
  loadWords(from, count);
  storeWords(to, count);
}

inline void fillTile(int32_t value) {
  AscendC::Duplicate(tile(), value, 4096);
  AscendC::PipeBarrier<PIPE_ALL>();
}

inline void fillWords(int32_t* to, int32_t value, uint32_t count) {
  fillTile(value);
  storeWords(to, count);
}

inline void addWords(int32_t* to, int32_t value, uint32_t count) {
  AscendC::SetAtomicAdd<int32_t>();
  fillWords(to, value, count);
  AscendC::SetAtomicNone();
}

inline bool holds(const FindingClaim& claim, const std::string& phrase) {
  return std::string(claim.text()).find(phrase) != std::string::npos;
}

}  // namespace foothill::test
