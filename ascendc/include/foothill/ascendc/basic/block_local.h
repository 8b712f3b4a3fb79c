#pragma once

#include "foothill/isa/block_local.h"

#define __BLOCK_LOCAL__ __attribute__((section("foothill_block_local")))
#define __WORKGROUP_LOCAL__ __BLOCK_LOCAL__

namespace AscendC::detail {

/// Hidden, so that each program or shared library has one.
[[gnu::visibility("hidden")]] inline const foothill::isa::BlockLocalSection kBlockLocalSection(
    __start_foothill_block_local, __stop_foothill_block_local);

}  // namespace AscendC::detail
