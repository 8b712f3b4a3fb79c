// A variant is an operator's kernel, compiled for one chip, one combination and one tiling key.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "foothill/launch.h"
#include "host/registry.h"

namespace foothill::operators {

/// Compiles the variant, unless it is in the cache. The compiler's messages go to stderr. Throws
/// if the kernel tests other tiling keys, and not this one.
Kernel loadVariant(const Operator& op, size_t combination, uint64_t key);

/// Throws unless the combination compiles with that tiling key, or with its first.
void checkVariant(const Operator& op, size_t combination, std::optional<uint64_t> key);

/// Throws unless the combination compiles with each of its keys.
void checkEveryKey(const Operator& op, size_t combination);

/// Everything that decides how a variant is compiled.
struct VariantSource {
  struct File {
    std::string path;  ///< the user's, which is absolute
    std::string text;
  };

  std::vector<File> files;  ///< the first is compiled, and includes the kernel's
  std::vector<std::string> options;
};

VariantSource sourceOfVariant(const Operator& op, size_t combination, std::optional<uint64_t> key);

/// The same, but TILING_KEY_IS is no constant, so no branch is ruled out. It can only be checked.
VariantSource sourceForAnyKey(const Operator& op, size_t combination, uint64_t key);

/// The first of each set of combinations that differ only in what the kernel's text never names.
std::vector<size_t> distinctCombinationsOf(const Operator& op);

/// The kernel's definitions of the structs that the host defined with macros, and of the one that
/// GET_TILING_DATA reads for `key`.
std::string tilingStructsFor(const Operator& op, uint64_t key);

}  // namespace foothill::operators
