// Where a function runs, as its qualifiers say. foothill/ascendc/qualifiers.h makes them
// annotations.
#pragma once

#include <clang/AST/Attr.h>
#include <clang/AST/Decl.h>

namespace foothill::compiler {

inline bool isAnnotated(const clang::FunctionDecl& function, llvm::StringRef text) {
  return llvm::any_of(function.getMostRecentDecl()->specific_attrs<clang::AnnotateAttr>(),
                      [&](const auto* note) { return note->getAnnotation() == text; });
}

inline bool isGlobal(const clang::FunctionDecl& function) {
  return isAnnotated(function, "global");
}

/// It may also run on the host.
inline bool runsOnDevice(const clang::FunctionDecl& function) {
  return isGlobal(function) || isAnnotated(function, "aicore");
}

/// It runs on the vector unit's registers.
inline bool isVectorCode(const clang::FunctionDecl& function) {
  return isAnnotated(function, "simd_vf") || isAnnotated(function, "simd_callee");
}

/// SIMT threads run it: it says so, or its file is compiled with --enable-simt.
inline bool isThreadCode(const clang::FunctionDecl& function) {
  return isAnnotated(function, "simt_vf") || isAnnotated(function, "simt_callee") ||
         isAnnotated(function, "pure_simt");
}

inline bool runsOnlyOnDevice(const clang::FunctionDecl& function) {
  return runsOnDevice(function) && !isAnnotated(function, "host");
}

}  // namespace foothill::compiler
