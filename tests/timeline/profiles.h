// What the timeline's tests share.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "foothill/analysis/timeline.h"
#include "foothill/device/global_memory.h"
#include "kernel_operator.h"
#include "support/kernels.h"

namespace foothill::test {

using namespace AscendC;
using timeline::Cycles;
using timeline::Profile;
using Body = std::function<void()>;
using Kinds = std::vector<std::string>;
using isa::Pipe;

inline constexpr uint32_t KiB = 1024;
inline constexpr uint32_t MiB = KiB * KiB;

/// Device memory, which is only 64-byte aligned on the host.
class Global {
 public:
  explicit Global(uint64_t bytes)
      : address_(device::GlobalMemory::instance().allocate(bytes, bytes + 64,
                                                           device::MemoryKind::Device, 0)) {}
  ~Global() { device::GlobalMemory::instance().release(address_, device::MemoryKind::Device); }
  Global(const Global&) = delete;
  Global& operator=(const Global&) = delete;

  template <class T = half>
  GlobalTensor<T> tensor() const {
    GlobalTensor<T> all;
    all.SetGlobalBuffer(static_cast<T*>(address_));
    return all;
  }

 private:
  void* address_;
};

template <class T = half>
LocalTensor<T> inUb(uint32_t address, uint32_t count) {
  return LocalTensor<T>(TPosition::VECCALC, address, count);
}

/// Many of these kernels only move bytes about, so the checker's findings are ignored.
inline Profile profileOf(const Body& kernel, const Launching& how = {},
                         const timeline::Limits& limits = {}) {
  std::optional<Profile> result;
  const device::ObserverRegistration registration([&](device::Launch& launch) {
    return timeline::observe(launch, limits, [&](const Profile& profile) { result = profile; });
  });
  const Outcome outcome = tryKernel(kernel, how);
  EXPECT_FALSE(outcome.stopped) << outcome.text;
  return result.value();
}

inline Cycles busy(const Profile& profile, Pipe pipe) { return profile.cores[0].busy.of(pipe); }

inline Kinds adviceOn(const Profile& profile) {
  const std::string summary = renderSummary(profile);
  Kinds kinds;
  for (size_t at = 0; (at = summary.find(": advice: ", at)) != std::string::npos;) {
    at = summary.find('\n', at);
    const size_t open = summary.rfind('[', at);
    kinds.push_back(summary.substr(open + 1, at - open - 2));
  }
  return kinds;
}

inline bool advises(const Profile& profile, const char* kind) {
  return std::ranges::count(adviceOn(profile), kind) != 0;
}

struct AddKernel {
  static constexpr uint32_t kCount = 2 * MiB;

  Body with(uint32_t tile, uint8_t buffers, bool barrier = false) const {
    return [=, this] {
      TPipe pipe;
      TQue<TPosition::VECIN, 1> in;
      TQue<TPosition::VECOUT, 1> out;
      pipe.InitBuffer(in, buffers, 2 * tile * sizeof(half));
      pipe.InitBuffer(out, buffers, tile * sizeof(half));
      const uint32_t share = kCount / GetBlockNum();
      for (uint32_t at = share * GetBlockIdx(), end = at + share; at < end; at += tile) {
        LocalTensor<half> both = in.AllocTensor<half>();
        DataCopy(both, x.tensor()[at], tile);
        DataCopy(both[tile], y.tensor()[at], tile);
        in.EnQue(both);
        both = in.DeQue<half>();
        LocalTensor<half> sum = out.AllocTensor<half>();
        Add(sum, both, both[tile], tile);
        out.EnQue(sum);
        in.FreeTensor(both);
        sum = out.DeQue<half>();
        DataCopy(z.tensor()[at], sum, tile);
        out.FreeTensor(sum);
        if (barrier) PipeBarrier<PIPE_ALL>();
      }
    };
  }

  Global x{2 * kCount}, y{2 * kCount}, z{2 * kCount};
};

inline void compute(uint32_t times) {
  for (uint32_t count = 0; count < times; ++count) Abs(inUb(0, 4096), inUb(0, 4096), 4096);
}

}  // namespace foothill::test
