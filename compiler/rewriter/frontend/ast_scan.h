// Finds kernels and launches in the AST.
#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

#include "rewriter/unit.h"

namespace clang {
class ASTConsumer;
}

namespace foothill::compiler {

/// From the raw encoding of a location to the token of the user's that starts there.
using TokenLocations = std::unordered_map<uint64_t, TokenIndex>;

/// Fills in the unit's kernels and launches when the parse ends.
std::unique_ptr<clang::ASTConsumer> makeAstScanner(Unit& unit, const TokenLocations& locations);

}  // namespace foothill::compiler
