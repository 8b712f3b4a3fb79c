// What compiled device code tells the timeline. compiler/backend/scalar_work.cpp names these
// variables, and compiled kernels keep using them. They follow the core that the thread is running.
#pragma once

#include <cstdint>

#include "foothill/isa/site.h"

namespace foothill::isa {

extern "C" {

/// Device code adds its arithmetic, comparisons and accesses to arrays. The timeline takes them.
[[gnu::tls_model("initial-exec")]] extern __thread uint64_t foothill_scalar_operations;
/// While a helper that only synchronises is running, the line that called it. Otherwise null.
[[gnu::tls_model("initial-exec")]] extern __thread const Site* foothill_helper_caller;
}

}  // namespace foothill::isa
