// From a syntax tree to an object file, with hooks on the raw accesses of device code.
#pragma once

#include <clang/AST/ASTConsumer.h>

#include <memory>
#include <optional>
#include <string>

#include "language/check.h"

namespace clang {
class CompilerInstance;
}  // namespace clang

namespace foothill::compiler {

/// The result is to be given every declaration.
std::unique_ptr<clang::ASTConsumer> makeCodeGenerator(clang::CompilerInstance& compiler);

/// Once `generator`, which `makeCodeGenerator` made, has had the whole file. Returns why it failed.
std::optional<std::string> writeObject(clang::CompilerInstance& compiler,
                                       clang::ASTConsumer& generator,
                                       const Compilation& compilation, const std::string& path);

}  // namespace foothill::compiler
