// One load or store of a vector function: its buffer, its order, and the doubts that it moves.
#pragma once

#include "reg/step.h"

namespace foothill::device::reg {

class Transfer {
 public:
  /// `kind` is such as kVectorLoads, and `holder` the register. `bytes` from `address` on show
  /// which buffer is meant.
  Transfer(Step& step, uint8_t kind, const void* holder, const void* address, uint32_t bytes,
           uint32_t alignment);

  /// Of the address, in UB.
  int64_t offset() const { return stream_.offset; }
  uint16_t streamIndex() const { return index_; }

  /// Copies to byte `at` of `target`, and marks what is doubtful. Returns how many of the bytes,
  /// from the first, lie in the buffer. The caller says which of those it uses.
  uint32_t read(int64_t offset, uint32_t bytes, Lanes& target, uint32_t at);
  /// The same for bytes that are sure to be used.
  void readAndUse(int64_t offset, uint32_t bytes, Lanes& target, uint32_t at);

  /// With no bytes in `source`, the caller stores them.
  void write(int64_t offset, uint32_t bytes, View source);

 private:
  void findBuffer(int64_t offset, uint32_t bytes);
  void noteFault(const Stream::Fault& fault);
  void markDoubts(uint32_t offset, uint32_t bytes, Lanes& target, uint32_t at);
  bool isOrderedAfter(const UbShadow::Block& block) const;
  bool isUnused(int64_t offset, uint32_t bytes);
  void copyOut(uint32_t offset, uint32_t bytes, View source);
  void checkOverwrite(uint32_t offset, uint32_t bytes);
  void checkEarlierLoads();
  bool dependsOnLoadHere() const;
  void warnOfOrder(const Stream& earlier, uint32_t offset) const;

  Step& step_;
  Function& function_;
  uint16_t index_;
  Stream& stream_;
  uint8_t* ub_;
};

/// The offset in UB of a pointer, or of a small integer used as one. It may lie outside.
int64_t offsetInUb(const Call& call, const void* address);

/// The instruction uses lanes that its sources got from a faulty load.
void reportFaultyLanes(const Step& step);

}  // namespace foothill::device::reg
