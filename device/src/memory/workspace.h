// What reports need to know of a kernel's workspace.
#pragma once

#include <optional>
#include <string>

#include "foothill/device/core.h"
#include "foothill/device/global_memory.h"

namespace foothill::device {

/// Whether the core that this thread runs, if any, has this allocation as its workspace.
bool isWorkspace(const Allocation& block);

/// Whether the kernel has named a workspace, and that is a null pointer.
bool hasNullWorkspace(Core& core);

/// The workspace, if it ends before its user's part begins and `address` may be meant for that
/// part.
std::optional<Allocation> findShortWorkspace(Core& core, uintptr_t address);

std::string workspaceCure(const Core& core);

}  // namespace foothill::device
