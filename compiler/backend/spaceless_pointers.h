// On a device, a local tensor's GetPhyAddr() is an offset, which leads nowhere unless the pointer
// that is made of it names the memory. Here it is an address, which would work either way.
#pragma once

#include "language/check.h"

namespace llvm {
class Function;
}  // namespace llvm

namespace foothill::compiler {

/// Gives each such offset `isa::kSpacelessMark`, so that an access through it faults. The function
/// must have line numbers, and must not have been optimised.
void markSpacelessPointers(const Compilation& compilation, const clang::FunctionDecl& declaration,
                           llvm::Function& function);

}  // namespace foothill::compiler
