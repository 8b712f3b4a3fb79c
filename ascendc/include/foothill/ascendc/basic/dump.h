// Dumps of tensors, time stamps, watchpoints and markers for profilers.
#pragma once

#include <cstdint>

#include "foothill/ascendc/basic/copy.h"
#include "foothill/ascendc/basic/debug.h"

namespace AscendC {

template <class T, template <class> class Tensor>
void DumpTensor(const Tensor<T>& tensor, uint32_t label, uint32_t count,
                const ShapeInfo& shape = {}, FOOTHILL_AT) {
  if (!FOOTHILL_DUMPS) return;
  detail::dumpTensor({detail::endOf(tensor), detail::kElementType<PrimT<T>>, label, count, &shape},
                     at);
}

template <class T, template <class> class Tensor>
void DumpAccChkPoint(const Tensor<T>& tensor, uint32_t label, uint32_t offset, uint32_t count,
                     FOOTHILL_AT) {
  DumpTensor(tensor[offset], label, count, {}, at);
}

#ifdef ASCENDC_TIME_STAMP_ON
FOOTHILL_INLINE void PrintTimeStamp(uint32_t label, FOOTHILL_AT) {
  detail::printTimeStamp(label, at);
}
#else
FOOTHILL_INLINE void PrintTimeStamp(uint32_t /*label*/, detail::Site /*at*/ = {}) {}
#endif

using CheckLocalMemoryIAParam = detail::MemoryWatch;

inline void CheckLocalMemoryIA(const CheckLocalMemoryIAParam& watch, FOOTHILL_AT) {
  detail::watchMemory(watch, at);
}

// These only mark a range for the vendor's profiler.
inline void MetricsProfStart() {}
inline void MetricsProfStop() {}

}  // namespace AscendC

#define TRACE_START(...) static_cast<void>(0)
#define TRACE_STOP(...) static_cast<void>(0)

inline void asc_prof_start() { AscendC::MetricsProfStart(); }
inline void asc_prof_stop() { AscendC::MetricsProfStop(); }
FOOTHILL_INLINE void asc_time_stamp(uint32_t label, FOOTHILL_AT) {
  AscendC::PrintTimeStamp(label, at);
}

// The address itself says which memory it is in.
#define FOOTHILL_POINTER_DUMP(name)                                                           \
  template <class T>                                                                          \
  void name(const T* data, uint32_t label, uint32_t count, FOOTHILL_AT) {                     \
    if (!FOOTHILL_DUMPS) return;                                                              \
    foothill::isa::dumpPointer(data, {{}, foothill::isa::kElementType<T>, label, count}, at); \
  }

FOOTHILL_POINTER_DUMP(asc_dump)
FOOTHILL_POINTER_DUMP(asc_dump_gm)
FOOTHILL_POINTER_DUMP(asc_dump_ubuf)
FOOTHILL_POINTER_DUMP(asc_dump_l1buf)
FOOTHILL_POINTER_DUMP(asc_dump_cbuf)

#undef FOOTHILL_POINTER_DUMP
