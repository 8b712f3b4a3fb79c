// What the Python half calls, as torch.ops.foothill_npu. That needs no header of Python's.
#include <torch/library.h>

#include "allocators.h"
#include "devices.h"
#include "formats.h"
#include "generators.h"

namespace foothill::npu {
namespace {

TORCH_LIBRARY(foothill_npu, library) {
  // From now on, errors wait for the next synchronisation to raise them.
  foothillClaim shared = nullptr;
  foothillGetSharedClaim(&shared);

  library.def("device_count", []() -> int64_t { return static_cast<uint8_t>(deviceCount()); });
  library.def("current_device", []() -> int64_t { return static_cast<uint8_t>(currentDevice()); });
  library.def("set_device", [](int64_t device) { setDevice(indexOf(device)); });
  library.def("synchronize", [](int64_t device) { synchronizeDevice(indexOf(device)); });

  library.def("stream_id", [](int64_t device, bool isCurrent) -> int64_t {
    return (isCurrent ? currentStream : defaultStream)(indexOf(device)).id();
  });
  library.def("set_stream", [](int64_t device, int64_t id) {
    setCurrentStream(c10::Stream(c10::Stream::UNSAFE, {kNpu, indexOf(device)}, id));
  });

  library.def("memory_use", [](int64_t device) -> std::tuple<int64_t, int64_t> {
    const MemoryUse use = memoryUse(indexOf(device));
    return {use.bytes, use.peakBytes};
  });
  library.def("reset_peak", [](int64_t device) { resetPeak(indexOf(device)); });
  library.def("empty_cache", emptyCache);

  library.def("default_generator",
              [](int64_t device) -> at::Generator { return defaultGenerator(indexOf(device)); });

  library.def("empty_with_format", emptyWithFormat);
  library.def("format_of", [](const at::Tensor& tensor) -> int64_t {
    return torch_npu::NPUBridge::GetNpuStorageImplDesc(tensor).npu_format_;
  });
}

}  // namespace
}  // namespace foothill::npu
