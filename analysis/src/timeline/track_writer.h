// Keeps a core's whole run in a bounded number of spans.
#pragma once

#include <cstddef>

#include "foothill/analysis/profile.h"

namespace foothill::timeline {

/// When the track is full, it merges the spans of each pipe that begin close together.
class TrackWriter {
 public:
  TrackWriter(Track& track, size_t mostSpans);

  /// A pipe's spans must come in their order.
  void add(const Span& span);

 private:
  /// A pipe's latest span.
  struct Latest {
    size_t index = SIZE_MAX;
    Cycles longestPart = 0;
  };

  void append(const Span& span);

  Track& track_;
  size_t mostSpans_;
  ByPipe<Latest> latest_{};
};

}  // namespace foothill::timeline
