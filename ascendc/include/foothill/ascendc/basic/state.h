#pragma once

namespace AscendC {

/// Puts the mask and the atomic mode in their default state, as a new TPipe does.
void InitSocState();

}  // namespace AscendC
