// Pipes, and the ordering between the pipes of one core.
#pragma once

#include <cstdint>

#include "foothill/isa/site.h"

namespace foothill::isa {

enum class Pipe : uint8_t { S, V, M, Mte1, Mte2, Mte3, Fix, All };
inline constexpr uint32_t kPipeCount = 7;

/// A kind of flag: one pipe raises it and another waits for it.
struct Event {
  Pipe from;
  Pipe to;
};

void setFlag(Event event, int32_t id, Site at);
void waitFlag(Event event, int32_t id, Site at);
void pipeBarrier(Pipe pipe, Site at);

/// The lowest id that neither a queue nor `allocateEventId` holds.
int32_t fetchEventId(Event event, Site at);
int32_t allocateEventId(Event event, Site at);
void releaseEventId(Event event, int32_t id, Site at);

}  // namespace foothill::isa
