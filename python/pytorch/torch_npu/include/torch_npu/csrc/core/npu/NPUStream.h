// The streams.
#pragma once

#include <ATen/core/dispatch/Dispatcher.h>
#include <c10/core/Stream.h>

#include "NPUFunctions.h"

namespace c10_npu {

/// A stream's id is its ACL handle.
class NPUStream {
 public:
  explicit NPUStream(c10::Stream stream)
      : stream_(stream.id() == 0 ? detail::backend().getDefaultStream(stream.device()) : stream) {}

  /// The vendor's argument empties a queue of the host's, and there is none here.
  aclrtStream stream(bool /*emptiesQueue*/ = true) const {
    return reinterpret_cast<aclrtStream>(id());
  }
  operator aclrtStream() const { return stream(); }
  c10::Stream unwrap() const { return stream_; }
  operator c10::Stream() const { return stream_; }

  c10::StreamId id() const { return stream_.id(); }
  c10::Device device() const { return stream_.device(); }
  c10::DeviceIndex device_index() const { return stream_.device_index(); }
  c10::DeviceType device_type() const { return stream_.device_type(); }
  bool query() const { return stream_.query(); }
  void synchronize() const { stream_.synchronize(); }

  bool operator==(const NPUStream& other) const { return stream_ == other.stream_; }
  bool operator!=(const NPUStream& other) const { return stream_ != other.stream_; }

 private:
  c10::Stream stream_;
};

inline NPUStream getCurrentNPUStream(c10::DeviceIndex index = -1) {
  return NPUStream(detail::backend().getStream(detail::deviceAt(index)));
}

inline aclrtStream getCurrentNPUStreamNoWait(c10::DeviceIndex index = -1) {
  return getCurrentNPUStream(index).stream();
}

inline NPUStream getDefaultNPUStream(c10::DeviceIndex index = -1) {
  return NPUStream(detail::backend().getDefaultStream(detail::deviceAt(index)));
}

inline NPUStream getStreamFromPool(bool isHighPriority = false, c10::DeviceIndex index = -1) {
  return NPUStream(
      detail::backend().getStreamFromGlobalPool(detail::deviceAt(index), isHighPriority));
}

inline NPUStream getNPUStreamFromPool(c10::DeviceIndex index = -1) {
  return getStreamFromPool(false, index);
}

inline void setCurrentNPUStream(NPUStream stream) { detail::backend().exchangeStream(stream); }

inline bool npuSynchronizeDevice() {
  std::vector<c10::IValue> arguments = {int64_t{current_device()}};
  c10::Dispatcher::singleton()
      .findSchemaOrThrow("foothill_npu::synchronize", "")
      .callBoxed(arguments);
  return true;
}

inline void device_synchronize() { npuSynchronizeDevice(); }

}  // namespace c10_npu
