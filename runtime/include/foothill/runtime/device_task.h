// How other parts put work on a stream.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <span>

#include "acl/acl_base.h"
#include "foothill/device/claim.h"
#include "foothill/isa/site.h"
#include "foothill/runtime/api_call.h"

namespace foothill::runtime {

struct KeptKernel;

struct DeviceTask {
  const char* name;  ///< for reports
  isa::Site site;    ///< where the host queued it, if known
  /// Copied at once. An allocation that a pointer in here refers to lasts until the task ends,
  /// and must not be freed before the host has waited for that.
  std::span<const std::byte> arguments;
  /// Gets the copy, aligned to 64 bytes. An `Error` that it throws goes to the exception
  /// callbacks and to the stream's next synchronise call.
  std::function<void(const void* arguments)> run;
  aclrtFuncHandle function = nullptr;  ///< for the exception callbacks
  bool waits = false;                  ///< whether `submit` returns only when the task has ended
  /// Only for a kernel. `submit` calls it if a model keeps the task.
  std::function<std::shared_ptr<KeptKernel>()> describe = nullptr;
};

/// What a stream asks of floating-point arithmetic.
struct FloatMode {
  bool saturates = false;
  bool watchesOverflow = false;
};

/// Queues the task, or adds it to a model, which may run it many times. Throws `Error` if the
/// stream takes none from this thread.
void submit(aclrtStream stream, DeviceTask task);

/// The task that this thread is running.
device::StreamTask currentTask();

/// That of the innermost aclprofRangePushEx, or null.
std::shared_ptr<const device::OperatorLabel> labelOfThisThread();

/// Drops what is queued behind the task that this thread is running.
void dropLaterTasks();

/// That of the task which this thread is running, if there is one.
FloatMode floatModeOfCurrentTask();
/// A result of that task has overflowed.
void noteOverflow();

/// Says what the task that this thread is running has read and written, so that it can be held
/// against other streams and the host.
void noteUses(device::TaskUses uses);

/// For bytes of global memory that are about to be written by other means than a kernel's calls.
void noteWritten(const void* address, uint64_t bytes);

/// Keeps the library whose code or data is at `address` loaded while the result lives, whoever
/// calls `dlclose`. Null if nothing there can be unloaded. The caller holds no lock.
std::shared_ptr<void> holdLibraryOf(const void* address);

/// Throws `Error` unless the argument called `name` is `bytes` of memory that a device can address.
void requireDeviceMemory(const void* address, size_t bytes, const char* name);

/// Zeroed device memory that a launch needs beside the user's, padded past its last block. It
/// counts against no device's limit. Throws `std::bad_alloc` if the host has no room.
std::shared_ptr<void> allocateForLaunch(size_t bytes);

}  // namespace foothill::runtime
