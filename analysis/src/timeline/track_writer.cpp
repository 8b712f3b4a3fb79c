#include "timeline/track_writer.h"

#include <algorithm>
#include <utility>

namespace foothill::timeline {

// Merging can always bring a track down to one span for each pipe.
TrackWriter::TrackWriter(Track& track, size_t mostSpans)
    : track_(track), mostSpans_(std::max<size_t>(mostSpans, isa::kPipeCount)) {}

void TrackWriter::add(const Span& span) {
  append(span);
  while (track_.spans.size() > mostSpans_) {
    track_.grain = std::max<Cycles>(2 * track_.grain, 1);
    latest_ = {};
    for (const Span& earlier : std::exchange(track_.spans, {})) append(earlier);
  }
}

void TrackWriter::append(const Span& span) {
  Latest& latest = latest_.of(span.pipe);
  const Cycles length = span.end - span.begin;
  const Cycles grain = track_.grain;
  if (grain == 0 || latest.index == SIZE_MAX ||
      track_.spans[latest.index].begin / grain != span.begin / grain) {
    latest = {track_.spans.size(), length};
    track_.spans.push_back(span);
    // What an arrow starts from may have moved.
    if (grain != 0) track_.spans.back().arrow.reset();
    return;
  }
  Span& merged = track_.spans[latest.index];
  merged.end += length;
  if (length > latest.longestPart) {
    latest.longestPart = length;
    merged.line = span.line;
  }
}

}  // namespace foothill::timeline
