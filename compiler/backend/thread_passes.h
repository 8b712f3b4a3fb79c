// What code for SIMT threads gets besides the hooks on its accesses. See
// foothill/isa/thread_hooks.h. All need a function whose blocks are still in the source's order.
#pragma once

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

#include "backend/hook_calls.h"
#include "backend/pointer_hooks.h"

namespace foothill::compiler {

using Functions = llvm::SetVector<llvm::Function*>;

/// Makes `/` take a subnormal float for zero, and a conversion to an integer saturate.
void useThreadArithmetic(llvm::Function& function);

/// Finds the loads of asc_ldcg, and those with which the function may wait for a flag.
void markPolls(llvm::Function& function);
/// As in `isa::ThreadSite`. The polls must have been marked.
uint32_t threadFlagsOf(const llvm::Instruction& access);

/// Makes each function that may wait for the other lanes of its warp say where it is. Returns those
/// functions, with the library's own that they call to wait.
Functions addPathFrames(const Functions& ofThreads, const FactsOf& factsOf);

/// Follows the results of shuffles through variables and arithmetic, up to a store.
void followDoubts(const Functions& waiting, const FactsOf& factsOf, Sites& sites);

}  // namespace foothill::compiler
