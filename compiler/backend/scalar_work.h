// Makes device code keep the variables of foothill/isa/scalar_work.h, from which the timeline
// learns how much the scalar unit computes.
#pragma once

#include <functional>

#include "backend/pointer_hooks.h"

namespace clang {
class FunctionDecl;
}

namespace foothill::compiler {

/// Null for a function that the compiler made up.
using DeclarationOf = std::function<const clang::FunctionDecl*(const llvm::Function&)>;

/// The module must have line numbers, and must have had no hooks added and no optimisation.
void countScalarWork(llvm::Module& module, const FactsOf& factsOf,
                     const DeclarationOf& declarationOf);

}  // namespace foothill::compiler
