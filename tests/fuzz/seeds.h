// Runs seeds in a child process, so that one that crashes or hangs is named and the rest still run.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace foothill::fuzz {

/// Runs `usualCount` seeds from 0, or those that --seeds chose. A single seed runs in this
/// process, for a debugger.
void forEachSeed(uint64_t usualCount, const std::function<void(uint64_t seed)>& run);

/// Names the step that the running seed is about to take, for a report of its failure.
void noteStep(std::string_view name);
/// Counts a step that the product accepted. `index` is below 256.
void countAccepted(size_t index);
/// Fails the test if the last `forEachSeed` ran many seeds, and never counted this step.
void expectAccepted(size_t index, std::string_view name);

/// The launcher turns a signal or an exception into a finding, as if the kernel had caused it.
bool showsCrash(std::string_view findings);

/// Ends the running seed as a failure.
[[noreturn]] void failSeed(std::string_view problem);

}  // namespace foothill::fuzz
