// Makes device code call foothill/isa/raw_access.h ahead of each access through a pointer.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace llvm {
class Function;
class Module;
}  // namespace llvm

namespace foothill::compiler {

/// What the syntax tree knows of a function.
struct FunctionFacts {
  enum class Kind : uint8_t {
    Api,      ///< ours, which makes its own checks
    Library,  ///< such as std::swap or a member of `half`: its accesses count as its caller's
    User,     ///< hooked if device code can reach it
    Device,
    Kernel,
  };

  Kind kind = Kind::Api;
  bool isOfLocalObject = false;  ///< a member function whose object cannot be in a device's memory
  std::string file;              ///< as __FILE__ spells it
  bool isThreadCode = false;
};

using FactsOf = std::function<FunctionFacts(const llvm::Function&)>;

/// The module must have line numbers, and must not have been optimised.
void addPointerHooks(llvm::Module& module, const FactsOf& factsOf);

}  // namespace foothill::compiler
