// Between the vector cores of a block and its cube core. A vector core computes its own products,
// so the cube core is asked only for what must be seen there: callbacks, and the steps.
#pragma once

#include <cstdint>
#include <functional>

#include "foothill/ascendc/highlevel/matmul/object.h"
#include "foothill/device/call.h"

namespace foothill::matmul {

enum class Duty : uint8_t {
  None,    ///< another core of the block runs the same calls for real
  Client,  ///< on a device it would send each request to its cube core
  Cube,    ///< it has the cube unit
};

Duty dutyOf(const device::Call& call, const Description& type);

/// The signal that a piece of work has ended. Zero if there is nothing to wait for.
using Reply = uint64_t;
using CubeWork = std::function<void(const device::Call&)>;

/// Runs `work` on the cube core that serves this one, or else here. Observers hear of the request.
Reply runOnCube(const device::Call& call, const CubeWork& work);
/// The same for the observers of steps alone, and not at all if there is none.
Reply describeOnCube(const device::Call& call, const CubeWork& work);
void awaitReply(const device::Call& call, Reply reply);

/// A barrier for that many cores of this block.
void meet(const device::Call& call, uint32_t cores);

}  // namespace foothill::matmul
