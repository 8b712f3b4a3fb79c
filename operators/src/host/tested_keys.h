// The tiling keys that a kernel tests with TILING_KEY_IS. A device has a binary for each of them.
#pragma once

#include <cstdint>
#include <set>
#include <string_view>

namespace foothill::operators {

struct TestedKeys {
  std::set<uint64_t> keys;
  bool areAll = true;           ///< false if a key is a name or an expression, which is left out
  bool hasTemplateKey = false;  ///< then ASCENDC_TPL_SEL lists the keys, whatever is tested
};

/// `text` is a variant for that key, after the preprocessor.
TestedKeys findTestedKeys(std::string_view text, uint64_t key);

}  // namespace foothill::operators
