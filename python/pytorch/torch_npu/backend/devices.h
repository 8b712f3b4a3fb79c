// The devices and their streams, and how a wait fails.
#pragma once

#include <c10/core/Stream.h>

#include "foothill/foothill.h"
#include "torch_npu/csrc/core/npu/NPUFunctions.h"

namespace foothill::npu {

inline constexpr c10::DeviceType kNpu = c10::DeviceType::PrivateUse1;
inline constexpr size_t kMostDevices = 64;

/// Throws the failure of an ACL call.
void check(aclError code);

/// For a call that has waited. It throws the errors that kernels have had meanwhile, too.
void checkWait(aclError code);

c10::DeviceIndex deviceCount();
/// Throws unless there is a device of that number.
c10::DeviceIndex indexOf(int64_t number);
/// That of the thread's ACL context, or 0. It starts no device.
c10::DeviceIndex currentDevice();
void setDevice(c10::DeviceIndex index);
/// Gives the thread its context, which torch's own threads lack at first.
c10::DeviceIndex useCurrentDevice();

aclrtStream handleOf(const c10::Stream& stream);
// For each of these, -1 is the current device.
c10::Stream defaultStream(c10::DeviceIndex index);
c10::Stream currentStream(c10::DeviceIndex index);
/// torch never destroys a stream, so a device has a few, which are handed out in turn.
c10::Stream nextPooledStream(c10::DeviceIndex index);
void setCurrentStream(const c10::Stream& stream);

void synchronizeDevice(c10::DeviceIndex index);

}  // namespace foothill::npu
